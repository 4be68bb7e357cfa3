//! What differs between two builds.

use std::fmt;

use super::describe::{IF_TAG, Row};
use crate::{
    base::Build,
    decl::{Catalog, Message},
};

/// One difference in a message between two builds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "change", rename_all = "snake_case"))]
#[non_exhaustive]
#[expect(missing_docs, reason = "`from` is the first build's and `to` the second's")]
pub enum Change {
    /// Only the second build has the message.
    Added { command: u16 },
    /// Only the first has it.
    Removed { command: u16 },
    /// Its command differs.
    Renumbered { from: u16, to: u16 },
    /// Its channel's number differs.
    Rerouted { from: u8, to: u8 },
    /// Only the second build has the field.
    FieldAdded { field: String, to: Row },
    /// Only the first has it.
    FieldRemoved { field: String, from: Row },
    /// It changed places with other fields, or with the header, or shifted within a bit word.
    /// Being pushed along by a change before it does not count.
    FieldMoved { field: String, from: Row, to: Row },
    /// Its width or type differs.
    FieldResized { field: String, from: Row, to: Row },
    /// The numbers of its values differ, or when it is present.
    FieldRedefined { field: String, from: Row, to: Row },
}

/// Each message of `catalog` that differs from build `from` to build `to`, with its differences.
#[must_use]
pub fn diff(catalog: Catalog, from: Build, to: Build) -> Vec<(&'static Message, Vec<Change>)> {
    let changes = |message: &'static Message| (message, changes(message, from, to));
    catalog.messages().into_iter().map(changes).filter(|(_, changes)| !changes.is_empty()).collect()
}

fn changes(message: &Message, old: Build, new: Build) -> Vec<Change> {
    let mut changes = match (message.command(old), message.command(new)) {
        (None, None) => return Vec::new(),
        (None, Some(command)) => return vec![Change::Added { command }],
        (Some(command), None) => return vec![Change::Removed { command }],
        (Some(from), Some(to)) => {
            Vec::from_iter((from != to).then_some(Change::Renumbered { from, to }))
        }
    };
    let channel = |build| message.sent(build).map(|sent| sent.channel.number(build));
    let channels = channel(old).zip(channel(new)).filter(|(from, to)| from != to);
    changes.extend(channels.map(|(from, to)| Change::Rerouted { from, to }));
    let (old, new) = (fields(message, old), fields(message, new));
    let place_in = |rows: &[Row], row: &Row| rows.iter().position(|other| other.path == row.path);

    for from in old.iter().filter(|row| place_in(&new, row).is_none()) {
        changes.push(Change::FieldRemoved { field: from.path.clone(), from: from.clone() });
    }
    let old_places: Vec<_> = new.iter().map(|row| place_in(&old, row)).collect();
    let shift = |row: &Row| row.bits.map_or(0, |(shift, _)| shift);
    let stays = |from: &Row, to: &Row| {
        from.offset.is_some() && (from.offset, shift(from)) == (to.offset, shift(to))
    };
    // An anchor is a field at the same offset on both builds. It never counts as moved.
    let kept: Vec<_> =
        new.iter().zip(&old_places).filter_map(|(to, at)| Some((to, (*at)?))).collect();
    let anchors: Vec<_> =
        kept.iter().filter(|(to, at)| stays(&old[*at], to)).map(|it| it.1).collect();
    let in_order = longest_rising(&kept.iter().map(|it| it.1).collect::<Vec<_>>(), &anchors);
    for (to, place) in new.iter().zip(old_places) {
        let Some(place) = place else {
            changes.push(Change::FieldAdded { field: to.path.clone(), to: to.clone() });
            continue;
        };
        let from = &old[place];
        let both = || (to.path.clone(), from.clone(), to.clone());
        let has_passed = !in_order.contains(&place) && !anchors.contains(&place);
        if has_passed || from.in_header != to.in_header || shift(from) != shift(to) {
            let (field, from, to) = both();
            changes.push(Change::FieldMoved { field, from, to });
        }
        if from.kind != to.kind {
            let (field, from, to) = both();
            changes.push(Change::FieldResized { field, from, to });
        }
        // The union's own row has the numbers of its arms.
        if from.note != to.note && ![from, to].iter().all(|row| row.note.starts_with(IF_TAG)) {
            let (field, from, to) = both();
            changes.push(Change::FieldRedefined { field, from, to });
        }
    }
    changes
}

