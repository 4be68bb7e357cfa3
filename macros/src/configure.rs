//! `#[cfg]` and `#[cfg_attr]` on fields and variants.
//!
//! An attribute macro is given these unevaluated. So it writes the item out twice, as it is with
//! one condition true and with it false, and is called again on the one that the compiler keeps.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Attribute, Data, DeriveInput, Fields, Ident, Meta, Token, parse_quote, punctuated::Punctuated,
};

/// The attribute that names a field which has been configured out, and which `fields(...)` may
/// list.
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

/// Settles `chosen` in `attrs`, and says whether what they are on stays.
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

/// The two forms of `item`, if anything in it has a condition.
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
