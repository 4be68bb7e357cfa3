//! The one [`Watcher`]. It turns the codec's events into an [`Annotation`] for each field, and into
//! the path and offset of the field where a read failed.

use std::{
    cell::RefCell,
    fmt::{Display, Write},
};

use crate::{
    base::{
        Bits, Build, DecodeError, Fault,
        bits::{ordered, word_of},
        text::until_zero,
    },
    decl::{Derived, Event, Meaning, Part, Raw, Role, Shape, Step, Watcher},
};

/// One field on the wire.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Annotation<'a> {
    /// Its name, such as `items[0].slot` or `len(items)`.
    pub path: String,
    /// Where it starts, or its bit word does, in bytes from the start of the packet.
    pub offset: usize,
    /// How many bytes it takes, or its bit word does.
    pub size: usize,
    /// Its bits in that word, if it has only part of it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub bits: Option<Bits>,
    /// What was sent, before any conversion.
    pub value: Raw<'a>,
    /// The name of that value, in an enumeration that has one for it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub name: Option<&'static str>,
    /// Whether it is a text that stopped after its zero, short of its width.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "std::ops::Not::not"))]
    pub cut_short: bool,
}

/// Where a read failed, and why.
pub(crate) struct Stop {
    pub path: String,
    pub offset: usize,
    pub fault: Fault,
}

impl Stop {
    pub(crate) fn into_error(self, build: Build, message: &'static str) -> DecodeError {
        DecodeError::new(build, message, self.path, self.offset, self.fault)
    }
}

/// The watcher of one read.
pub(crate) struct Trace<'a> {
    notes: RefCell<Notes<'a>>,
    is_prefix: bool,
}

/// What a [`Trace`] has seen.
pub(crate) struct Notes<'a> {
    /// The bytes being read, and where they start in their packet.
    bytes: &'a [u8],
    base: usize,
    build: Build,
    path: String,
    /// For each field that has started and not ended: the length of `path` before its name was
    /// added, and its offset.
    entered: Vec<(usize, usize)>,
    /// `None` if the caller only wants to know where the read fails.
    pub fields: Option<Vec<Annotation<'a>>>,
    pub stop: Option<Stop>,
    /// Where the last field ended, if the read got that far.
    pub end: Option<usize>,
}

impl<'a> Trace<'a> {
    /// For a read of `bytes`, which start at `base` in their packet. Annotations go into `fields`.
    pub(crate) fn new(
        bytes: &'a [u8],
        base: usize,
        build: Build,
        fields: Option<Vec<Annotation<'a>>>,
    ) -> Self {
        let (path, entered) = (String::with_capacity(64), Vec::with_capacity(8));
        let notes = Notes { bytes, base, build, path, entered, fields, stop: None, end: None };
        Self { notes: notes.into(), is_prefix: false }
    }

    /// For a read of one value at the start of `bytes`, which may go on after it.
    pub(crate) fn of_prefix(bytes: &'a [u8], build: Build) -> Self {
        Self { is_prefix: true, ..Self::new(bytes, 0, build, None) }
    }

    pub(crate) fn into_notes(self) -> Notes<'a> {
        self.notes.into_inner()
    }
}

impl Watcher for Trace<'_> {
    fn see(&self, rest: &[u8], event: Event<'_>) {
        let notes = &mut *self.notes.borrow_mut();
        let at = rest.as_ptr().addr() - notes.bytes.as_ptr().addr();
        let mut rest = &notes.bytes[at..at + rest.len()];
        if notes.stop.is_none() {
            notes.see(&mut rest, event);
        }
    }

    fn is_prefix(&self) -> bool {
        self.is_prefix
    }
}

/// `None` if the bytes ran out, which has then been recorded in `stop`.
type Labelled = Option<()>;

