//! deku's `temp` fields, which are sent and not kept. Where an integer arrives other than its
//! `temp_value` would make it, the difference is junk, and so the packet still comes back exactly.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{
    deku,
    head::Head,
    number,
    scope::{Scope, local},
};
use crate::parse::{Struct, types};

/// The bytes of the residue that each takes, from its start.
const ROOM: usize = 16;

fn indices(item: &Struct) -> impl Iterator<Item = usize> {
    let fields = item.fields.iter().enumerate();
    fields
        .filter(|(_, it)| {
            it.deku.temp && it.deku.temp_value.is_some() && types::int(it.ty()).is_some()
        })
        .map(|(index, _)| index)
}

/// How much of the residue they take.
pub fn room(item: &Struct) -> usize {
    ROOM * indices(item).count()
}

/// Where the junk of the field at `index` is, if it can have any.
pub fn place(item: &Struct, index: usize) -> Option<Literal> {
    indices(item).position(|own| own == index).map(|place| number(ROOM * place))
}

/// `value`, a struct that has just been read, with the junk of its `temp`s.
pub fn kept(item: &Struct, value: TokenStream) -> TokenStream {
    let sent = indices(item).map(local);
    if room(item) == 0 {
        return value;
    }
    quote!({ let mut value = #value; value.__keep_temps(__ctx, build, [#(#sent as u64),*]); value })
}

/// The method that [`kept`] calls. It is one because `temp_value` speaks of `self`.
pub fn implement(item: &Struct, Head { params, ty, bounds }: &Head) -> Option<TokenStream> {
    let scope = Scope { item, locals: None, has_ctx: true, fail: quote!(()) };
    let keeps = indices(item).enumerate().map(|(nth, index)| {
        let (due, at) = (scope.field(index), place(item, index));
        quote! {
            let due = *#due as u64;
            __rt::keep_stated(&mut self.residue.unused, #at, 8, __sent[#nth], due);
        }
    });
    let (ctx, count) = (deku::ctx(item), indices(item).count());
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
