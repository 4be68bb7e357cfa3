//! A run of fixed-width parts.

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::{Statements, local_for};
use crate::{
    expand::{at, hex, number, schema},
    resolve::{Part, Role, Slot, Word},
};

impl Statements<'_> {
    /// Reads and writes `run` as one block. `place` is the index of its first part in the variant.
    pub(super) fn block(&mut self, place: usize, run: &[Part]) {
        let (len, place) = (number(run.iter().filter_map(Part::width).sum()), number(place));
        let needs_mark = |part: &Part| match part {
            Part::Field(slot) => self.is_marked(slot.field),
            Part::Word(word) => word
                .members
                .iter()
                .any(|it| matches!(it.1, Role::Field(of, _) if self.is_marked(of))),
            _ => matches!(part, Part::Magic(_)),
        };
        if run.iter().any(needs_mark) {
            let peek = self.peek();
            self.read.push(quote!(let mark = #peek.rest();));
        }
        self.read.push(if self.reads_by_deku {
            quote!(let block = &from.block::<#len>(layout, #place)?;)
        } else {
            quote!(let __rt::Some(block) = input.block(#len, layout, #place) else { return __rt::Err(__rt::Refused) };)
        });
        self.write.push(quote!(let block = &mut [0; #len];));

        let mut offset = 0;
        for part in run {
            let (start, width) = (number(offset), number(part.width().unwrap_or(0)));
            match part {
                Part::Word(word) => self.word(&start, word),
                Part::Field(slot) => self.fixed(&start, &width, slot),
                Part::Magic(magic) => {
                    let (magic, peek) = (Literal::byte_string(magic), self.peek());
                    self.read.push(quote!(if !block[#start..].starts_with(#magic) {
                        return #peek.reject(&mark[#start..], "magic", __rt::Fault::Magic(#magic));
                    }));
                    self.write.push(quote!(__rt::copy(block, #start, #magic, 0, #width);));
                }
                _ => {
                    let kept = self.keep(part.width().unwrap_or(0));
                    self.read.push(quote!(__rt::copy(&mut unused, #kept, block, #start, #width);));
                    self.write.push(quote!(__rt::copy(block, #start, unused, #kept, #width);));
                }
            }
            offset += part.width().unwrap_or(0);
        }
        let sink = if self.variant.is_handed() { quote!(to.bytes()) } else { quote!(bytes) };
        self.write.push(quote!(#sink.extend_from_slice(block);));
    }

    /// Reserves `len` bytes of the residue's `unused`, and returns their offset.
    pub(super) fn keep(&mut self, len: usize) -> Literal {
        self.unused += len;
        number(self.unused - len)
    }

    fn mark(&mut self, index: usize, start: &Literal) {
        if self.is_marked(index) {
            let mark = local_for(index, "at");
            self.read.push(quote!(let #mark = &mark[#start..];));
        }
    }

    fn fixed(&mut self, start: &Literal, width: &Literal, slot: &Slot) {
        let (field, encoding) = (&self.item.fields[slot.field], schema::encoding(&slot.encoding));
        let (name, value, span) = (field.name(), self.value(slot.field), at(field.ty()));
        self.mark(slot.field, start);
        self.assign(
            slot.field,
            &quote_spanned!(span=> __rt::get::<#width, #encoding, _>(block, #start, build)),
        );
        self.write.push(
            quote_spanned!(span=> __rt::put::<#encoding, _>(block, #start, #name, #value, out);),
        );
        if self.states_size(slot.field) {
            let size = local_for(slot.field, "size");
            self.read.push(quote!(let #size = #width;));
        }
    }

    fn word(&mut self, start: &Literal, word: &Word) {
        let (len, big) = (number(word.bytes), word.big);
        self.read.push(quote!(let word = __rt::word(block, #start, #len, #big);));
        let (mut members, mut mask, mut constant) = (Vec::<TokenStream>::new(), 0, 0);
        for (position, role) in &word.members {
            let bits = schema::bits(*position);
            let hole = quote!(len: #len, big: #big, bits: #bits);
            match *role {
                Role::Field(index, ref encoding) => {
                    let (field, encoding) = (&self.item.fields[index], schema::encoding(encoding));
                    let (name, value, span) = (field.name(), self.value(index), at(field.ty()));
                    self.mark(index, start);
                    self.assign(
                        index,
                        &quote_spanned!(span=> __rt::unpack::<#encoding, _>(word, #bits, build)),
                    );
                    members.push(quote_spanned! {span=>
                        __rt::pack::<#encoding, _>(#bits, #name, #value, out)
                    });
                }
                Role::Derived(how, index) => {
                    let hole = quote!(__rt::Hole { at: bytes.len() + #start, #hole });
                    members.extend(self.derived(how, index, (*position, word.bytes), &hole));
                }
                Role::Stated(how, index) => members.push(self.stated(how, index, *position)),
                Role::Span => {
                    self.read.push(quote! {
                        let after = __rt::span(input, start, __rt::length(word, #bits))?;
                        let start = &start[..start.len() - after.len()];
                    });
                    self.write.push(quote!(let span = __rt::Hole { at: start, #hole };));
                }
                Role::Constant(_) | Role::Unused => {
                    mask |= u64::MAX >> (64 - position.width) << position.shift;
                    if let Role::Constant(value) = *role {
                        constant |= value << position.shift;
                    }
                }
            }
        }
        if mask != 0 {
            let (kept, mask) = (self.keep(word.bytes), hex(mask));
            let flip = (constant != 0).then(|| hex(constant)).map(|it| quote!(^ #it));
            self.read.push(quote! {
                __rt::set_word(&mut unused, #kept, #len, false, word & #mask #flip);
            });
            members.push(quote!(__rt::word(unused, #kept, #len, false) & #mask #flip));
        }
        if !members.is_empty() {
            self.write.push(quote!(__rt::set_word(block, #start, #len, #big, #(#members)|*);));
        }
    }
}
