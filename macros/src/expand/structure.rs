//! A message or a record: the struct, and its impls apart from the codec and the schema.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use rift_builds::Builds;
use syn::spanned::Spanned;

use super::{codec::Codec, docs, indices, number, private, schema};
use crate::{
    parse::{Field, Struct},
    resolve::Variant,
};

pub fn structure(
    item: &Struct,
    builds: Builds,
    variants: &[Variant],
    wire: &TokenStream,
) -> TokenStream {
    let syn::DeriveInput { attrs, vis, ident, .. } = &item.input;
    // A field of this name has been reported, and would clash with ours.
    let fields: Vec<_> =
        item.fields.iter().enumerate().filter(|(_, field)| field.ident != "residue").collect();
    let declared = fields.iter().map(|(index, field)| {
        let syn::Field { attrs, vis, ident, ty, .. } = &field.syntax;
        let doc = docs::field(field, Variant::builds_with(variants, *index), builds);
        quote!(#(#attrs)* #doc #vis #ident: #ty)
    });
    let idents: Vec<_> = fields.iter().map(|(_, field)| &field.ident).collect();
    let defaults = fields.iter().map(|(_, field)| default(field));
    // A stub has no schema for these indices to point into.
    let visited = if variants.is_empty() { &[][..] } else { &fields };
    let (visits, fills): (Vec<_>, Vec<_>) = visited
        .iter()
        .map(|(index, field)| {
            // All at the type, which is what an error here is about.
            let (index, mut ident, span) = (number(*index), field.ident.clone(), field.ty().span());
            ident.set_span(ident.span().located_at(span));
            (
                quote_spanned!(span=> visitor.field(#index, &self.#ident, &other.#ident)?;),
                quote_spanned!(span=> #index => filler.fill(&mut self.#ident),),
            )
        })
        .unzip();

    let Codec { unused_bytes, items, methods } = Codec::new(item, variants);
    let (layout, checks) = (schema::layout(item, builds, variants), schema::checks(item, variants));
    let doc = docs::structure(item, builds);
    let (framing, rest) = if item.is_message() {
        (quote!(#wire::__rt::Framing), message(item, variants, wire))
    } else {
        (quote!(()), quote!(#wire::__record!(#ident);))
    };
    let private = private(
        wire,
        &quote! {
            #items

            impl ::core::default::Default for #ident {
                #[inline]
                fn default() -> Self {
                    Self { #(#idents: #defaults,)* residue: ::core::default::Default::default() }
                }
            }

            impl __rt::Record for #ident {
                const LAYOUT: &'static __rt::schema::Layout = &#layout;

                #[inline]
                fn visit<__V: __rt::Visitor>(&self, other: &Self, visitor: &mut __V) -> ::core::result::Result<(), __V::Error> {
                    #(#visits)*
                    ::core::result::Result::Ok(())
                }

                fn fill<__F: __rt::Filler>(&mut self, index: usize, filler: __F) -> __F::Output {
                    match index {
                        #(#fills)*
                        _ => filler.nothing(),
                    }
                }

                #[inline]
                fn residue(&self) -> __rt::ResidueRef<'_> {
                    self.residue.view()
                }

                #[inline]
                fn residue_mut(&mut self) -> __rt::ResidueMut<'_> {
                    self.residue.view_mut()
                }

                #methods
            }

            #rest
            #checks
        },
    );
    quote! {
        #[derive(Clone)]
        #(#attrs)*
        #doc
        #vis struct #ident {
            #(#declared,)*
            #[doc(hidden)]
            pub residue: #wire::__rt::Residue<#unused_bytes, #framing>,
        }

        #private
    }
}

/// The value of a field on a build that lacks it.
pub(super) fn default(field: &Field) -> TokenStream {
    if let Some(value) = &field.default {
        quote!(#value)
    } else {
        quote_spanned!(field.ty().span()=> ::core::default::Default::default())
    }
}

/// A default of `vec![…]` as an array, which the codec can use without allocating.
pub(super) fn default_entries(field: &Field) -> Option<TokenStream> {
    let Some(syn::Expr::Macro(syn::ExprMacro { mac, .. })) = &field.default else { return None };
    let entries = &mac.tokens;
    (mac.path.is_ident("vec") && !entries.is_empty()).then(|| quote!([#entries]))
}

fn message(item: &Struct, variants: &[Variant], wire: &TokenStream) -> TokenStream {
    let (ident, schema) = (&item.input.ident, schema::message(item));
    let subjects = item.fields.iter().enumerate().filter_map(|(index, field)| {
        let carrying = variants.iter().filter(|variant| variant.header == Some(index));
        let builds: Builds = carrying.map(|variant| variant.builds).collect();
        let (pattern, ident) = (indices(builds), &field.ident);
        let or = field.or.as_ref().map(|or| quote!(.unwrap_or(self.#or)));
        (!builds.is_empty())
            .then(|| quote_spanned!(field.ty().span()=> #pattern => self.#ident #or,))
    });
    quote! {
        impl __rt::Message for #ident {
            const SCHEMA: &'static __rt::schema::Message = &#schema;

            #[inline]
            fn subject(&self, build: __rt::Build) -> __rt::NetId {
                match build.index() {
                    #(#subjects)*
                    _ => __rt::NetId::NONE,
                }
            }


        }

        #wire::__message!(#ident);
    }
}
