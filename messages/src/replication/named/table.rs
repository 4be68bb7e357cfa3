//! Reading and writing a unit's runs by its table.

use std::{fmt, iter};

use rift_wire::{Build, Builds, NetId};

use super::{
    RunFault, UnitKind, UnitValues, ValueError, ValueKey, ValueName, ValueNames, ValueType,
    columns::{COLUMNS, SECOND_PLACEMENT},
    packing::{self, PACKED, Unread},
    places::{MinionPlacement, Places},
};
use crate::{ReplicatedUnit, ValueRun};

/// Where one kind of unit has its replicated values on one build.
///
/// It turns a [`ReplicatedUnit`] into [`UnitValues`] and back. Getting one is only a look-up, so
/// there is no need to keep it. The [module](crate::replication) has examples, and lists the
/// builds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ValueTable {
    kind: UnitKind,
    build: Build,
    places: &'static Places,
}

impl ValueTable {
    /// The table of `kind` on `build`.
    ///
    /// # Errors
    /// If none is recorded. That of a nearby build is never used in its place.
    pub fn new(kind: UnitKind, build: Build) -> Result<Self, ValueError> {
        Self::placed(kind, build, MinionPlacement::default())
    }

    /// The table of a minion whose values may be in their second placement.
    ///
    /// # Errors
    /// If the build has no table, or `placement` is not the default and is not recorded there.
    pub fn for_minion(build: Build, placement: MinionPlacement) -> Result<Self, ValueError> {
        let usual = Self::new(UnitKind::Minion, build)?;
        if placement == MinionPlacement::default() {
            Ok(usual)
        } else if SECOND_PLACEMENT.contains(build) {
            Self::placed(UnitKind::Minion, build, placement)
        } else {
            Err(ValueError::NoPlacement(build))
        }
    }

    fn placed(
        kind: UnitKind,
        build: Build,
        placement: MinionPlacement,
    ) -> Result<Self, ValueError> {
        match Places::of(kind, build, placement) {
            Some(places) => Ok(Self { kind, build, places }),
            None => Err(ValueError::NoTable { kind, build }),
        }
    }

    /// The builds on which `kind` has a table.
    #[must_use]
    pub fn builds(kind: UnitKind) -> Builds {
        let any: Builds = COLUMNS.into_iter().collect();
        any.iter().filter(|build| Self::new(kind, *build).is_ok()).collect()
    }

    /// The kind of unit that it is for.
    #[must_use]
    pub fn kind(self) -> UnitKind {
        self.kind
    }

    /// The build that it is for.
    #[must_use]
    pub fn build(self) -> Build {
        self.build
    }

    /// The values that it has a place for.
    #[must_use]
    pub fn names(self) -> ValueNames {
        self.places.names.clone()
    }

    /// The value at one bit of one group, if there is any.
    #[must_use]
    pub fn name_at(self, group: u8, bit: u8) -> Option<ValueName> {
        *self.places.groups.get(usize::from(group))?.get(usize::from(bit))?
    }

    /// The values that `unit` carries. It allocates nothing.
    ///
    /// A value that is packed into more bytes than it needs is read all the same, and so is a yes
    /// above 1.
    ///
    /// # Errors
    /// If a run does not split into values of this table with nothing left over.
    pub fn read(self, unit: &ReplicatedUnit) -> Result<UnitValues, ValueError> {
        let mut values = UnitValues::new();
        self.read_each(unit, |_| true, |name, word| values.agree(name, word))?;
        Ok(values)
    }

    /// Gives `take` each value of the groups that `wanted` accepts. It answers `false` if this update
    /// has given that value before, with other bits.
    #[inline]
    pub(crate) fn read_each(
        self,
        unit: &ReplicatedUnit,
        mut wanted: impl FnMut(usize) -> bool,
        mut take: impl FnMut(ValueName, u32) -> bool,
    ) -> Result<(), ValueError> {
        let runs = unit.runs();
        let sent = runs.iter().rev().fold(0, |bits, run| bits << 1 | u32::from(run.is_some()));
        for group in ones(sent).filter(|group| wanted(usize::from(*group))) {
            let Some(run) = runs[usize::from(group)] else { continue };
            self.read_run(group, run, &mut take).map_err(|fault| ValueError::BadRun {
                unit: unit.unit,
                kind: self.kind,
                build: self.build,
                group,
                fault,
            })?;
        }
        Ok(())
    }

