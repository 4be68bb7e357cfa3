//! A record's residue, and the junk of its fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::{buffered::Buffered, number::optional_i64, words::Hex};
use crate::{
    base::Build,
    value::{Keeper, Kept, Record, View, residue::Spilled, walk},
};

/// The value of the `"residue"` key, which `docs/json.md` describes.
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
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "optional_i64")]
    pub arm: Option<i64>,
}

/// Reads a map and refuses a repeated key, which a `BTreeMap` would silently overwrite.
fn each_once<'de, 'a, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, Hex<'a>>, D::Error> {
    BTreeMap::deserialize(Buffered::deserialize(from)?.0).map_err(de::Error::custom)
}

fn junk_key(field: &str, place: usize) -> String {
    if place == 0 { field.into() } else { format!("{field}#{place}") }
}

/// What a record's fields hold that is only right on the build that they were read on.
#[derive(Default)]
pub(super) struct Found {
    junk: Vec<(String, Hex<'static>)>,
    /// Some value would mean something else on another build.
    pub is_local: bool,
}

/// Whether a value of this kind can have junk or an unnamed number. A record has its own residue.
fn is_searched(view: &View<'_>) -> bool {
    matches!(view, View::Keeper(_) | View::Choice(_) | View::List(_) | View::Optional(_))
}

impl Found {
    /// Looks through the field `name`, down to but not into the next record.
    #[inline]
    pub(super) fn search(&mut self, view: &View<'_>, name: &str, build: Build) {
        if is_searched(view) {
            self.descend(view, name, &mut 0, build);
        }
    }

    /// `place` counts the values in the field that can keep junk.
    fn descend(&mut self, view: &View<'_>, name: &str, place: &mut usize, build: Build) {
        match *view {
            View::Keeper(keeper) => {
                if let Some(junk) = keeper.junk(build) {
                    self.junk.push((junk_key(name, *place), Hex(junk.into())));
                }
                *place += 1;
            }
            View::Choice(choice) => self.is_local |= choice.arm().is_err(),
            // The entries of a list are all of one kind.
            View::List(entries) if entries.entry(0).is_some_and(|it| is_searched(&it.view())) => {}
            View::Optional(_) => {}
            _ => return,
        }
        walk::children(view, |child| self.descend(child, name, place, build));
    }

    /// Whether the fields alone would fail to give back the record that was searched.
    #[inline]
    pub(super) fn needs_residue(&self, kept: &dyn Kept) -> bool {
        self.is_local
            || !self.junk.is_empty()
            || kept.unused().iter().any(|byte| *byte != 0)
            || !matches!(
                kept.spilled(),
                Spilled { header: 0, padding: [], trailing: [], arm: None }
            )
    }

    /// The residue of the record that was searched, which was read on `build`.
    pub(super) fn into_residue(self, kept: &dyn Kept, build: Build) -> Residue<'_> {
        let Spilled { header, padding, trailing, arm } = kept.spilled();
        Residue {
            build,
            header: Hex::of_quirks(header),
            unused: Hex::trimmed(kept.unused()),
            padding: Hex(padding.into()),
            junk: self.junk.into_iter().collect(),
            trailing: Hex(trailing.into()),
            arm: arm.map(low_bits),
        }
    }
}

/// An arm's number in 64 bits. It is only ever compared, so a large `u64` may turn negative.
#[expect(clippy::cast_possible_truncation, reason = "no tag is wider")]
fn low_bits(number: i128) -> i64 {
    number as i64
}

impl Residue<'_> {
    /// Gives a record, whose fields have been read, its junk back.
    pub(super) fn restore<E: de::Error>(&mut self, record: &mut dyn Record) -> Result<(), E> {
        let arm = if self.trailing.is_empty() { None } else { walk::unnamed_arm(record) };
        // If someone has edited the union to another arm, the old arm's payload is dropped.
        let is_stale = self.arm.is_some_and(|own| arm.map(low_bits) != Some(own));
        let (trailing, arm) = if is_stale { (&[][..], None) } else { (&*self.trailing.0, arm) };
        let spilled =
            Spilled { header: self.header.quirks()?, padding: &self.padding.0, trailing, arm };
        self.unused.fill(record.residue_mut().set_build(self.build), "unused")?;
        record.residue_mut().spill(spilled).map_err(E::custom)?;

        // Junk is dropped too if someone has deleted the text that it was behind.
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
