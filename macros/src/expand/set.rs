//! A set of messages.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};

use super::{at, deku, head::Head, number, private, serde};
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
    let krate = quote!(::core::env!("CARGO_CRATE_NAME"));
    // A clash of commands is reported at the set's name.
    let check = quote_spanned!(at(ident)=> const _: () = __rt::check_set(__MEMBERS, #krate););
    let (idents, types): (Vec<_>, Vec<_>) =
        item.members.iter().map(|it| (&it.variant.ident, &it.ty)).unzip();
    let head = Head { params: quote!(), ty: quote!(#ident), bounds: quote!() };
    let by_build = deku::by_build(&head, true, false, wire);
    let serde = serde(&item.derives, &head, wire);
    let private = private(
        wire,
        &quote! {
            const __MEMBERS: &[__rt::Catalog] = &[#(#catalogs,)* __rt::Catalog::Unknown];
            #check
            static __SET: __rt::Set = __rt::Set::new(__MEMBERS, #krate, || &__INDEX);
            static __INDEX: __rt::Index = __rt::Index::new(&__SET);

            // A member with deku's derives need not be `Clone`.
            impl ::core::clone::Clone for #ident where #(for<'a> #types: ::core::clone::Clone,)* {
                fn clone(&self) -> Self {
                    match self {
                        #(Self::#idents(it) => Self::#idents(::core::clone::Clone::clone(it)),)*
                        Self::Unknown(it) => Self::Unknown(it.clone()),
                    }
                }
            }

            #wire::__set!(#ident, __SET, __INDEX, #(#members)*);
            #by_build
            #serde
        },
    );
    let hash =
        item.derives.has("Hash").then(|| quote!(#[allow(clippy::derived_hash_with_manual_eq)]));
    quote! {
        #hash
        #[allow(clippy::large_enum_variant)]
        // A tag of its own is quicker to match on than one that the compiler hides in a member's
        // niche. A narrower tag would leave padding, and the optimiser would then copy the member
        // twice.
        #[repr(usize)]
        #(#attrs)*
        #vis enum #ident {
            #(#variants,)*
            /// A message whose command has no layout in this set.
            Unknown(#wire::Unknown),
        }

        #private
    }
}
