//! Bytes for a layout that the schema does not describe in full.
//!
//! No table says whether a `cond` holds, how many entries a `count` gives, or what a plain deku
//! type accepts. So the bytes grow part by part, and the codec is asked what it makes of them so
//! far: it wants more, it refuses a field, or it is content.

use super::{
    generate::{Generator, Piece, fill_span},
    leaves,
};
use crate::{
    base::{Fault, NetId},
    decl::{Bound, Layout, Part, Presence, Role, Shape, Watch},
    packet::trace::{Stop, Trace},
};

/// How often the codec is asked about one record, and how long one part may grow.
const PATIENCE: usize = 4000;
const LONGEST: usize = 1200;

/// Whether only the codec knows what goes in a part.
fn is_open_question(part: &Part) -> bool {
    matches!(part, Part::Assertion(..)) || grows(part)
}

/// Whether only the codec knows how long a part is.
fn grows(part: &Part) -> bool {
    matches!(
        part,
        Part::Padding(_)
            | Part::Field { bound: Bound::Rule(_), .. }
            | Part::Field { presence: Presence::If(_), .. }
            | Part::Field { shape: Shape::Deku(_) | Shape::List(Shape::Deku(_)), .. }
    )
}

/// The integers that `text` spells out.
fn numbers_in(text: &str) -> impl Iterator<Item = i128> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-'));
    words.filter_map(|word| {
        let digits = word.replace('_', "");
        let digits = digits.split(['u', 'i']).next()?;
        match digits.split_at_checked(2) {
            Some(("0x", hex)) => i128::from_str_radix(hex, 16).ok(),
            Some(("0b", binary)) => i128::from_str_radix(binary, 2).ok(),
            _ => digits.parse().ok(),
        }
    })
}

/// Whether `path` is that of `part`, of a member of it, or of something inside it.
fn owns(part: &Part, path: &str) -> bool {
    let name = path.split(['.', '[']).next().unwrap_or(path);
    match part {
        Part::Word { members, .. } => members.iter().any(|(_, role)| role.to_string() == name),
        Part::Assertion(..) => false,
        part => part.to_string() == name,
    }
}

/// A record of `layout`: from the schema if that is enough, and otherwise by asking the codec.
pub(super) fn record(
    generator: &mut Generator<'_>,
    layout: &Layout,
    subject: u32,
) -> Option<Piece> {
    let parts = layout.parts(generator.build);
    if !parts.iter().any(is_open_question) {
        return generator.by_schema(parts);
    }
    let rules = parts.iter().filter_map(|part| match *part {
        Part::Assertion(_, rule) | Part::Field { presence: Presence::If(rule), .. } => Some(rule),
        _ => None,
    });
    let hints = rules.flat_map(numbers_in).chain([1, 2]).collect();
    let outer =
        (std::mem::replace(&mut generator.hints, hints), std::mem::take(&mut generator.due));
    let (pieces, starts, record, guess, overruns) = <_>::default();
    let found =
        Search { generator, layout, parts, subject, pieces, starts, record, guess, overruns }.run();
    (generator.hints, generator.due) = outer;
    found
}

struct Search<'a, 'd> {
    generator: &'a mut Generator<'d>,
    layout: &'a Layout,
    parts: &'static [Part],
    subject: u32,
    /// What the schema suggests for each part.
    pieces: Vec<Piece>,
    /// Where each part so far begins.
    starts: Vec<usize>,
    record: Piece,
    /// The bytes last added blindly: where they are, and how many others have been tried there.
    guess: Option<(usize, u16)>,
    /// How often a part has outgrown its [`room`](Self::room).
    overruns: u32,
}

impl Search<'_, '_> {
    fn run(mut self) -> Option<Piece> {
        self.rewind(0)?;
        for _ in 0..PATIENCE {
            // Only the last part added can be incomplete.
            let last = self.starts.len().checked_sub(1).map(|at| &self.parts[at]);
            let is_done = self.starts.len() == self.parts.len();
            match self.ask()? {
                Err(Stop { fault: Fault::Short { needed, left }, path, .. }) => {
                    match last.filter(|last| grows(last) && owns(last, &path)) {
                        Some(part) => self.grow(part, &path, needed.saturating_sub(left))?,
                        // A field that ended in mid-byte has shifted the rest, so more bytes are due.
                        None if is_done => self.add_blindly(needed.saturating_sub(left))?,
                        None => self.add_part()?,
                    }
                }
                Err(stop) => self.retry(&stop)?,
                Ok(_) if !is_done => self.add_part()?,
                Ok(end) => {
                    let reads_on =
                        matches!(last, Some(Part::Field { bound: Bound::Rule("read_all"), .. }));
                    if reads_on
                        && self.record.bytes.len() < LONGEST
                        && self.generator.dice.chance(2, 3)
                    {
                        self.grow(last?, "", 1)?;
                        continue;
                    }
                    self.record.bytes.truncate(end);
                    // Only the codec knows whether more bytes would be read too.
                    self.record.bytes.push(0);
                    self.record.ends |= self.ask()?.ok() != Some(end);
                    self.record.bytes.pop();
                    return fill_span(self.parts, &mut self.record).map(|()| self.record);
                }
            }
        }
        None
    }

