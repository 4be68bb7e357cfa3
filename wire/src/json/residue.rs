//! A record's residue, and the junk of its fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{buffered::Buffered, impls::Whole, words::Hex};
use crate::{
    base::Build,
    value::{Keeper, Record, View, residue::Spilled, walk},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Residue<'a> {
    pub build: Build,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    pub header: Hex<'a>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    pub unused: Hex<'a>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    pub padding: Hex<'a>,
    /// By field, with `#1`, `#2` and so on for the later texts of a list.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "each_once")]
    pub junk: BTreeMap<String, Hex<'a>>,
    #[serde(default, skip_serializing_if = "Hex::is_empty")]
    pub trailing: Hex<'a>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arm: Option<Whole<i64>>,
}

/// A map by itself would keep the last of two equal keys without a word.
fn each_once<'de, 'a, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, Hex<'a>>, D::Error> {
    BTreeMap::deserialize(Buffered::deserialize(from)?.0).map_err(de::Error::custom)
}

fn junk_key(field: &str, place: usize) -> String {
    if place == 0 { field.into() } else { format!("{field}#{place}") }
}

/// What ties a record's fields to its source build.
#[derive(Default)]
pub(super) struct Found {
    junk: BTreeMap<String, Hex<'static>>,
    /// Some value would mean something else on another build.
    pub is_local: bool,
}

impl Found {
    /// Looks through the field `name`, down to but not into the next record.
    #[inline]
    pub(super) fn search(&mut self, view: View<'_>, name: &str, build: Build) {
        if let View::Keeper(_) | View::Choice(_) | View::List(_) | View::Optional(Some(_)) = view {
            self.descend(view, name, &mut 0, build);
        }
    }

    fn descend(&mut self, view: View<'_>, name: &str, place: &mut usize, build: Build) {
        match view {
            View::Keeper(keeper) => {
                if let Some(junk) = keeper.junk(build) {
                    self.junk.insert(junk_key(name, *place), Hex(junk.into()));
                }
                *place += 1;
            }
            View::Choice(choice) => self.is_local |= choice.arm().is_err(),
            View::Record(_) | View::Packet(_) => return,
            _ => {}
        }
        walk::children(view, |child| self.descend(child, name, place, build));
    }

    /// The residue of the record that was searched, if it has anything to say.
    pub(super) fn into_residue(self, record: &dyn Record) -> Option<Residue<'_>> {
        let (kept, Self { junk, is_local }) = (record.residue(), self);
        let (build, spilled, unused) = (kept.build()?, kept.spilled(), Hex::trimmed(kept.unused()));
        let is_blank = spilled == Spilled::default() && unused.is_empty() && junk.is_empty();
        (is_local || !is_blank).then(|| Residue {
            build,
            header: Hex::of_quirks(spilled.header),
            unused,
            padding: Hex(spilled.padding.into()),
            junk,
            trailing: Hex(spilled.trailing.into()),
            // Through `u64` and back, only the bits of a number matter.
            arm: spilled.arm.map(|arm| Whole(i64::from_le_bytes(low_bytes(arm)))),
        })
    }
}

fn low_bytes(number: i128) -> [u8; 8] {
    std::array::from_fn(|at| number.to_le_bytes()[at])
}

impl Residue<'_> {
    /// Gives a record, whose fields have been read, its junk back.
    pub(super) fn restore<E: de::Error>(mut self, record: &mut dyn Record) -> Result<(), E> {
        let arm = if self.trailing.is_empty() { None } else { walk::unnamed_arm(record) };
        // The payload of an arm that has since been edited away belongs nowhere.
        let is_stale = self.arm.is_some_and(|own| arm.map(low_bytes) != Some(own.0.to_le_bytes()));
        let (trailing, arm) = if is_stale { (&[][..], None) } else { (&*self.trailing.0, arm) };
        let spilled =
            Spilled { header: self.header.quirks()?, padding: &self.padding.0, trailing, arm };
        self.unused.fill(record.residue_mut().set_build(self.build), "unused")?;
        record.residue_mut().spill(spilled).map_err(E::custom)?;

        // Junk whose text has been edited away has nowhere to go, and means nothing.
        for (index, field) in record.layout().fields.iter().enumerate() {
            let Some(value) = record.field_mut(index).filter(|_| !self.junk.is_empty()) else {
                continue;
            };
            let mut place = 0;
            walk::keepers_mut(value.edit(), &mut |keeper: &mut dyn Keeper| {
                if let Some(junk) = self.junk.remove(&junk_key(field.name, place)) {
                    keeper.set_junk(&junk.0, self.build);
                }
                place += 1;
            });
        }
        Ok(())
    }
}

/// The build under which a record's foreign fields are turned into bytes and back. It must not be
/// the source build, which JSON leaves out where nothing else depends on it.
pub(super) fn foreign_build(record: &dyn Record, index: usize) -> Build {
    record.layout().fields[index].builds.last().unwrap_or(Build::NEWEST)
}
