//! Reading bytes by the schema alone.

use std::fmt::{Display, Write};

use bitvec::{order::Lsb0, view::BitView};
use deku::reader::Reader;

use super::{Annotation, Explanation, Raw};
use crate::{
    Build, Catalog, DecodeError, Fault, Header, Sender,
    codec::{Ctx, MAX_DEPTH, bits::word_of, io::Source, place::length},
    field::{MAX_COMPACT, until_zero},
    header::{EXTENDED, Form},
    schema::{Bits, Bound, Derived, Layout, Meaning, Part, Role, Shape},
    unknown,
};

/// On a fault, the walk's path and offset stay where they were, and say where it is.
type Step<T = ()> = Result<T, Fault>;

pub(super) struct Walk<'a> {
    /// What is left of the enclosure.
    rest: &'a [u8],
    offset: usize,
    build: Build,
    sender: Sender,
    depth: u8,
    message: &'static str,
    path: String,
    /// `None` if only the error is wanted.
    fields: Option<Vec<Annotation<'a>>>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        rest: &'a [u8],
        offset: usize,
        build: Build,
        sender: Sender,
        fields: Option<Vec<Annotation<'a>>>,
    ) -> Self {
        let path = String::with_capacity(64);
        Self { rest, offset, build, sender, depth: 0, message: "Header", path, fields }
    }

    pub(super) fn finish(self, outcome: Step) -> Explanation<'a> {
        let Self { build, message, path, offset, .. } = self;
        let error =
            outcome.err().map(|fault| DecodeError::new(build, message, path, offset, fault));
        Explanation { message, fields: self.fields.unwrap_or_default(), error }
    }

    /// A header and a body.
    pub(super) fn packet(&mut self, catalog: Catalog) -> Step {
        let mut reader = Reader::new(Source::new(self.rest));
        let ctx = Ctx::new(self.build, self.sender, &reader, self.rest.len());
        let header = Header::read(&mut reader, ctx).ok();
        let message =
            header.and_then(|header| catalog.find(self.build, self.sender, header.command));
        let subject = message.and_then(|message| message.layout.variant(self.build)?.header);

        for &(name, size) in Form::of(self.build).fields(self.rest.first() == Some(&EXTENDED)) {
            let name = subject.filter(|_| name == "net_id").unwrap_or(name);
            self.named(name, |walk| walk.int(size, false))?;
        }
        header.map_or(Ok(()), |header| self.body(catalog, header))
    }

    pub(super) fn body(&mut self, catalog: Catalog, header: Header) -> Step {
        let message = catalog.find(self.build, self.sender, header.command);
        if self.depth == 0 {
            let asked_for = if let Catalog::Message(only) = catalog { Some(only) } else { message };
            self.message = asked_for.map_or(unknown::NAME, |message| message.name());
        }
        let rest = match message {
            Some(message) => self.layout(message.layout).map(|()| "trailing")?,
            None if catalog.keeps_unknown() => "body",
            None => {
                if self.depth == 0 {
                    self.offset = 0;
                }
                return self.named("command", |_| Err(Fault::OtherCommand(header.command)));
            }
        };
        match self.rest.len() {
            0 => Ok(()),
            left => self.named(rest, |walk| walk.leaf(left, Raw::Bytes)),
        }
    }

    fn layout(&mut self, layout: &Layout) -> Step {
        let mut derived: Vec<(&str, i128)> = Vec::new();
        for part in layout.variant(self.build).map_or(&[][..], |variant| variant.parts) {
            match *part {
                Part::Word { bytes, members } => self.word(bytes, members, &mut derived)?,
                Part::Field { name, shape, bound } => {
                    let given = derived.iter().find(|(of, _)| *of == name).map_or(0, |(_, n)| *n);
                    self.named(name, |walk| walk.field(shape, bound, given))?;
                }
            }
        }
        Ok(())
    }

    fn word(
        &mut self,
        size: usize,
        members: &[(Bits, Role)],
        derived: &mut Vec<(&str, i128)>,
    ) -> Step {
        for &(bits, role) in members {
            let outer = self.enter(".", role.name());
            let value = bits.of(word_of(self.peek(size)?));
            let meaning = match role {
                Role::Field(_, meaning) => Some(meaning),
                Role::Derived(how, of) => {
                    derived.push((of, value));
                    (how == Derived::Has).then_some(Meaning::YesNo)
                }
                Role::Unused => None,
            };
            self.note_int(size, (members.len() > 1).then_some(bits), value, meaning);
            self.path.truncate(outer);
        }
        self.skip(size);
        Ok(())
    }

    fn field(&mut self, shape: &Shape, bound: Bound, given: i128) -> Step {
        match (bound, *shape) {
            (Bound::Ending, _) if self.rest.is_empty() => Ok(()),
            (Bound::By(Derived::Has), _) if given == 0 => Ok(()),
            (Bound::By(Derived::Size), _) => self.within(length(given), |walk| walk.shape(shape)),
            (Bound::By(Derived::Len), Shape::CompactPath) => self.compact_path(length(given)),
            (Bound::By(Derived::Len), Shape::List(entry)) => {
                self.entries(entry, Some(length(given)))
            }
            (Bound::Count(count), Shape::List(entry)) => self.entries(entry, Some(count)),
            (Bound::By(Derived::Tag), Shape::Union(choice)) => {
                let arm =
                    choice.arm(self.build, given).and_then(|arm| Some((arm.name, arm.payload?)));
                arm.map_or(Ok(()), |(name, payload)| self.named(name, |walk| walk.shape(payload)))
            }
            _ => self.shape(shape),
        }
    }

    fn shape(&mut self, shape: &Shape) -> Step {
        let text = |bytes| Raw::Text(until_zero(bytes));
        match *shape {
            Shape::Int { bytes, signed, meaning } => {
                let size = bytes as usize;
                let value = Bits::new(0, bytes * 8, signed).of(word_of(self.peek(size)?));
                self.note_int(size, None, value, Some(meaning));
                self.skip(size);
                Ok(())
            }
            Shape::Float { bytes } => self.leaf(bytes, |bytes| match bytes.try_into() {
                Ok(four) => Raw::F32(f32::from_le_bytes(four)),
                Err(_) => Raw::F64(f64::from_bits(word_of(bytes))),
            }),
            Shape::Text { width, cut_short } => {
                let is_cut = cut_short && self.rest.len() < width && self.rest.contains(&0);
                self.leaf(if is_cut { self.rest.len() } else { width }, text)?;
                if let Some(field) = self.fields.as_mut().and_then(|fields| fields.last_mut()) {
                    field.cut_short = is_cut;
                }
                Ok(())
            }
            Shape::Terminated { max } => match until_zero(self.rest).len() {
                len if len >= max => Err(Fault::TextTooLong { max }),
                len if len == self.rest.len() => Err(Fault::Unterminated),
                len => self.leaf(len + 1, text),
            },
            Shape::OpenText { .. } => self.leaf(self.rest.len(), text),
            Shape::Axes(names, axis) => {
                names.iter().try_for_each(|name| self.named(name, |walk| walk.shape(axis)))
            }
            Shape::Array(entry, count) => self.entries(entry, Some(count)),
            Shape::List(entry) => self.entries(entry, None),
            Shape::Record(layout) => self.layout(layout),
            Shape::Carried(catalog) => self.carried(catalog()),
            Shape::Opaque(opaque) => {
                self.leaf((opaque.measure)(self.rest).map_err(Fault::Custom)?, Raw::Bytes)
            }
            // These mean nothing without the number that `field` has already applied.
            Shape::CompactPath | Shape::Union(_) => Ok(()),
        }
    }

    fn entries(&mut self, entry: &Shape, count: Option<usize>) -> Step {
        for index in 0..count.unwrap_or(usize::MAX) {
            if count.is_none() && self.rest.is_empty() {
                break;
            }
            let (outer, start) = (self.enter("", format_args!("[{index}]")), self.offset);
            self.shape(entry)?;
            if self.offset == start {
                return Err(Fault::EmptyEntry);
            }
            self.path.truncate(outer);
        }
        Ok(())
    }

    fn carried(&mut self, catalog: Catalog) -> Step {
        let size = self.named("size", |walk| walk.int(2, false))?;
        self.within(length(size), |walk| {
            if walk.depth == MAX_DEPTH {
                return Err(Fault::TooDeep);
            }
            walk.depth += 1;
            walk.packet(catalog)?;
            walk.depth -= 1;
            Ok(())
        })
    }

    #[expect(clippy::cast_possible_truncation, reason = "a bit's place in a byte")]
    fn compact_path(&mut self, count: usize) -> Step {
        if !(1..=MAX_COMPACT).contains(&count) {
            return Err(Fault::PathLength(count));
        }
        let coordinates = 2 * (count - 1);
        let flags = self.named("flags", |walk| walk.peek(coordinates.div_ceil(8)))?;
        let name = |flag: usize| (flag / 2 + 1, ["x", "z"][flag % 2]);
        for (flag, is_step) in flags.view_bits::<Lsb0>()[..coordinates].iter().by_vals().enumerate()
        {
            let (point, axis) = name(flag);
            let outer = self.enter("", format_args!("[{point}].{axis}_is_step"));
            let bits = Bits::new(flag as u32 % 8, 1, false);
            self.note(1, Some(bits), Raw::YesNo(is_step.into()), None);
            self.path.truncate(outer);
            if flag % 8 == 7 || flag + 1 == coordinates {
                self.skip(1);
            }
        }
        self.named("[0].x", |walk| walk.int(2, true))?;
        self.named("[0].z", |walk| walk.int(2, true))?;
        for (flag, is_step) in flags.view_bits::<Lsb0>()[..coordinates].iter().by_vals().enumerate()
        {
            let ((point, axis), (suffix, size)) =
                (name(flag), if is_step { ("_step", 1) } else { ("", 2) });
            let outer = self.enter("", format_args!("[{point}].{axis}{suffix}"));
            self.int(size, true)?;
            self.path.truncate(outer);
        }
        Ok(())
    }

    /// Walks an enclosure of `size` bytes, all of which must be used.
    fn within(&mut self, size: usize, inside: impl FnOnce(&mut Self) -> Step) -> Step {
        let inner = self.peek(size)?;
        let after = &self.rest[size..];
        self.rest = inner;
        inside(self)?;
        match std::mem::replace(&mut self.rest, after).len() {
            0 => Ok(()),
            left => Err(Fault::LeftOver(left)),
        }
    }

    fn named<T>(&mut self, name: &str, inside: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let outer = self.path.len();
        if outer > 0 && !name.starts_with('[') {
            self.path.push('.');
        }
        self.path.push_str(name);
        let result = inside(self)?;
        self.path.truncate(outer);
        Ok(result)
    }

    /// Extends the path, and returns its length before.
    fn enter(&mut self, separator: &str, name: impl Display) -> usize {
        let outer = self.path.len();
        let _ = write!(self.path, "{}{name}", if outer == 0 { "" } else { separator });
        outer
    }

    #[expect(clippy::cast_possible_truncation, reason = "at most eight bytes")]
    fn int(&mut self, size: usize, signed: bool) -> Step<i128> {
        let value = Bits::new(0, size as u32 * 8, signed).of(word_of(self.peek(size)?));
        self.leaf(size, |_| Raw::Int(value)).map(|()| value)
    }

    fn leaf(&mut self, size: usize, value: impl FnOnce(&'a [u8]) -> Raw<'a>) -> Step {
        self.note(size, None, value(self.peek(size)?), None);
        self.skip(size);
        Ok(())
    }

    fn note_int(&mut self, size: usize, bits: Option<Bits>, value: i128, meaning: Option<Meaning>) {
        match meaning {
            Some(Meaning::YesNo) => self.note(size, bits, Raw::YesNo(value), None),
            Some(Meaning::Named(choice)) => {
                let name = choice.arm(self.build, value).map(|arm| arm.name);
                self.note(size, bits, Raw::Int(value), name);
            }
            _ => self.note(size, bits, Raw::Int(value), None),
        }
    }

    fn note(
        &mut self,
        size: usize,
        bits: Option<Bits>,
        value: Raw<'a>,
        name: Option<&'static str>,
    ) {
        if let Some(fields) = &mut self.fields {
            let (path, offset) = (self.path.clone(), self.offset);
            fields.push(Annotation { path, offset, size, bits, value, name, cut_short: false });
        }
    }

    fn peek(&self, needed: usize) -> Step<&'a [u8]> {
        self.rest.get(..needed).ok_or(Fault::Short { needed, left: self.rest.len() })
    }

    fn skip(&mut self, size: usize) {
        self.rest = &self.rest[size..];
        self.offset += size;
    }
}