    /// Where the codec stops in the bytes so far.
    fn ask(&self) -> Option<Result<usize, Stop>> {
        let (Generator { build, sender, .. }, mut record) = (&*self.generator, self.record.clone());
        if !self.starts.is_empty() {
            fill_span(self.parts, &mut record)?;
        }
        let trace = Trace::of_prefix(&record.bytes, *build);
        let (body, subject) = (&record.bytes, NetId(self.subject));
        let (build, sender) = (*build, *sender);
        (self.layout.run?)(&Watch { body, build, sender, subject, depth: 0, watcher: &trace });
        let notes = trace.into_notes();
        Some(notes.stop.map_or(Ok(notes.end.unwrap_or(0)), Err))
    }

    fn add_part(&mut self) -> Option<()> {
        let at = self.starts.len();
        self.starts.push(self.record.bytes.len());
        self.guess = None;
        let is_promised = matches!(self.parts[at], Part::Field { presence: Presence::Ending, .. });
        if !grows(&self.parts[at]) {
            self.generator.append(self.parts, &self.pieces, at, &mut self.record)
        } else if is_promised && !self.record.ends && self.generator.dice.chance(3, 4) {
            self.grow(&self.parts[at], "", 1)
        } else {
            Some(())
        }
    }

    /// How long a part may grow. The codec reads the whole record again for each entry that is added,
    /// so the limit starts small and rises with each overrun. Deep in lists it starts at zero, so that
    /// a record which holds itself comes to an end.
    fn room(&self) -> usize {
        match self.generator.nesting {
            0 => LONGEST.min(16 << self.overruns.min(8)),
            3.. if self.overruns < 64 => 0,
            _ => LONGEST.min(4 << (self.overruns / 2).min(9)),
        }
    }

    /// Adds to a part that the codec has found too short at `path`.
    fn grow(&mut self, part: &Part, path: &str, missing: usize) -> Option<()> {
        let (at, len) = (self.starts.len() - 1, self.record.bytes.len() - self.starts.last()?);
        if len + missing > self.room() {
            self.overruns += 1;
            return self.rewind(0);
        }
        let bytes = match *part {
            Part::Padding(_) if self.generator.style == leaves::Style::Clean => vec![0; missing],
            Part::Field { shape: Shape::List(entry), bound: Bound::Rule(_), .. } => {
                // An entry that is cut short inside is not mended by another after it.
                let is_inside = !path.is_empty() && !path.ends_with(']') && len > 0;
                if is_inside && entry.width().is_none() {
                    Vec::new()
                } else {
                    self.generator.nesting += 1;
                    let entry = self.generator.shape(entry, 64);
                    self.generator.nesting -= 1;
                    entry?.bytes
                }
            }
            Part::Field { .. } if len == 0 => self.pieces[at].bytes.clone(),
            _ => Vec::new(),
        };
        if bytes.is_empty() {
            return self.add_blindly(missing);
        }
        self.guess = None;
        self.record.bytes.extend(bytes);
        Some(())
    }

    fn add_blindly(&mut self, len: usize) -> Option<()> {
        if self.record.bytes.len() + len > 4 * LONGEST {
            return self.rewind(0);
        }
        self.guess = Some((self.record.bytes.len(), 0));
        let mut bytes = leaves::bytes(self.generator.dice, len.max(1));
        // In a plain deku type it may be a count, for which deku would reserve gigabytes.
        let is_plain_deku =
            self.starts.len().checked_sub(1).is_some_and(|at| may_reserve(&self.parts[at]));
        if bytes.len() > 2 && is_plain_deku {
            bytes[1..].fill(0);
        }
        self.record.bytes.extend(bytes);
        Some(())
    }

    /// Tries something else for a field that the codec has refused.
    fn retry(&mut self, stop: &Stop) -> Option<()> {
        let at = (0..self.starts.len()).rfind(|at| owns(&self.parts[*at], &stop.path)).unwrap_or(0);
        if let Fault::NotEqual(due) = &stop.fault {
            self.generator.due.push((stop.path.clone(), numbers_in(due).collect()));
        }
        match &mut self.guess {
            // Counting up finds an enum's id, and a magic number byte by byte.
            Some((start, tries @ ..512)) if at + 1 == self.starts.len() => {
                let guess = &mut self.record.bytes[*start..];
                let place = if *tries < 256 { 0 } else { guess.len() - 1 };
                let byte = guess[place].wrapping_add(1);
                guess.fill(0);
                (guess[place], *tries) = (byte, *tries + 1);
                Some(())
            }
            // The fault may lie with an earlier field that this one depends on.
            _ if self.generator.dice.chance(1, 8) => self.rewind(0),
            _ => self.rewind(at),
        }
    }

    /// Starts again from the part at `at`, or from an earlier count, size or flag, which may have to
    /// change with it.
    fn rewind(&mut self, at: usize) -> Option<()> {
        let derives = |part: &Part| match part {
            Part::Word { members, .. } => {
                members.iter().any(|it| matches!(it.1, Role::Derived(..)))
            }
            part => matches!(part, Part::Varint(_)),
        };
        let at = self.parts[..at].iter().position(derives).unwrap_or(at);
        self.record.bytes.truncate(self.starts.get(at).copied().unwrap_or(0));
        (self.record.ends, self.guess) = (false, None);
        self.starts.truncate(at);
        self.pieces.truncate(at);
        for at in at..self.parts.len() {
            self.pieces.push(self.generator.piece(self.parts, at)?);
        }
        Some(())
    }
}

/// Whether a part is of a type that deku reads by itself, other than a number.
fn may_reserve(part: &Part) -> bool {
    let Part::Field { shape: Shape::Deku(name) | Shape::List(Shape::Deku(name)), .. } = part else {
        return false;
    };
    name.contains(char::is_uppercase)
}
