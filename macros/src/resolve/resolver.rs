//! Works out the wire order of one build, entry by entry.

use proc_macro2::Span;
use rift_builds::Build;
use syn::{Ident, Type};

use super::{Bits, Bound, Encoding, Part, Role, Slot, Word};
use crate::{
    mistakes::Mistakes,
    parse::{Derived, Entry, Field, Int, Member, Named, Struct, Width, types},
};

pub(super) struct Resolver<'a> {
    pub item: &'a Struct,
    pub build: Build,
    mistakes: &'a mut Mistakes,
    pub parts: Vec<Part>,
    /// Derived numbers whose field is still to come.
    pub waiting: Vec<(Derived, usize, Span)>,
    /// Stated lengths and `taken` counts, which may come before or after their field.
    stated: Vec<(Derived, usize, Span)>,
    /// Whether an `end` has been passed, so that the body may stop before any later part.
    pub ended: bool,
}

impl<'a> Resolver<'a> {
    /// Returns the index of the field that is the header's net id, and the parts of the body.
    pub fn resolve(
        item: &'a Struct,
        build: Build,
        mut order: &[Entry],
        mistakes: &'a mut Mistakes,
    ) -> (Option<usize>, Vec<Part>) {
        let (parts, waiting, stated) = <_>::default();
        let mut this = Self { item, build, mistakes, parts, waiting, stated, ended: false };
        this.opening(&item.deku.common, item.input.ident.span());
        while let [entry, rest @ ..] = order {
            order = this.bit_fields(order).unwrap_or_else(|| {
                this.entry(entry);
                rest
            });
        }
        let header = item.fields.iter().position(|it| this.exists(it) && this.in_header(it));
        (header, this.finish())
    }

    pub fn mistake(&mut self, span: Span, message: impl Into<String>) {
        self.mistakes.add_on(self.build, span, message.into());
    }

    fn exists(&self, field: &Field) -> bool {
        field.builds.is_none_or(|range| range.builds.contains(self.build))
    }

    fn in_header(&self, field: &Field) -> bool {
        field.header.is_some_and(|range| range.builds.contains(self.build))
    }

    /// The field with this name, if it takes room in this build's body.
    pub fn in_body(&self, name: &Ident) -> Option<usize> {
        let takes_room = |field: &Field| self.exists(field) && !self.in_header(field);
        self.item.field(name).filter(|index| takes_room(&self.item.fields[*index]))
    }

    fn encoding(&self, field: usize, named: Option<&Type>) -> Encoding {
        let named = named.or(self.item.fields[field].encoding.at(self.build));
        named.map_or(Encoding::Plain, |ty| Encoding::Named(Box::new(ty.clone())))
    }

    fn entry(&mut self, entry: &Entry) {
        match entry {
            Entry::End => self.ended = true,
            Entry::Word { int, members } => self.bit_word(*int, members),
            Entry::One(Member { what, width, span }) => match (self.role(what), *width) {
                (None, _) => {}
                (Some(Role::Field(field, encoding)), _) => {
                    self.field(field, encoding, *width, *span);
                }
                (Some(Role::Unused), Some(Width::Int(Int { bytes, .. }) | Width::Count(bytes))) => {
                    self.gap(bytes, *span);
                }
                (Some(role), _) => self.number(role, *width, *span),
            },
        }
    }

    pub fn gap(&mut self, bytes: usize, span: Span) {
        match bytes {
            0 => {}
            1..=8 => self.whole_word(Int { bytes, signed: false }, Role::Unused, span),
            _ => {
                self.required(span, "this");
                self.parts.push(Part::Unused(bytes));
            }
        }
    }

    /// Adds a number that is not a field of the struct, such as a length or a constant.
    pub fn number(&mut self, role: Role, width: Option<Width>, span: Span) {
        match (width, &role) {
            (Some(Width::Int(int)), _) => self.whole_word(int, role, span),
            (Some(Width::Varint), &Role::Derived(how @ (Derived::Len | Derived::Size), field)) => {
                self.note(&role, Bits { shift: 0, width: 64, signed: false }, span);
                self.parts.push(Part::Varint(how, field));
            }
            (Some(Width::Varint), _) => {
                self.mistake(span, "only `len` and `size` can be a `varint`");
            }
            _ => self.mistake(span, "outside a bit word this needs an integer type, as in `: u8`"),
        }
    }

    /// Reports `what` if the body may have stopped before it.
    pub fn required(&mut self, span: Span, what: &str) {
        if self.ended {
            let advice = "make it an `Option`, or move it into the optional record before it";
            self.mistake(
                span,
                format!("{what} is required, but the body may end before it; {advice}"),
            );
        }
    }

