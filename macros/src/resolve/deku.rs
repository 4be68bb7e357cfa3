//! deku's keys. Where their values are plain numbers they become ordinary parts, which keeps them
//! fast and shows them in the schema. Any other field is *handed* to deku's own reader and writer.

use proc_macro2::Span;

use super::{Bits, Bound, Check, Encoding, Part, Role, Unit, Word, resolver::Resolver};
use crate::parse::{
    Derived, Entry, Field, Int, Member, Named, Rule,
    deku::{Common, Limit, OnField, Pad},
    types::{self, is_named},
};

/// Whether the field has a key that changes how its value is read: one that passes a context to its
/// type, replaces its reader, or limits a list in a way that we leave to deku.
fn has_codec_keys(deku: &OnField) -> bool {
    let is_ours = matches!(deku.limit, None | Some(Limit::Count(_) | Limit::End));
    deku.is_custom()
        || deku.ctx.is_some()
        || deku.bits.is_some()
        || deku.bytes.is_some()
        || !is_ours
}

/// Whether `field` is a lone integer or `bool`, whatever its width.
fn is_number(field: &Field) -> bool {
    let deku = &field.deku;
    (types::int(field.ty()).is_some() || is_named(field.ty(), "bool"))
        && !(deku.is_custom() || deku.skip || deku.needs_offset())
        && (deku.ctx.is_none() && deku.limit.is_none() && deku.cond.is_none())
}

/// The width of a field that [`is_number`], if it is written as a number and the type holds it.
fn bits(field: &Field) -> Option<Bits> {
    let Int { bytes, signed } = types::int(field.ty()).unwrap_or(Int { bytes: 1, signed: false });
    let width = match (&field.deku.bits, &field.deku.bytes) {
        (Some(bits), _) => bits.literal()?,
        (_, Some(bytes)) => bytes.literal()?.checked_mul(8)?,
        _ => 8 * bytes,
    };
    // deku extends the sign of a number that has `bits`, and not of one that has fewer `bytes`.
    let signed = signed && (field.deku.bits.is_some() || width == 8 * bytes);
    (1..=8 * bytes).contains(&width).then_some(Bits { shift: 0, width, signed })
}

