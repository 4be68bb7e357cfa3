//! `#[cfg]` and `#[cfg_attr]` on fields and variants.
//!
//! An attribute macro gets these before the compiler has evaluated them. So we pick one condition,
//! and write the item out twice under `#[cfg]`: as it is when the condition holds, and as it is
//! when not. The compiler keeps one and calls the macro on it again, until no condition is left.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Attribute, Data, DeriveInput, Fields, Ident, Meta, Token, parse_quote, punctuated::Punctuated,
};

/// An attribute that we put on the struct to name a field that `#[cfg]` has removed, so that
/// `fields(...)` may still list it.
pub const REMOVED: &str = "__layout_removed";

/// The condition of `attr` and, for a `cfg_attr`, the attributes that depend on it.
fn condition(attr: &Attribute) -> Option<(TokenStream, Option<Vec<Meta>>)> {
    let tokens = &attr.meta.require_list().ok()?.tokens;
    if attr.path().is_ident("cfg") {
        return Some((tokens.clone(), None));
    }
    let metas = attr.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    let mut metas = metas.ok().filter(|_| attr.path().is_ident("cfg_attr"))?.into_iter();
    let condition = metas.next()?;
    Some((quote!(#condition), Some(metas.collect())))
}

/// Rewrites `attrs` given whether the condition `chosen` holds. Returns whether the field or
/// variant that has them stays.
fn settle(attrs: &mut Vec<Attribute>, chosen: &str, holds: bool) -> bool {
    let mut stays = true;
    for attr in std::mem::take(attrs) {
        match condition(&attr).filter(|(own, _)| own.to_string() == chosen) {
            None => attrs.push(attr),
            Some((_, None)) => stays &= holds,
            Some((_, Some(metas))) if holds => {
                attrs.extend(metas.iter().map(|meta| parse_quote!(#[#meta])));
            }
            Some(_) => {}
        }
    }
    stays
}

fn settled(mut input: DeriveInput, chosen: &str, holds: bool) -> DeriveInput {
    match &mut input.data {
        Data::Struct(syn::DataStruct { fields: Fields::Named(fields), .. }) => {
            let marker = Ident::new(REMOVED, proc_macro2::Span::call_site());
            for mut field in std::mem::take(&mut fields.named) {
                if settle(&mut field.attrs, chosen, holds) {
                    fields.named.push(field);
                } else {
                    let ident = field.ident;
                    input.attrs.push(parse_quote!(#[#marker(#ident)]));
                }
            }
        }
        Data::Enum(data) => {
            for mut variant in std::mem::take(&mut data.variants) {
                if settle(&mut variant.attrs, chosen, holds) {
                    data.variants.push(variant);
                }
            }
        }
        _ => {}
    }
    input
}

/// The two copies of `item`, if any of its fields or variants has a condition.
pub fn fork(args: &TokenStream, item: &TokenStream, wire: &TokenStream) -> Option<TokenStream> {
    let input: DeriveInput = syn::parse2(item.clone()).ok()?;
    let (chosen, _) = match &input.data {
        Data::Struct(syn::DataStruct { fields: Fields::Named(fields), .. }) => {
            fields.named.iter().flat_map(|field| &field.attrs).find_map(condition)?
        }
        Data::Enum(data) => data.variants.iter().flat_map(|it| &it.attrs).find_map(condition)?,
        _ => return None,
    };
    let [with, without] = [true, false].map(|it| settled(input.clone(), &chosen.to_string(), it));
    Some(quote! {
        #[cfg(#chosen)] #[#wire::layout(#args)] #with
        #[cfg(not(#chosen))] #[#wire::layout(#args)] #without
    })
}
