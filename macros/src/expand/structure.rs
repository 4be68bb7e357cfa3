//! A message or a record: the struct, and its impls.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{
    at, codec::Codec, defaults, deku, docs, foreign, head::Head, message, number, private, schema,
    serde, temps,
};
use crate::{
    parse::{Struct, types},
    resolve::{Form, Variant},
};

pub fn structure(item: &Struct, forms: &[Form], wire: &TokenStream) -> TokenStream {
    let syn::DeriveInput { attrs, vis, ident, generics, .. } = &item.input;
    let (head, derives, all) = (Head::new(item), &item.derives, forms[0].builds);
    let fields = item.kept().map(|(index, field)| {
        let syn::Field { attrs, vis, ident, ty, .. } = &field.syntax;
        let doc = docs::field(field, Form::builds_with(forms, index), all);
        quote!(#(#attrs)* #doc #vis #ident: #ty)
    });
    let (unused, bodies) = bodies(item, forms, &head, wire);
    let is_handed = Form::variants(forms).any(Variant::is_handed);
    let spill = match (item.is_message() || is_handed, derives.has("Copy")) {
        (false, _) => quote!(()),
        (_, false) => quote!(#wire::__rt::Boxed),
        (_, true) => quote!(#wire::__rt::Inline),
    };
    let residue = quote!(#wire::__rt::Residue<#unused, #spill>);

    let foreign = foreign::implement(item, forms, &head);
    let probes = (is_handed || foreign.is_some()).then(|| {
        quote!(
            use __rt::probe::{
                ByBody as _, ByDeku as _, ByOrderedWire as _, ByWire as _, Otherwise as _,
            };
        )
    });
    let record = record(item, forms, &head, foreign.is_some(), wire);
    let default = derives.supplies("Default").then(|| defaults::implement(item, forms, &head));
    let (view, message) = if item.is_message() && item.deku.stands_alone() {
        (quote!(Packet), Some(message::implement(item, &forms[0], &head)))
    } else {
        (quote!(Record), None)
    };
    let debug = derives.supplies("Debug").then(|| quote!(#wire::__debug!(#head);));
    let partial_eq = derives.supplies("PartialEq").then(|| quote!(#wire::__partial_eq!(#head);));
    let serde = serde(derives, &head, wire);
    let (derive_clone, clone) = clone(item, foreign.is_some(), &head);
    let deku = deku::traits(item, &head, wire);
    let private = private(
        wire,
        &quote! {
            const __UNUSED: usize = #unused;
            type __Residue = #residue;
            #probes
            #bodies
            #record
            #foreign
            #default
            #message
            #clone
            #wire::__value!(#head #view);
            #debug
            #partial_eq
            #serde
            #deku
        },
    );

    let (doc, bounds) = (docs::structure(item, all), &generics.where_clause);
    let skip =
        (derives.has("Serialize") || derives.has("Deserialize")).then(|| quote!(#[serde(skip)]));
    let hash = derives.has("Hash").then(|| quote!(#[allow(clippy::derived_hash_with_manual_eq)]));
    quote! {
        #derive_clone
        #hash
        #(#attrs)*
        #doc
        #vis struct #ident #generics #bounds {
            #(#fields,)*
            #[doc(hidden)]
            #skip
            pub residue: #residue,
        }

        #private
    }
}

/// The size of the residue, and each form's impls.
fn bodies(
    item: &Struct,
    forms: &[Form],
    head: &Head,
    wire: &TokenStream,
) -> (TokenStream, TokenStream) {
    let (ctx, mut unused, mut bodies) = (deku::ctx(item), temps::room(item), TokenStream::new());
    bodies.extend(temps::implement(item, head).filter(|_| !forms[0].variants.is_empty()));
    for form in forms {
        let name = schema::form_name(form);
        let is_usual = form.name.is_none() && item.deku.ctx.is_empty();
        let body = if is_usual { quote!(__rt::Body) } else { quote!(__rt::Body<#name, #ctx>) };
        let codec = Codec::new(item, (forms, form), unused, (&body, &ctx));
        let (opening, layout, methods) =
            (head.of(&body), schema::layout(item, forms, form), codec.methods);
        unused = codec.unused;
        bodies.extend(quote!(#opening { const LAYOUT: &'static __rt::Layout = #layout; #methods }));
        bodies.extend(deku::by_default_ctx(item, head, &name));
        if !item.is_message() && item.deku.stands_alone() {
            bodies.extend(quote!(#wire::__record!(#head #name);));
        }
        if head.params.is_empty() {
            let ty = &head.ty;
            bodies.extend(schema::checks(item, form, &quote!(<#ty as #body>::LAYOUT)));
        }
    }
    let unused = number(unused);
    (quote!(#unused), bodies)
}

/// The impl of `Record`, which gives access to the fields by their index.
fn record(
    item: &Struct,
    forms: &[Form],
    head: &Head,
    has_foreign: bool,
    wire: &TokenStream,
) -> TokenStream {
    let [mut shared, mut unique, mut defaults] = [const { Vec::new() }; 3];
    // A struct with mistakes has no variants. Its fields are left out here, since a field's type
    // may be the mistake, and would be reported again.
    for (place, (index, field)) in item.kept().enumerate().filter(|_| !forms[0].variants.is_empty())
    {
        let (place, ident, ty, span) = (number(place), &field.ident, field.ty(), at(field.ty()));
        let is_foreign = Form::is_foreign(forms, item, index);
        if is_foreign {
            shared.push(quote!(#place => __rt::probe::Kind::<#ty>::value(&self.#ident)?,));
            unique.push(quote!(#place => __rt::probe::Kind::<#ty>::value_mut(&mut self.#ident)?,));
        } else {
            shared.push(quote_spanned!(span=> #place => &self.#ident,));
            unique.push(quote_spanned!(span=> #place => &mut self.#ident,));
        }
        if field.default.is_some() || !Form::variants(forms).all(|it| it.sends(index)) {
            let default = defaults::of(item, forms, index);
            defaults.push(match defaults::entries(field) {
                Some(entries) => quote!(#place => self.#ident == #entries,),
                None if is_foreign => quote! {
                    #place => __rt::equal::<#ty>(&self.#ident, &(#default)),
                },
                None => quote_spanned! {span=>
                    #place => <#ty as __rt::Value>::same(&self.#ident, &(#default)),
                },
            });
        }
    }
    let foreign = has_foreign.then(|| {
        quote! {
            fn foreign(&self) -> __rt::Option<&dyn __rt::Foreign> { __rt::Some(self) }
            fn foreign_mut(&mut self) -> __rt::Option<&mut dyn __rt::Foreign> { __rt::Some(self) }
        }
    });
    let (head, ctx) = (head.of(&quote!(__rt::Record)), deku::ctx(item));
    quote! {
        #head {
            fn field(&self, index: usize) -> __rt::Option<&dyn __rt::Value> {
                __rt::Some(match index { #(#shared)* _ => return __rt::None })
            }

            fn field_mut(&mut self, index: usize) -> __rt::Option<&mut dyn __rt::Value> {
                __rt::Some(match index { #(#unique)* _ => return __rt::None })
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_default(&self, index: usize) -> bool {
                match index { #(#defaults)* _ => true }
            }

            #wire::__record_methods!(#ctx);
            #foreign
        }
    }
}

/// Either the derive of `Clone` or an impl of it. deku does not need its types to be `Clone`, so a
/// struct with such a field gets an impl that applies only if they all are.
fn clone(
    item: &Struct,
    has_foreign: bool,
    head: &Head,
) -> (Option<TokenStream>, Option<TokenStream>) {
    if !item.derives.supplies("Clone") {
        return (None, None);
    } else if !has_foreign || item.derives.has("Clone") {
        return (Some(quote!(#[derive(Clone)])), None);
    }
    let fields = || item.kept().map(|(_, field)| field);
    let types =
        fields().filter(|it| !schema::is_recursive(item, it) && !types::is_primitive(it.ty()));
    let types = types.map(crate::parse::Field::ty);
    let idents: Vec<_> = fields().map(|it| &it.ident).collect();
    let Head { params, ty, bounds } = head;
    let clone = quote! {
        impl<#params> ::core::clone::Clone for #ty
        where #bounds #(for<'__a> #types: ::core::clone::Clone,)*
        {
            fn clone(&self) -> Self {
                Self {
                    #(#idents: ::core::clone::Clone::clone(&self.#idents),)*
                    residue: self.residue.clone(),
                }
            }
        }
    };
    (None, Some(clone))
}