impl<'a> Notes<'a> {
    fn see(&mut self, rest: &mut &'a [u8], event: Event<'_>) -> Labelled {
        match event {
            Event::Enter(Step::Name(name)) => self.enter(rest, name),
            Event::Enter(Step::Index(index)) => self.enter_entry(rest, index),
            Event::Leave => self.leave(),
            Event::Header(numbers, subject) => {
                for &(name, size) in numbers {
                    self.enter(rest, subject.filter(|_| name == "net_id").unwrap_or(name));
                    self.leaf(rest, size, |bytes| Raw::Int(word_of(bytes).into()))?;
                    self.leave();
                }
            }
            Event::Block(parts, len) => {
                let end = self.offset(rest) + len;
                let mut parts = parts.iter();
                while self.offset(rest) < end {
                    self.part(rest, parts.next()?)?;
                }
            }
            Event::Fixed(shape) => self.fixed(rest, shape)?,
            Event::Leaf(size, bits, raw) => {
                // The same bytes, but borrowed for as long as the packet is.
                let raw = match raw {
                    Raw::Text(text) => Raw::Text(&rest[..text.len()]),
                    Raw::Bytes(bytes) => Raw::Bytes(&rest[..bytes.len()]),
                    Raw::Int(value) => Raw::Int(value),
                    Raw::YesNo(value) => Raw::YesNo(value),
                    Raw::F32(value) => Raw::F32(value),
                    Raw::F64(value) => Raw::F64(value),
                };
                self.note(rest, size, bits, raw, None);
            }
            Event::Arm(union, name) => {
                self.fields.as_ref()?;
                self.enter_shown(rest, format_args!("tag({union})"));
                let mut fields = self.fields.iter_mut().flatten();
                if let Some(tag) = fields.rfind(|field| field.path == self.path) {
                    tag.name = name;
                }
                self.leave();
            }
            Event::CutShort => self.fields.as_mut()?.last_mut()?.cut_short = true,
            Event::Refused(fault) => self.stop(rest, fault),
            Event::Done => self.end = Some(self.offset(rest)),
        }
        Some(())
    }

    fn offset(&self, rest: &[u8]) -> usize {
        self.base + rest.as_ptr().addr() - self.bytes.as_ptr().addr()
    }

    fn enter(&mut self, rest: &[u8], name: &str) {
        self.entered.push((self.path.len(), self.offset(rest)));
        if !self.path.is_empty() && !name.is_empty() && !name.starts_with('[') {
            self.path.push('.');
        }
        self.path.push_str(name);
    }

    /// As [`enter`](Self::enter), for a name that has to be formatted.
    fn enter_shown(&mut self, rest: &[u8], name: impl Display) {
        self.entered.push((self.path.len(), self.offset(rest)));
        let dot = if self.path.is_empty() { "" } else { "." };
        let _ = write!(self.path, "{dot}{name}");
    }

    fn enter_entry(&mut self, rest: &[u8], index: usize) {
        self.enter(rest, "");
        let _ = write!(self.path, "[{index}]");
    }

    fn leave(&mut self) {
        let (outer, _) = self.entered.pop().unwrap_or_default();
        self.path.truncate(outer);
    }

    /// Records that the read failed in the innermost field. A block is annotated before its fields
    /// are checked, so the annotations from that field on are removed.
    fn stop(&mut self, rest: &[u8], fault: Fault) {
        let offset = self.entered.last().map_or(self.offset(rest), |(_, offset)| *offset);
        if let Some(fields) = &mut self.fields {
            fields.retain(|field| field.offset < offset || field.bits.is_some());
        }
        self.stop = Some(Stop { path: std::mem::take(&mut self.path), offset, fault });
    }

