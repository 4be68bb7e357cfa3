//! deku's `temp` fields, which are sent but are not fields of the struct. If an integer arrives
//! with another value than its `temp_value` gives, the difference is kept as junk, so that the
//! packet is still written back exactly.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    deku,
    head::Head,
    number,
    scope::{Scope, local},
};
use crate::parse::Struct;

/// How many bytes they take at the start of the residue's `unused`.
pub fn room(item: &Struct) -> usize {
    Struct::TEMP_ROOM * item.temps().count()
}

/// Wraps `value`, a struct that has just been read, in the code that keeps the junk of its `temp`s.
pub fn kept(item: &Struct, value: TokenStream) -> TokenStream {
    let sent = item.temps().map(|(index, _)| local(index));
    if room(item) == 0 {
        return value;
    }
    quote!({ let mut value = #value; value.__keep_temps(__ctx, build, [#(#sent as u64),*]); value })
}

/// The method that [`kept`] calls. It has to be a method, because a `temp_value` may use `self`.
pub fn implement(item: &Struct, Head { params, ty, bounds }: &Head) -> Option<TokenStream> {
    let scope = Scope { has_ctx: true, ..Scope::new(item, quote!(())) };
    let keeps = item.temps().enumerate().map(|(nth, (index, at))| {
        let (due, at) = (scope.field(index), number(at));
        quote! {
            let due = *#due as u64;
            __rt::keep_stated(&mut self.residue.unused, #at, 8, __sent[#nth], due);
        }
    });
    let (ctx, count) = (deku::ctx(item), item.temps().count());
    (count > 0).then(|| {
        quote! {
            impl<#params> #ty where #bounds {
                fn __keep_temps(&mut self, __ctx: #ctx, build: __rt::Build, __sent: [u64; #count]) {
                    #(#keeps)*
                }
            }
        }
    })
}
