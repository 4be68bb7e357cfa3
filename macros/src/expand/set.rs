//! A set of messages.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::{number, private};
use crate::parse::Set;

pub fn set(item: &Set, wire: &TokenStream) -> TokenStream {
    let syn::DeriveInput { attrs, vis, ident, .. } = &item.input;
    let variants = item.members.iter().map(|member| {
        let has_doc = member.variant.attrs.iter().any(|attr| attr.path().is_ident("doc"));
        let doc = format!(" See [`{}`].", member.ty.to_token_stream().to_string().replace(' ', ""));
        let (doc, variant) = ((!has_doc).then(|| quote!(#[doc = #doc])), &member.variant);
        quote!(#doc #variant)
    });
    let members = item.members.iter().enumerate().map(|(place, member)| {
        let (place, ident, ty) = (number(place), &member.variant.ident, &member.ty);
        quote!(#place => #ident(#ty),)
    });
    let catalogs = item.members.iter().map(|member| {
        let ty = &member.ty;
        quote!(<#ty as __rt::Packet>::CATALOG)
    });
    // A clash of commands is found while this is evaluated, and reported at the set's name.
    let members_list = quote!(&[#(#catalogs,)* __rt::Catalog::Unknown]);
    let dispatch = quote_spanned!(ident.span()=> __rt::Dispatch::new(__MEMBERS));
    let private = private(
        wire,
        &quote! {
            const __MEMBERS: &[__rt::Catalog] = #members_list;

            #[allow(long_running_const_eval)]
            static __DISPATCH: __rt::Dispatch = #dispatch;

            #wire::__set!(#ident, __DISPATCH, #(#members)*);
        },
    );
    quote! {
        #[derive(Clone, PartialEq)]
        #[allow(clippy::large_enum_variant)]
        // A plain tag is quicker to match on than one hidden in a member's spare values.
        #[repr(u16)]
        #(#attrs)*
        #vis enum #ident {
            #(#variants,)*
            /// A message whose command has no layout in this set.
            Unknown(#wire::Unknown),
        }

        #private
    }
}
