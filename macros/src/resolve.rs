//! Works out what is on the wire on each build, and groups the builds that agree into variants.

use proc_macro2::Span;
use rift_builds::{Build, Builds};
use syn::{Ident, Type};

use crate::{
    mistakes::Mistakes,
    parse::{Derived, Entry, Field, Int, Member, Named, Struct, Width, bare_name, wrapped},
};

pub struct Variant {
    pub builds: Builds,
    /// The field that is the header's net id.
    pub header: Option<usize>,
    pub parts: Vec<Part>,
}

#[derive(PartialEq)]
pub enum Part {
    Word(Word),
    Field(Slot),
}

/// An integer whose every bit belongs to one member.
#[derive(PartialEq)]
pub struct Word {
    pub bytes: usize,
    pub members: Vec<(Bits, Role)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bits {
    pub shift: usize,
    pub width: usize,
    pub signed: bool,
}

#[derive(PartialEq)]
pub enum Role {
    Field(usize, Encoding),
    Derived(Derived, usize),
    Unused,
}

#[derive(PartialEq)]
pub struct Slot {
    pub field: usize,
    pub encoding: Encoding,
    pub place: Place,
}

#[derive(Clone, PartialEq)]
pub enum Encoding {
    Plain,
    Named(Box<Type>),
    /// A text, in this many bytes.
    Width(usize),
    F32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Of a fixed width, so it is read in a block with its neighbours.
    Block,
    Bare,
    By(Derived),
    Count(usize),
    Ending,
    /// An `Option` that this variant always sends.
    Required,
}

impl Variant {
    pub fn sends(&self, field: usize) -> bool {
        self.header == Some(field)
            || self.parts.iter().any(|part| match part {
                Part::Field(slot) => slot.field == field,
                Part::Word(word) => word
                    .members
                    .iter()
                    .any(|(_, role)| matches!(role, Role::Field(own, _) if *own == field)),
            })
    }

    /// How `field` is bounded in each variant that gives it a part of its own.
    pub fn places(variants: &[Self], field: usize) -> impl Iterator<Item = Place> + Clone {
        variants.iter().flat_map(|variant| &variant.parts).filter_map(move |part| match part {
            Part::Field(slot) if slot.field == field => Some(slot.place),
            _ => None,
        })
    }

    /// The builds on which `field` is sent.
    pub fn builds_with(variants: &[Self], field: usize) -> Builds {
        variants
            .iter()
            .filter(|variant| variant.sends(field))
            .map(|variant| variant.builds)
            .collect()
    }
}

pub fn variants(item: &Struct, builds: Builds, mistakes: &mut Mistakes) -> Vec<Variant> {
    let struct_order = struct_order(item);
    let mut variants: Vec<Variant> = Vec::new();
    for build in builds.iter() {
        let line = item
            .lines
            .iter()
            .find(|line| line.variant().is_some_and(|range| range.builds.contains(build)));
        let order = match line.and_then(|line| line.order.as_ref()) {
            Some((_, order)) => order,
            // The build may be meant for a variant whose range could not be read.
            None if line.is_none()
                && !mistakes.is_complete()
                && item.lines.iter().any(|line| line.order.is_some()) =>
            {
                continue;
            }
            None => &struct_order,
        };
        let mut wire =
            Wire { item, build, mistakes, parts: Vec::new(), waiting: Vec::new(), ended: false };
        let header = wire.header();
        order.iter().for_each(|entry| wire.entry(entry));
        let parts = wire.finish();
        match variants.iter_mut().find(|variant| variant.header == header && variant.parts == parts)
        {
            Some(variant) => variant.builds = variant.builds.union(Builds::only(build)),
            None => variants.push(Variant { builds: Builds::only(build), header, parts }),
        }
    }
    variants
}

fn struct_order(item: &Struct) -> Vec<Entry> {
    let entry = |field: &Field| {
        let what = Named::Field { name: field.ident.clone(), encoding: None };
        Entry::One(Member { what, width: None, span: field.ident.span() })
    };
    item.fields.iter().map(entry).collect()
}

/// The wire order of one build, as it is put together.
struct Wire<'a> {
    item: &'a Struct,
    build: Build,
    mistakes: &'a mut Mistakes,
    parts: Vec<Part>,
    /// Derived numbers whose field is still to come.
    waiting: Vec<(Derived, usize, Span)>,
    /// The body may already have stopped.
    ended: bool,
}

