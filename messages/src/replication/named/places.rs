//! Which value is at each bit of each group, worked out from one build's column in `columns.rs`.

use std::sync::OnceLock;

use rift_wire::Build;

use super::{
    UnitKind, ValueName, ValueNames,
    columns::{self, COLUMNS, Row},
    value::{MAX_RESOURCE, RESOURCE},
};

/// Which minions have `AlwaysUpdatePAR` in the `Minion` section of their character's data.
///
/// On 3.10 and 4.17 that setting moves a minion's resource to another group, and other values with
/// it. No packet tells of it, and no capture at hand has it. The default is that none has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MinionPlacement {
    /// Whether the first minion that the client created has it. That decides for the whole match
    /// where the values other than the resource are.
    pub first_always_updates: bool,
    /// Whether the minion in question has it.
    pub always_updates: bool,
}

/// The value at each bit of one group.
pub(super) type Group = [Option<ValueName>; 32];

/// Where one kind of unit has its values on one build.
#[derive(PartialEq, Eq)]
pub(super) struct Places {
    pub(super) groups: [Group; 6],
    pub(super) names: ValueNames,
}

impl Places {
    /// Worked out on first use, and kept. `None` if nothing is recorded.
    pub(super) fn of(
        kind: UnitKind,
        build: Build,
        placement: MinionPlacement,
    ) -> Option<&'static Self> {
        /// One for each kind, and then the three other placements of a minion.
        type Known = [OnceLock<Option<Box<Places>>>; UnitKind::ALL.len() + 3];
        static KNOWN: [Known; Build::COUNT] = [const { [const { OnceLock::new() }; _] }; _];

        let slot = match (placement.first_always_updates, placement.always_updates) {
            (false, false) => kind as usize,
            (false, true) => UnitKind::ALL.len(),
            (true, false) => UnitKind::ALL.len() + 1,
            (true, true) => UnitKind::ALL.len() + 2,
        };
        let work_out = || {
            let mut places = Self::recorded(kind, build)?;
            places.move_resource(placement);
            Some(Box::new(places))
        };
        KNOWN[build.index()][slot].get_or_init(work_out).as_deref()
    }

    fn recorded(kind: UnitKind, build: Build) -> Option<Self> {
        let column = COLUMNS.iter().position(|builds| builds.contains(build))?;
        let mut places = Self { groups: [[None; 32]; 6], names: ValueNames::default() };
        for &(first, cells) in columns::rows(kind) {
            if !columns::holds(kind, first, build) {
                continue;
            }
            let Some((group, bits)) = cell((first, cells), column) else { continue };
            for (bit, name) in bits.zip((first.0..).map(ValueName)) {
                places.groups[group][bit] = Some(name);
                places.names.insert(name);
            }
        }
        (!places.names.is_empty()).then_some(places)
    }

    /// Moves a minion's two resource values, which are usually in group 1.
    fn move_resource(&mut self, placement: MinionPlacement) {
        if placement == MinionPlacement::default() {
            return;
        }
        let pair = [Some(MAX_RESOURCE.name()), Some(RESOURCE.name())];
        let [_, one, _, three, ..] = &mut self.groups;
        let usual = one.iter().position(|name| *name == pair[0]).expect("a minion has a resource");
        one[usual..][..2].fill(None);
        if placement.first_always_updates {
            one[usual..].rotate_left(2);
            three.rotate_right(2);
        }
        let after_last =
            |group: &Group| group.iter().rposition(Option::is_some).map_or(0, |at| at + 1);
        let (bit, group) = match (placement.first_always_updates, placement.always_updates) {
            (true, true) => (0, three),
            (true, false) => (after_last(one), one),
            (false, _) => (after_last(three), three),
        };
        group[bit..][..2].copy_from_slice(&pair);
    }
}

/// The group and the bits in one cell of a row, unless it is empty.
fn cell((name, cells): Row, column: usize) -> Option<(usize, std::ops::RangeInclusive<usize>)> {
    let parse = |cell: &str| {
        let (group, bits) = cell.split_once('.')?;
        let (first, last) = bits.split_once('-').unwrap_or((bits, bits));
        Some((group.parse().ok()?, first.parse().ok()?..=last.parse().ok()?))
    };
    match cells.split_whitespace().nth(column) {
        Some("-") => None,
        cell => Some(cell.and_then(parse).unwrap_or_else(|| panic!("`{name}` has a bad cell"))),
    }
}