    /// Whether the highest byte of a word with this member comes first.
    fn is_big(&mut self, bytes: usize, role: &Role, span: Span) -> bool {
        let keys = match *role {
            _ if bytes == 1 => return false,
            Role::Field(field, _) | Role::Derived(_, field) => &self.item.fields[field].deku.common,
            _ => &self.item.deku.common,
        };
        keys.is_big().unwrap_or_else(|| {
            self.mistake(span, r#"this number needs an `endian` of "big" or "little""#);
            false
        })
    }

    pub fn whole_word(&mut self, int: Int, role: Role, span: Span) {
        let bits = Bits { shift: 0, width: int.bytes * 8, signed: int.signed };
        self.note(&role, bits, span);
        let big = role != Role::Unused && self.is_big(int.bytes, &role, span);
        self.parts.push(Part::Word(Word { bytes: int.bytes, big, members: vec![(bits, role)] }));
    }

    fn bit_word(&mut self, int: Int, listed: &[Member]) {
        let (room, mut members, mut shift) = (int.bytes * 8, Vec::new(), 0);
        let mut fields = Vec::new();
        for member in listed {
            let Some(role) = self.role(&member.what) else { continue };
            match role {
                Role::Field(field, _) => fields.push((field, member.span)),
                Role::Span | Role::Stated(..) | Role::Derived(Derived::Taken, _) => {
                    self.mistake(
                        member.span,
                        "this takes a whole integer; move it out of the word",
                    );
                }
                _ => {}
            }
            let bits = Bits { shift, width: self.bit_width(member, &role), signed: false };
            self.note(&role, bits, member.span);
            let fitted = shift <= room;
            shift = shift.saturating_add(bits.width);
            if fitted && shift > room {
                let message = format!(
                    "this ends at bit {shift} of a word of {room} bits on {{builds}}; widen the word, or start another"
                );
                self.mistake(member.span, message);
            }
            members.push((bits, role));
        }
        if shift < room {
            members.push((Bits { shift, width: room - shift, signed: false }, Role::Unused));
        }
        let big = listed.first().is_some_and(|it| self.is_big(int.bytes, &Role::Unused, it.span));
        self.parts.push(Part::Word(Word { bytes: int.bytes, big, members }));
        fields.into_iter().for_each(|(field, span)| self.in_word(field, span));
    }

    /// What a name in `fields(...)` stands for; `None` if this build does not send its field.
    fn role(&self, what: &Named) -> Option<Role> {
        Some(match what {
            Named::Field { name, encoding } => {
                let field = self.in_body(name)?;
                Role::Field(field, self.encoding(field, encoding.as_deref()))
            }
            Named::Derived(how, name) => Role::Derived(*how, self.in_body(name)?),
            Named::Stated(how, name) => {
                self.in_body(name).map_or(Role::Unused, |it| Role::Stated(*how, it))
            }
            Named::Span => Role::Span,
            Named::Constant(value) => Role::Constant(*value),
            Named::Gap => Role::Unused,
        })
    }

    fn bit_width(&mut self, member: &Member, role: &Role) -> usize {
        let is_flag = match role {
            Role::Field(field, Encoding::Plain) => {
                types::is_named(self.item.fields[*field].ty(), "bool")
            }
            Role::Field(..) => true,
            Role::Derived(how, _) => how.is_flag(),
            _ => false,
        };
        match member.width {
            Some(Width::Count(bits)) => return bits,
            None if is_flag => {}
            _ => {
                self.mistake(member.span, "in a bit word this needs a number of bits, as in `: 9`");
            }
        }
        1
    }

    /// Checks a member of a word, and remembers a derived one until its field comes.
    fn note(&mut self, role: &Role, bits: Bits, span: Span) {
        self.required(span, "this");
        match *role {
            Role::Derived(how, _) | Role::Stated(how, _)
                if bits.signed && !matches!(how, Derived::Tag | Derived::Taken) =>
            {
                self.mistake(
                    span,
                    format!("a `{}` is never negative; use an unsigned type", how.name()),
                );
            }
            Role::Span if bits.signed || !self.parts.is_empty() => {
                self.mistake(span, "`size(self)` is unsigned, and comes first");
            }
            Role::Constant(value) if bits.width < 64 && value >> bits.width != 0 => {
                self.mistake(span, format!("{value} does not fit in {} bits", bits.width));
            }
            _ => {}
        }
        match *role {
            Role::Derived(how @ Derived::Taken, field) | Role::Stated(how, field) => {
                self.stated.push((how, field, span));
            }
            Role::Derived(how, field) => self.waiting.push((how, field, span)),
            _ => {}
        }
    }

    fn finish(mut self) -> Vec<Part> {
        if !self.mistakes.is_complete() {
            return self.parts;
        }
        for (how, field, span) in std::mem::take(&mut self.waiting) {
            let (how, name) = (how.name(), self.item.fields[field].name());
            self.mistake(span, format!("`{name}` does not follow its `{how}`; list it after this"));
        }
        for (how, of, span) in std::mem::take(&mut self.stated) {
            let suits = |part: &Part| match part {
                Part::Field(Slot { field, bound, .. }) if *field == of => {
                    how != Derived::Taken || matches!(bound, Bound::Table(_))
                }
                _ => false,
            };
            if !self.parts.iter().any(suits) {
                let name = self.item.fields[of].name();
                let what = if how == Derived::Taken {
                    "`Slots` with a `count`"
                } else {
                    "a list or a text"
                };
                self.mistake(span, format!("`{name}` has to be {what} in this variant"));
            }
        }
        self.parts
    }
}