    #[inline]
    fn read_run(
        self,
        group: u8,
        run: &ValueRun,
        take: &mut impl FnMut(ValueName, u32) -> bool,
    ) -> Result<(), RunFault> {
        let mut unread = Unread::of(run, PACKED.contains(self.build))?;
        for bit in ones(run.which) {
            let name = self.name_at(group, bit).ok_or(RunFault::UnknownBit(bit))?;
            if !take(name, unread.take(bit, name)?) {
                return Err(RunFault::Contradicts(bit, name));
            }
        }
        unread.finish()
    }

    /// An update that carries `values` for `unit`, to be sent on this table's build only.
    ///
    /// Each value takes its shortest form, and one that has two places goes in both.
    ///
    /// # Errors
    /// If the table has no place for one of them. To leave those out on purpose, first
    /// [`retain`](UnitValues::retain) the table's [`names`](Self::names).
    pub fn write(self, unit: NetId, values: &UnitValues) -> Result<ReplicatedUnit, ValueError> {
        self.check_places(unit, values)?;
        let mut written = ReplicatedUnit { unit, ..ReplicatedUnit::default() };
        for (group, run) in written.runs_mut().into_iter().enumerate() {
            *run = self.write_run(group, values);
        }
        Ok(written)
    }

    /// Changes one value of an update, or adds it. Only the groups that have the value are written
    /// anew; the rest keep their bytes.
    ///
    /// # Errors
    /// As for [`read`](Self::read) and [`write`](Self::write). Then `unit` is as it was.
    pub fn set<T: ValueType>(
        self,
        unit: &mut ReplicatedUnit,
        key: ValueKey<T>,
        value: T,
    ) -> Result<(), ValueError> {
        self.set_word(unit, key.name(), value.to_word())
    }

    fn set_word(
        self,
        unit: &mut ReplicatedUnit,
        name: ValueName,
        word: u32,
    ) -> Result<(), ValueError> {
        let mut values = self.read(unit)?;
        values.set_word(name, word);
        self.check_places(unit.unit, &values)?;
        for (group, run) in unit.runs_mut().into_iter().enumerate() {
            if self.places.groups[group].contains(&Some(name)) {
                *run = self.write_run(group, &values);
            }
        }
        Ok(())
    }

    fn check_places(self, unit: NetId, values: &UnitValues) -> Result<(), ValueError> {
        match values.names().find(|name| !self.places.names.contains(*name)) {
            Some(name) => {
                Err(ValueError::NoPlace { unit, kind: self.kind, build: self.build, name })
            }
            None => Ok(()),
        }
    }

    /// The run of those of `values` that belong in `group`, if any do.
    fn write_run(self, group: usize, values: &UnitValues) -> Option<ValueRun> {
        let mut run = None;
        for (bit, name) in (0..).zip(self.places.groups[group]) {
            if let Some(name) = name
                && let Some(word) = values.word(name)
            {
                packing::push(
                    run.get_or_insert_default(),
                    PACKED.contains(self.build),
                    bit,
                    name,
                    word,
                );
            }
        }
        run
    }
}

impl fmt::Debug for ValueTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, build, .. } = self;
        f.debug_struct("ValueTable")
            .field("kind", kind)
            .field("build", build)
            .finish_non_exhaustive()
    }
}

/// The numbers of the bits that are set, from the lowest.
#[expect(clippy::cast_possible_truncation, reason = "a bit's number is below 32")]
fn ones(mut bits: u32) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as u8;
        bits &= bits.checked_sub(1)?;
        Some(lowest)
    })
}
