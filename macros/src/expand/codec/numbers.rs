//! The numbers that are worked out from a field. Each is read out of the local `word`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Statements, local_for};
use crate::{
    expand::{at, number, schema},
    parse::Derived,
    resolve::{Bits, Bound, Presence, Role},
};

impl Statements<'_> {
    pub(super) fn states_size(&self, index: usize) -> bool {
        self.variant.roles().any(|role| *role == Role::Stated(Derived::Size, index))
    }

    /// Whether the size of the field is filled in after it is written, and not found beforehand.
    pub(super) fn has_hole(&self, index: usize) -> bool {
        let is_size = |role: &Role| *role == Role::Derived(Derived::Size, index);
        !self.variant.is_handed() && self.variant.roles().any(is_size)
    }

    /// The field's number of entries or of bytes, in the write.
    fn length(&self, how: Derived, index: usize) -> TokenStream {
        if how == Derived::Size {
            return self.measure(index);
        }
        let value = self.value(index);
        let len = quote_spanned!(at(self.item.fields[index].ty())=> __rt::Counted::counted(#value));
        match self.variant.slot(index).map(|slot| slot.bound) {
            // The entries that do not fit are reported where the table is written.
            Some(Bound::Table(places)) => quote!(#len.min(#places)),
            _ => len,
        }
    }

    /// A length may arrive for an optional field that turns out to be absent. This keeps that
    /// length, `sent`, as junk, and returns the local that has it in the write. `None` if the field
    /// cannot be absent.
    fn length_of_absent(
        &mut self,
        index: usize,
        sent: &TokenStream,
        len: usize,
    ) -> Option<TokenStream> {
        let presence = self.variant.slot(index)?.presence;
        if matches!(presence, Presence::Always | Presence::Required)
            || !self.item.fields[index].is_option()
        {
            return None;
        }
        let (kept, len, local, value) =
            (self.keep(2 * len), number(len), self.place(index), self.value(index));
        self.closing.push(quote! {
            if #local.is_none() {
                __rt::keep_stated(&mut unused, #kept, #len, #sent as u64, 0); }
        });
        let stray = local_for(index, "stray");
        self.write.push(quote! {
            let #stray = if (#value).is_none() { __rt::stated(unused, #kept, #len, 0) } else { 0 };
        });
        Some(quote!(#stray))
    }

    /// Reads a derived number at `position` in a word of `len` bytes. Returns the expressions that
    /// the write ORs into that word.
    pub(super) fn derived(
        &mut self,
        how: Derived,
        index: usize,
        (position, len): (Bits, usize),
        hole: &TokenStream,
    ) -> Vec<TokenStream> {
        let (field, bits, shift) =
            (&self.item.fields[index], schema::bits(position), number(position.shift));
        let (name, value, count) = (field.name(), self.value(index), local_for(index, "count"));
        match how {
            Derived::Has | Derived::Lacks => {
                let (flag, means) = (local_for(index, "has"), how == Derived::Has);
                self.read.push(quote!(let #flag = (#bits.of(word) != 0) == #means;));
                vec![quote!(u64::from((#value).is_some() == #means) << #shift)]
            }
            Derived::Tag => {
                self.read.push(quote!(let #count = #bits.of(word);));
                vec![quote_spanned!(at(field.ty())=> __rt::pack_tag(#bits, #name, #value, out))]
            }
            Derived::Taken => {
                self.read.push(quote!(let #count = __rt::length(word, #bits);));
                vec![self.stated(how, index, position)]
            }
            Derived::Len | Derived::Size => {
                self.read.push(quote!(let #count = __rt::length(word, #bits);));
                let mask = crate::expand::hex(u64::MAX >> (64 - position.width));
                let absent = self.length_of_absent(index, &quote!(#count), len);
                let mut members = Vec::from_iter(absent.map(|it| quote!((#it & #mask) << #shift)));
                if self.has_hole(index) {
                    let local = local_for(index, "hole");
                    self.write.push(quote!(let #local = #hole;));
                } else {
                    let length = self.length(how, index);
                    members.push(quote!(__rt::pack_length(#bits, #name, #length, out)));
                }
                members
            }
        }
    }

    /// Reads a stated length, which reading does not depend on, and keeps it as junk if it is
    /// wrong. Returns the expression to write for it.
    pub(super) fn stated(&mut self, how: Derived, index: usize, position: Bits) -> TokenStream {
        let len = position.width / 8;
        let (kept, len, sent) = (self.keep(2 * len), number(len), local_for(self.unused, "sent"));
        let (name, local, size) =
            (self.item.fields[index].name(), self.place(index), local_for(index, "size"));
        let due = if how == Derived::Size {
            quote!(#size)
        } else {
            quote!(__rt::Counted::counted(&#local))
        };
        self.read.push(quote!(let #sent = word;));
        self.closing.push(quote!(__rt::keep_stated(&mut unused, #kept, #len, #sent, #due as u64);));
        let length = self.length(how, index);
        quote!(__rt::restate(unused, #kept, #len, #name, #length, out))
    }

    pub(super) fn varint(&mut self, how: Derived, index: usize) {
        let name = format!("{}({})", how.name(), self.item.fields[index].name());
        let (count, input, sink) = (local_for(index, "count"), self.input(&name), self.sink(&name));
        self.read.push(quote! {
            let #count = __rt::length(__rt::read_varint(#input, #name)?, __rt::Bits::new(0, 64,
                false));
        });
        let absent = self.length_of_absent(index, &quote!(#count), 8).into_iter();
        let length = self.length(how, index);
        self.write
            .push(quote!(let len = #length as u64 #(| #absent)*; __rt::write_varint(len, #sink);));
    }
}