/// The rows that belong to the message, and not to the form of the build's header. Gaps are
/// numbered to tell them apart, and the spare bits of a word are left out.
fn fields(message: &Message, build: Build) -> Vec<Row> {
    let subject = message.layout.variant(build).and_then(|variant| variant.header);
    let mut rows = message.describe(build);
    let is_unused = |row: &Row| row.path.rsplit('.').next() == Some("unused");
    rows.retain(|row| {
        if row.in_header {
            Some(&*row.path) == subject
        } else {
            !is_unused(row) || row.bits.is_none()
        }
    });
    for (index, row) in rows.iter_mut().filter(|row| is_unused(row)).enumerate().skip(1) {
        row.path = format!("{}#{}", row.path, index + 1);
    }
    rows
}

/// The longest rising subsequence: the fields that kept their order. The rest have moved. Of
/// two that are as long, it is the one with more `anchors`.
fn longest_rising(places: &[usize], anchors: &[usize]) -> Vec<usize> {
    let worth =
        |run: &Vec<usize>| (run.len(), run.iter().filter(|it| anchors.contains(it)).count());
    let mut ending_at: Vec<Vec<usize>> = Vec::new();
    for &place in places {
        let before = ending_at.iter().filter(|run| run.last() < Some(&place));
        let mut run = before.max_by_key(|run| worth(run)).cloned().unwrap_or_default();
        run.push(place);
        ending_at.push(run);
    }
    ending_at.into_iter().max_by_key(worth).unwrap_or_default()
}

/// What differs between two notes that list values, as `0 idle, 1 busy` does. There can be hundreds,
/// so neighbours that move together are named as a run.
fn renumbering(from: &str, to: &str) -> Option<String> {
    fn values(note: &str) -> Option<Vec<(i128, &str)>> {
        let entries = note.split(", ").map(|entry| entry.split_once(' '));
        entries.map(|entry| entry.and_then(|(n, name)| Some((n.parse().ok()?, name)))).collect()
    }

    let (from, to) = (values(from)?, values(to)?);
    let number = |values: &[(i128, &str)], name| Some(values.iter().find(|it| it.1 == name)?.0);
    let mut parts = Vec::new();
    for (verb, own, other) in [("loses", &from, &to), ("gains", &to, &from)] {
        let lone = own.iter().filter(|(_, name)| number(other, *name).is_none());
        let lone: Vec<_> = lone.map(|(value, name)| format!("{value} {name}")).collect();
        parts.extend((!lone.is_empty()).then(|| format!("{verb} {}", lone.join(", "))));
    }
    let shift = |&(old, name)| Some((number(&to, name)? - old, name));
    let shifts: Vec<_> = from.iter().filter_map(shift).collect();
    for run in shifts.chunk_by(|a, b| a.0 == b.0) {
        match run {
            [] | [(0, _), ..] => {}
            [(by, name)] => parts.push(format!("{name} moves by {by:+}")),
            [(by, first), .., (_, last)] => parts.push(format!("{first} to {last} move by {by:+}")),
        }
    }
    Some(parts.join("; "))
}

/// Where a row is: `header`, `byte 9`, `byte 9 bit 3`.
struct Place<'a>(&'a Row);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.offset {
            _ if self.0.in_header => f.write_str("the header")?,
            Some(offset) => write!(f, "byte {offset}")?,
            None => f.write_str("a varying offset")?,
        }
        self.0.bits.map_or(Ok(()), |(shift, _)| write!(f, " bit {shift}"))
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added { command } => write!(f, "added, as command {command}"),
            Self::Removed { command } => write!(f, "removed; it was command {command}"),
            Self::Renumbered { from, to } => write!(f, "renumbered from {from} to {to}"),
            Self::Rerouted { from, to } => write!(f, "moved from channel {from} to {to}"),
            Self::FieldAdded { field, to } => {
                write!(f, "{field} added: {} at {}", to.kind, Place(to))
            }
            Self::FieldRemoved { field, from } => {
                write!(f, "{field} removed: {} at {}", from.kind, Place(from))
            }
            Self::FieldMoved { field, from, to } => {
                write!(f, "{field} moved from {} to {}", Place(from), Place(to))
            }
            Self::FieldResized { field, from, to } => {
                write!(f, "{field} resized from {} to {}", from.kind, to.kind)
            }
            Self::FieldRedefined { field, from, to } => match renumbering(&from.note, &to.note) {
                Some(summary) => write!(f, "{field} redefined: {summary}"),
                None => write!(f, "{field} redefined from ({}) to ({})", from.note, to.note),
            },
        }
    }
}
