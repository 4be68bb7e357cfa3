//! Where one field goes: into a word, or into a part of its own.

use proc_macro2::Span;

use super::{Bound, Check, Encoding, Part, Presence, Reader, Role, Slot, resolver::Resolver};
use crate::parse::{
    Derived, Field, Width,
    types::{self, is_named, wrapped},
};

impl Resolver<'_> {
    pub fn field(&mut self, index: usize, encoding: Encoding, width: Option<Width>, span: Span) {
        let field = &self.item.fields[index];
        self.ended |= field.end.is_some_and(|range| range.builds.contains(self.build));
        self.opening(&field.deku.common, span);
        self.padding(&field.deku.before, &field.deku.common, span);
        if field.deku.skip {
            self.parts.push(Part::Check(index, Check::Skipped));
        } else {
            self.prefix(index, span);
            self.value(index, encoding, width.or(field.width.at(self.build).copied()), span);
        }
        self.assertions(index);
        self.padding(&field.deku.after, &field.deku.common, span);
    }

    /// Adds the number that a key such as `len = u8` puts before its field, unless `fields(...)`
    /// has placed that number already.
    fn prefix(&mut self, index: usize, span: Span) {
        let field = &self.item.fields[index];
        if let Some((how, widths)) = &field.prefix
            && let Some(width) = widths.at(self.build)
            && !self
                .waiting
                .iter()
                .any(|(own, of, _)| (own.is_flag(), *of) == (how.is_flag(), index))
        {
            if !how.is_flag() && (field.is_option() || field.deku.cond.is_some()) {
                let (how, name) = (how.name(), field.name());
                self.mistake(
                    span,
                    format!("`{how}` does not suit the type of `{name}`; nest it in a record"),
                );
            }
            self.number(Role::Derived(*how, index), Some(*width), span);
        }
    }

    /// Removes and returns the derived number that has come before this field: its presence flag if
    /// `is_flag`, and otherwise its length or tag.
    fn derived(&mut self, index: usize, is_flag: bool) -> Option<Derived> {
        let place =
            self.waiting.iter().position(|it| (it.0.is_flag(), it.1) == (is_flag, index))?;
        Some(self.waiting.remove(place).0)
    }

    fn value(&mut self, index: usize, mut encoding: Encoding, width: Option<Width>, span: Span) {
        let field = &self.item.fields[index];
        let (name, derived) = (field.name(), self.derived(index, false));
        let presence = self.presence(index, span);
        let is_alone = presence == Presence::Always && derived.is_none();

        let mut counted = None;
        match (width, &encoding) {
            (None, Encoding::Plain) if is_alone && self.number_field(index, span) => return,
            (None, _) => {}
            (Some(Width::Int(int)), _) if is_alone => {
                self.refuse_codec_keys(field, span);
                return self.whole_word(int, Role::Field(index, encoding), span);
            }
            (Some(Width::Int(_)), _) => {
                let advice = "give it a type of that width";
                self.mistake(span, format!("`{name}` cannot take an integer width here; {advice}"));
            }
            (Some(Width::Varint), _) => {
                self.mistake(span, "only `len` and `size` can be a `varint`");
            }
            (Some(Width::Count(n)), _) if field.entry().is_some() => {
                counted = Some(Bound::Count(n));
            }
            (Some(Width::Count(n)), Encoding::Plain) if wrapped(field.ty(), "Slots").is_some() => {
                counted = Some(Bound::Table(n));
            }
            (Some(Width::Count(bytes)), Encoding::Plain) => encoding = Encoding::Width(bytes),
            (Some(Width::F32), Encoding::Plain) if is_named(field.ty(), "f32") => {}
            (Some(Width::F32), Encoding::Plain) => encoding = Encoding::F32,
            (Some(_), _) => {
                self.mistake(
                    span,
                    format!("the encoding of `{name}` sets its width; remove one of them"),
                );
            }
        }

        let limit = field.deku.limit.as_ref().map(|_| Bound::Limit);
        let mut bounds = [derived.map(Bound::By), counted, limit].into_iter().flatten();
        let bound = bounds.next().unwrap_or(Bound::Shape);
        if bounds.next().is_some() {
            let both =
                if derived.is_some() { "both a count and a derived number" } else { "two counts" };
            self.mistake(span, format!("`{name}` has {both} on {{builds}}; keep one"));
        }
        if matches!(bound, Bound::By(Derived::Tag) | Bound::Table(_))
            && presence != Presence::Always
        {
            self.mistake(
                span,
                format!("a union or a table is always sent; nest `{name}` in a record"),
            );
        }

        let reader = if self.is_for_deku(field, &encoding, bound, span) {
            Reader::Deku
        } else {
            let is_bare = (bound, presence) == (Bound::Shape, Presence::Always);
            block_width(field, &encoding).filter(|_| is_bare).map_or(Reader::Own, Reader::Block)
        };
        self.parts.push(Part::Field(Slot { field: index, encoding, reader, bound, presence }));
    }

    fn presence(&mut self, index: usize, span: Span) -> Presence {
        let field = &self.item.fields[index];
        let (name, is_option) = (field.name(), field.is_option());
        match (self.derived(index, true), &field.deku.cond) {
            (Some(how), cond) => {
                if !is_option || cond.is_some() {
                    let advice =
                        if is_option { "remove its `cond`" } else { "make it an `Option`" };
                    let how = how.name();
                    self.mistake(
                        span,
                        format!("`{how}` does not suit the type of `{name}`; {advice}"),
                    );
                }
                Presence::By(how)
            }
            (None, None) if self.ended && is_option => Presence::Ending,
            (None, cond) => {
                self.required(span, &format!("`{name}`"));
                match cond {
                    Some(_) => Presence::If,
                    None if is_option => Presence::Required,
                    None => Presence::Always,
                }
            }
        }
    }
}

/// How many bytes the field takes, if the tokens show that.
fn block_width(field: &Field, encoding: &Encoding) -> Option<usize> {
    match encoding {
        Encoding::Plain => types::width(field.ty()),
        Encoding::Named(named) if is_named(named, "Ground") => Some(8),
        Encoding::Named(named) => is_named(named, "Millis").then_some(4),
        Encoding::Width(bytes) => Some(*bytes),
        Encoding::F32 => Some(4),
    }
}