impl Resolver<'_> {
    /// Whether the parts so far are known to end on a whole byte.
    fn is_aligned(&self) -> bool {
        !self.parts.iter().any(Part::is_handed)
    }

    /// Adds the seek and the magic number that come before a struct or a field.
    pub fn opening(&mut self, keys: &Common, span: Span) {
        if let Some(len) = &keys.seek {
            self.pad_bytes(len, span);
        }
        if let Some(magic) = &keys.magic {
            self.required(span, "this");
            self.parts.push(Part::Magic(magic.value()));
        }
    }

    fn pad_bytes(&mut self, len: &Rule, span: Span) {
        if let Some(bytes) = len.literal().filter(|bytes| *bytes <= 256) {
            return self.gap(bytes, span);
        }
        self.required(span, "this");
        self.parts.push(Part::Padding { len: len.clone(), unit: Unit::Bytes });
    }

    pub fn padding(&mut self, pad: &Pad, keys: &Common, span: Span) {
        if let Some(len) = &pad.bits {
            self.required(span, "this");
            self.parts
                .push(Part::Padding { len: len.clone(), unit: Unit::Bits(keys.bit_order.clone()) });
        }
        if let Some(len) = &pad.bytes {
            self.pad_bytes(len, span);
        }
    }

    pub fn assertions(&mut self, index: usize) {
        let OnField { assert, assert_eq, .. } = &self.item.fields[index].deku;
        self.parts.extend(assert.as_ref().map(|_| Part::Check(index, Check::Assert)));
        self.parts.extend(assert_eq.as_ref().map(|_| Part::Check(index, Check::AssertEq)));
    }

    pub fn refuse_codec_keys(&mut self, field: &Field, span: Span) {
        if has_codec_keys(&field.deku) {
            let name = field.name();
            self.mistake(
                span,
                format!("both `#[layout]` and `#[deku]` say how `{name}` is sent; keep one"),
            );
        }
    }

    /// Reports a big-endian field in one of our encodings of numbers, which are only little-endian.
    fn refuse_reordering(&mut self, field: &Field, encoding: &Encoding, span: Span) {
        const OURS: [&str; 5] = ["Millis", "Ground", "World", "Grid", "Compact"];
        let has_numbers = match encoding {
            Encoding::Named(named) => OURS.iter().any(|name| is_named(named, name)),
            Encoding::F32 => true,
            _ => types::wrapped(field.ty(), "Slots")
                .and_then(types::int)
                .is_some_and(|it| it.bytes > 1),
        };
        if has_numbers && field.deku.common.is_big() != Some(false) {
            let advice = r#"give it `#[deku(endian = "little")]`, or another type"#;
            self.mistake(span, format!("`{}` can only be little-endian; {advice}", field.name()));
        }
    }

    /// Checks the deku keys of a field that `fields(...)` has put in a bit word, and adds its
    /// assertions.
    pub fn in_word(&mut self, index: usize, span: Span) {
        let field = &self.item.fields[index];
        let OnField { common, before, after, cond, skip, .. } = &field.deku;
        let is_bare = (before.literal(), after.literal()) == (Some(0), Some(0));
        if !is_bare || *skip || cond.is_some() || common.magic.is_some() || common.seek.is_some() {
            self.mistake(
                span,
                "in a bit word, a field takes none of deku's keys but its assertions",
            );
        }
        self.refuse_codec_keys(field, span);
        self.assertions(index);
    }

    /// Adds an integer that has deku's `endian` or `bytes`, or deku's `bool`, as a word. Returns
    /// `false` if the field is none of those.
    pub fn number_field(&mut self, index: usize, span: Span) -> bool {
        let field = &self.item.fields[index];
        let (keys, is_bool) = (&field.deku.common, is_named(field.ty(), "bool"));
        let is_strict = is_bool && self.item.derives.is_deku();
        let differs = is_strict || keys.is_big() == Some(true) || field.deku.bytes.is_some();
        let is_clear = keys.is_big().is_some() && (keys.bit_order.is_none() || self.is_aligned());
        if !(differs && is_clear && is_number(field) && field.deku.bits.is_none()) {
            return false;
        }
        let Some(Bits { width, signed, .. }) = bits(field) else { return false };
        self.whole_word(
            Int { bytes: width / 8, signed },
            Role::Field(index, Encoding::Plain),
            span,
        );
        self.parts.extend(is_strict.then_some(Part::Check(index, Check::Strict)));
        true
    }

    /// Whether a field that is in no word goes through deku's reader and writer.
    pub fn is_for_deku(
        &mut self,
        field: &Field,
        encoding: &Encoding,
        bound: Bound,
        span: Span,
    ) -> bool {
        let is_only_ours = match bound {
            Bound::By(Derived::Tag) | Bound::Table(_) => true,
            Bound::By(Derived::Len) => field.entry().is_none(),
            _ => false,
        };
        if is_only_ours || *encoding != Encoding::Plain {
            self.refuse_codec_keys(field, span);
            self.refuse_reordering(field, encoding, span);
            return false;
        }
        let (keys, leaf) = (&field.deku.common, field.leaf());
        let is_byte = types::int(types::element(leaf)).is_some_and(|int| int.bytes == 1);
        let is_sized = types::width(field.ty()).is_some() && field.deku.cond.is_none();
        // In a struct with deku's derives, a name such as `Vec3` may be the user's own type, and a
        // `bool` has to be 0 or 1. An array outside a block goes to deku too, because our reader
        // needs `Default`, which long arrays lack.
        let is_unknown = !types::is_primitive(leaf)
            || is_named(types::element(leaf), "bool")
            || !is_sized && types::element(leaf) != types::peeled(leaf);
        has_codec_keys(&field.deku)
            || field.deku.needs_offset()
            || keys.is_big() != Some(false) && !is_byte
            || self.item.derives.is_deku() && is_unknown
            || !self.is_aligned()
                && types::is_primitive(leaf)
                && (!is_sized || keys.bit_order.is_some())
    }

    /// If `order` starts with fields that have deku's `bits` and together fit a word, adds that
    /// word and returns the entries after them.
    pub fn bit_fields<'o>(&mut self, mut order: &'o [Entry]) -> Option<&'o [Entry]> {
        let (mut members, mut fields, mut total, mut is_lsb) = (Vec::new(), Vec::new(), 0, None);
        while total == 0 || total % 8 != 0 {
            let [entry, rest @ ..] = order else { break };
            let Entry::One(Member {
                what: Named::Field { name, encoding: None }, width: None, ..
            }) = entry
            else {
                return None;
            };
            order = rest;
            let Some(index) = self.in_body(name) else { continue };
            let field = &self.item.fields[index];
            let OnField { common: keys, before, after, .. } = &field.deku;
            let has_bits =
                field.deku.bits.is_some() || before.bits.is_some() || after.bits.is_some();
            let has_ours = field.width.key.or(field.encoding.key).is_some() || field.end.is_some();
            if !(has_bits || total > 0) || has_ours || keys.magic.is_some() || keys.seek.is_some() {
                return None;
            }
            let (bits, lsb) = (bits(field).filter(|_| is_number(field))?, keys.is_lsb()?);
            // In any other order of bytes, a wide field's bits are not next to each other.
            let is_run = bits.width <= 8 || keys.is_big()? != lsb;
            let is_flag = !is_named(field.ty(), "bool") || bits.width == 1;
            if *is_lsb.get_or_insert(lsb) != lsb || !is_run || !is_flag || field.prefix.is_some() {
                return None;
            }
            let gap = |pad: &Pad| {
                Some((Bits { shift: 0, width: pad.literal()?, signed: false }, Role::Unused))
            };
            for (bits, role) in
                [gap(before)?, (bits, Role::Field(index, Encoding::Plain)), gap(after)?]
            {
                members.push((Bits { shift: total, ..bits }, role));
                total = total.checked_add(bits.width).filter(|total| *total <= 64)?;
            }
            fields.push(index);
        }
        let last =
            &self.item.fields[*fields.last().filter(|_| self.is_aligned() && !self.ended)?];
        let (room, big) = (total.next_multiple_of(8), !is_lsb?);
        if room != total && !self.item.is_message() {
            let message = format!(
                "a record ends on a whole byte; add `pad_bits_after = \"{}\"`",
                room - total
            );
            self.mistake(last.ident.span(), message);
        }
        members.push((Bits { shift: total, width: room - total, signed: false }, Role::Unused));
        members.retain(|(bits, _)| bits.width > 0);
        for (bits, _) in members.iter_mut().filter(|_| big) {
            bits.shift = room - bits.shift - bits.width;
        }
        self.parts.push(Part::Word(Word { bytes: room / 8, big: big && room > 8, members }));
        fields.into_iter().for_each(|index| self.assertions(index));
        Some(order)
    }
}
