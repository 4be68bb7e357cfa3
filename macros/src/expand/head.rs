//! What comes before the brace of each impl for a struct.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::GenericParam;

use crate::parse::Struct;

pub struct Head {
    pub params: TokenStream,
    pub ty: TokenStream,
    /// The user's `where` clause, and what we need of each type parameter.
    pub bounds: TokenStream,
}

impl Head {
    pub fn new(item: &Struct) -> Self {
        let (ident, generics) = (&item.input.ident, &item.input.generics);
        let params = generics.params.iter().cloned().map(|mut param| {
            match &mut param {
                GenericParam::Type(it) => (it.eq_token, it.default) = (None, None),
                GenericParam::Const(it) => (it.eq_token, it.default) = (None, None),
                GenericParam::Lifetime(_) => {}
            }
            param
        });
        let needs = if item.derives.is_deku() {
            quote!(::core::fmt::Debug + ::core::default::Default)
        } else {
            quote!(__rt::Wire + __rt::Value)
        };
        let own = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        let types = generics.type_params().map(|param| &param.ident);
        let arguments = generics.split_for_impl().1;
        Self {
            params: quote!(#(#params),*),
            ty: quote!(#ident #arguments),
            bounds: quote!(#(#own,)* #(#types: #needs + ::core::cmp::PartialEq + 'static,)*),
        }
    }

    /// `impl Trait for Struct`
    pub fn of(&self, name: &TokenStream) -> TokenStream {
        let Self { params, ty, bounds } = self;
        let params = (!params.is_empty()).then(|| quote!(<#params>));
        let bounds = (!bounds.is_empty()).then(|| quote!(where #bounds));
        quote!(impl #params #name for #ty #bounds)
    }
}

/// `[params] Type [bounds]`, which is how the `macro_rules!` macros of `rift-wire` take it.
impl ToTokens for Head {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { params, ty, bounds } = self;
        tokens.extend(quote!([#params] #ty [#bounds]));
    }
}