    /// Labels one part of a block.
    fn part(&mut self, rest: &mut &'a [u8], part: &Part) -> Labelled {
        if let Part::Word { bytes, big, members } = *part {
            for (bits, role) in members {
                match role {
                    Role::Field(name, _) => self.enter(rest, name),
                    _ => self.enter_shown(rest, role),
                }
                let word = ordered(word_of(self.peek(rest, bytes)?), bytes, big);
                let meaning = match role {
                    Role::Field(_, meaning) => Some(*meaning),
                    Role::Derived(Derived::Has | Derived::Lacks, _) => Some(Meaning::YesNo),
                    _ => None,
                };
                self.int(rest, bytes, (members.len() > 1).then_some(*bits), bits.of(word), meaning);
                self.leave();
            }
            *rest = &rest[bytes..];
            return Some(());
        }
        match part {
            Part::Field { name, .. } => self.enter(rest, name),
            _ => self.enter_shown(rest, part),
        }
        match *part {
            Part::Field { shape, .. } => self.fixed(rest, shape)?,
            Part::Magic(magic) => self.leaf(rest, magic.len(), Raw::Bytes)?,
            Part::Unused(len) => self.leaf(rest, len, Raw::Bytes)?,
            _ => {}
        }
        self.leave();
        Some(())
    }

    /// Labels a value of a fixed width.
    fn fixed(&mut self, rest: &mut &'a [u8], shape: &Shape) -> Labelled {
        match *shape {
            Shape::Int { bytes, signed, meaning } => {
                let (size, bits) = (bytes as usize, Bits::new(0, bytes * 8, signed));
                let value = bits.of(word_of(self.peek(rest, size)?));
                self.int(rest, size, None, value, Some(meaning));
                *rest = &rest[size..];
            }
            Shape::Float { bytes } => self.leaf(rest, bytes, |bytes| match bytes.try_into() {
                Ok(four) => Raw::F32(f32::from_le_bytes(four)),
                Err(_) => Raw::F64(f64::from_bits(word_of(bytes))),
            })?,
            Shape::Text { width, .. } => self.leaf(rest, width, |it| Raw::Text(until_zero(it)))?,
            Shape::FixedBytes(width) => self.leaf(rest, width, Raw::Bytes)?,
            Shape::Axes(names, axis) => {
                for name in names {
                    self.enter(rest, name);
                    self.fixed(rest, axis)?;
                    self.leave();
                }
            }
            Shape::Mixed(values) => {
                for (name, value) in values {
                    self.enter(rest, name);
                    self.fixed(rest, value)?;
                    self.leave();
                }
            }
            Shape::Array(entry, count) => {
                for index in 0..count {
                    self.enter_entry(rest, index);
                    self.fixed(rest, entry)?;
                    self.leave();
                }
            }
            _ => {}
        }
        Some(())
    }

    fn leaf(&mut self, rest: &mut &'a [u8], size: usize, raw: fn(&'a [u8]) -> Raw<'a>) -> Labelled {
        let raw = raw(self.peek(rest, size)?);
        self.note(rest, size, None, raw, None);
        *rest = &rest[size..];
        Some(())
    }

    fn int(
        &mut self,
        rest: &[u8],
        size: usize,
        bits: Option<Bits>,
        value: i128,
        meaning: Option<Meaning>,
    ) {
        match meaning {
            Some(Meaning::YesNo) => self.note(rest, size, bits, Raw::YesNo(value), None),
            Some(Meaning::Named(choice)) if self.fields.is_some() => {
                let name = choice.arm(self.build, value).map(|arm| arm.name);
                self.note(rest, size, bits, Raw::Int(value), name);
            }
            _ => self.note(rest, size, bits, Raw::Int(value), None),
        }
    }

    fn note(
        &mut self,
        rest: &[u8],
        size: usize,
        bits: Option<Bits>,
        value: Raw<'a>,
        name: Option<&'static str>,
    ) {
        let offset = self.offset(rest);
        if let Some(fields) = &mut self.fields {
            let path = self.path.clone();
            fields.push(Annotation { path, offset, size, bits, value, name, cut_short: false });
        }
    }

    fn peek(&mut self, rest: &'a [u8], needed: usize) -> Option<&'a [u8]> {
        let bytes = rest.get(..needed);
        if bytes.is_none() {
            self.stop(rest, Fault::Short { needed, left: rest.len() });
        }
        bytes
    }
}