impl Wire<'_> {
    fn mistake(&mut self, span: Span, message: impl Into<String>) {
        self.mistakes.add_on(self.build, span, message.into());
    }

    fn exists(&self, field: &Field) -> bool {
        field.builds.is_none_or(|range| range.builds.contains(self.build))
    }

    fn in_header(&self, field: &Field) -> bool {
        field.header.is_some_and(|range| range.builds.contains(self.build))
    }

    fn header(&self) -> Option<usize> {
        self.item.fields.iter().position(|field| self.exists(field) && self.in_header(field))
    }

    /// The field with this name, if it takes room in this build's body.
    fn in_body(&self, name: &Ident) -> Option<usize> {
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
            Entry::One(Member { what, width, span }) => match (what, *width) {
                (Named::Field { name, encoding }, width) => {
                    if let Some(field) = self.in_body(name) {
                        self.field(field, self.encoding(field, encoding.as_deref()), width, *span);
                    }
                }
                (Named::Derived(how, name), Some(Width::Int(int))) => {
                    if let Some(field) = self.in_body(name) {
                        self.whole_word(int, Role::Derived(*how, field), *span);
                    }
                }
                (Named::Gap, Some(Width::Int(Int { bytes, .. }) | Width::Count(bytes))) => {
                    for start in (0..bytes).step_by(8) {
                        self.whole_word(
                            Int { bytes: (bytes - start).min(8), signed: false },
                            Role::Unused,
                            *span,
                        );
                    }
                }
                _ => self
                    .mistake(*span, "outside a bit word this needs an integer type, as in `: u8`"),
            },
        }
    }

    fn field(&mut self, index: usize, mut encoding: Encoding, width: Option<Width>, span: Span) {
        let field = &self.item.fields[index];
        let (name, is_option) = (field.name(), wrapped(field.ty(), "Option").is_some());
        self.ended |= field.end.is_some_and(|range| range.builds.contains(self.build));
        if let Some((how, widths)) = &field.prefix
            && let Some(int) = widths.at(self.build)
            && !self.waiting.iter().any(|(_, of, _)| *of == index)
        {
            self.whole_word(*int, Role::Derived(*how, index), span);
        }
        let waiting = self.waiting.iter().position(|(_, of, _)| *of == index);
        let derived = waiting.map(|place| self.waiting.remove(place).0);

        let mut count = None;
        match (width.or(field.width.at(self.build).copied()), &encoding) {
            (None, _) => {}
            (Some(Width::Int(_)), _) if is_option || derived.is_some() => {
                self.mistake(
                    span,
                    format!(
                        "`{name}` cannot take an integer width here; give it a type of that width"
                    ),
                );
            }
            (Some(Width::Int(int)), _) => {
                return self.whole_word(int, Role::Field(index, encoding), span);
            }
            (Some(Width::Count(entries)), _) if wrapped(field.ty(), "Vec").is_some() => {
                count = Some(entries);
            }
            (Some(Width::Count(bytes)), Encoding::Plain) => encoding = Encoding::Width(bytes),
            (Some(Width::F32), Encoding::Plain)
                if bare_name(field.ty()).as_deref() == Some("f32") => {}
            (Some(Width::F32), Encoding::Plain) => encoding = Encoding::F32,
            (Some(_), _) => self.mistake(
                span,
                format!("the encoding of `{name}` sets its width; remove one of them"),
            ),
        }

        let place = match (derived, count) {
            (Some(_), Some(_)) => {
                self.mistake(
                    span,
                    format!(
                        "`{name}` has both a count and a derived number on {{builds}}; keep one"
                    ),
                );
                Place::Bare
            }
            (Some(how), None) => {
                if is_option != (how == Derived::Has) {
                    let advice =
                        if is_option { "nest it in a record" } else { "make it an `Option`" };
                    self.mistake(
                        span,
                        format!("`{}` does not suit the type of `{name}`; {advice}", how.name()),
                    );
                }
                Place::By(how)
            }
            _ if self.ended && is_option => Place::Ending,
            _ if self.ended => {
                self.required_after_end(span, &format!("`{name}`"));
                Place::Bare
            }
            (None, Some(count)) => Place::Count(count),
            _ if is_option => Place::Required,
            _ if is_fixed(field.ty(), &encoding) => Place::Block,
            _ => Place::Bare,
        };
        self.parts.push(Part::Field(Slot { field: index, encoding, place }));
    }

    fn required_after_end(&mut self, span: Span, what: &str) {
        let advice = "make it an `Option`, or move it into the optional record before it";
        self.mistake(span, format!("{what} is required, but the body may end before it; {advice}"));
    }

    fn whole_word(&mut self, int: Int, role: Role, span: Span) {
        let bits = Bits { shift: 0, width: int.bytes * 8, signed: int.signed };
        self.note(&role, bits, span);
        self.parts.push(Part::Word(Word { bytes: int.bytes, members: vec![(bits, role)] }));
    }

    fn bit_word(&mut self, int: Int, listed: &[Member]) {
        let (room, mut members, mut shift) = (int.bytes * 8, Vec::new(), 0);
        for member in listed {
            let Some(role) = self.role(&member.what) else { continue };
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
        self.parts.push(Part::Word(Word { bytes: int.bytes, members }));
    }

    fn role(&self, what: &Named) -> Option<Role> {
        Some(match what {
            Named::Field { name, encoding } => {
                let field = self.in_body(name)?;
                Role::Field(field, self.encoding(field, encoding.as_deref()))
            }
            Named::Derived(how, name) => Role::Derived(*how, self.in_body(name)?),
            Named::Gap => Role::Unused,
        })
    }

    fn bit_width(&mut self, member: &Member, role: &Role) -> usize {
        let is_flag = match role {
            Role::Field(field, Encoding::Plain) => {
                bare_name(self.item.fields[*field].ty()).as_deref() == Some("bool")
            }
            Role::Field(..) | Role::Derived(Derived::Has, _) => true,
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
        if self.ended {
            self.required_after_end(span, "this");
        }
        if let Role::Derived(how, field) = *role {
            if bits.signed && how != Derived::Tag {
                self.mistake(
                    span,
                    format!("a `{}` is never negative; use an unsigned type", how.name()),
                );
            }
            self.waiting.push((how, field, span));
        }
    }

    fn finish(mut self) -> Vec<Part> {
        for (how, field, span) in std::mem::take(&mut self.waiting) {
            if self.mistakes.is_complete() {
                let (how, name) = (how.name(), self.item.fields[field].name());
                self.mistake(
                    span,
                    format!("`{name}` does not follow its `{how}`; list it after this"),
                );
            }
        }
        self.parts
    }
}

/// Whether the tokens show a fixed width. Any other field is read by itself, which is as right and
/// a little slower.
fn is_fixed(ty: &Type, encoding: &Encoding) -> bool {
    const TYPES: [&str; 11] = [
        "bool",
        "f32",
        "f64",
        "Text",
        "NetId",
        "ClientId",
        "RegionId",
        "Node",
        "Vec2",
        "Vec3",
        "GridPoint",
    ];
    match (encoding, ty) {
        (Encoding::Plain, Type::Array(array)) => is_fixed(&array.elem, encoding),
        (Encoding::Plain, _) => {
            bare_name(ty).is_some_and(|name| TYPES.contains(&&*name) || Int::named(&name).is_some())
        }
        (Encoding::Named(named), _) => {
            bare_name(named).is_some_and(|name| name == "Ground" || name == "Millis")
        }
        (Encoding::Width(_) | Encoding::F32, _) => true,
    }
}
