//! An enumeration or a union.

use heck::ToSnakeCase;
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use rift_builds::Builds;
use syn::Type;

use super::{at, builds, by_build, docs, number, private, serde, table};
use crate::parse::{Arm, Choice};

/// With more numbers than this, an enum finds its arms in a table and not by comparing.
const MOST_COMPARED: usize = 4;
/// With more arms than this, the optimiser gains nothing by seeing them.
const MOST_INLINE: usize = 16;

pub fn choice(item: &Choice, wire: &TokenStream) -> TokenStream {
    let syn::DeriveInput { attrs, vis, ident, .. } = &item.input;
    let variants = item.variants.iter().map(|syn::Variant { attrs, ident, fields, .. }| {
        let doc = item.arms.iter().find(|arm| arm.ident == *ident).map(docs::arm);
        quote!(#(#attrs)* #doc #ident #fields)
    });
    let is_union = item.arms.iter().any(|arm| arm.payload.is_some());
    let derives = ["Clone", "Debug", "PartialEq", "Copy", "Eq", "Hash"].into_iter();
    let derives = derives.take(if is_union { 3 } else { 6 }).filter(|it| item.derives.supplies(it));
    let derives = derives.map(|name| format_ident!("{name}"));

    let (head, int) = (quote!([] #ident []), unnamed_type(item));
    let (schema, on_the_wire) = if is_union {
        let union = union(item);
        (
            quote!(__rt::arms_of(<Self as __rt::Union>::SHAPE)),
            quote!(#union #wire::__value!(#head Choice);),
        )
    } else {
        (schema(item), quote!(#wire::__enumeration!(#ident, #int);))
    };
    let (arms, default) = (arms(item, &schema), number(item.default));
    let default = item.derives.supplies("Default").then(|| {
        quote! {
            impl ::core::default::Default for #ident {
                #[inline]
                fn default() -> Self {
                    __rt::Arms::at(#default, 0)
                }
            }
        }
    });
    let serde = serde(&item.derives, &head, wire);
    let private = private(wire, &quote!(#arms #on_the_wire #default #serde));
    quote! {
        #[derive(#(#derives),*)]
        #(#attrs)*
        #vis enum #ident { #(#variants,)* }

        #private
    }
}

fn unnamed_type(item: &Choice) -> TokenStream {
    item.other.as_ref().map_or(quote!(u64), |(_, ty, _)| quote!(#ty))
}

fn json_name(arm: &Arm) -> String {
    arm.ident.to_string().to_snake_case()
}

fn encoding(arm: &Arm) -> TokenStream {
    match &arm.encoding {
        Some(Type::Infer(_)) => quote!(__As),
        Some(encoding) => quote!(#encoding),
        None => quote!(__rt::Plain),
    }
}

/// Each arm that holds a value, with the value's type.
fn holders(item: &Choice) -> impl Iterator<Item = (&Arm, &Type)> {
    item.arms.iter().filter_map(|arm| Some((arm, arm.payload.as_ref()?)))
}

fn schema(item: &Choice) -> TokenStream {
    let arms = item.arms.iter().map(|arm| {
        let (name, encoding) = (json_name(arm), encoding(arm));
        let values = arm.values.iter().map(|(own, value, _)| {
            let (builds, value) = (builds(*own), Literal::i128_unsuffixed(*value));
            quote!((#builds, #value))
        });
        let payload = arm.payload.as_ref();
        let payload = payload.map_or(
            quote!(None),
            |ty| quote_spanned!(at(ty)=> Some(<#ty as __rt::Wire<#encoding>>::SHAPE)),
        );
        quote!(__rt::Arm { name: #name, values: &[#(#values),*], payload: __rt::#payload })
    });
    let (name, int) = (item.input.ident.to_string(), unnamed_type(item));
    let is_generic = item.arms.iter().any(|arm| matches!(arm.encoding, Some(Type::Infer(_))));
    let arms = table(&quote!(__rt::Arm), arms, is_generic || item.arms.len() <= MOST_INLINE);
    quote! {
        &__rt::Choice { name: #name, arms: #arms,
            unnamed: &<#int as __rt::Number>::MEANING }
    }
}

/// The tables from a build and a number to an arm, if the enum is large and its numbers are small.
fn places(item: &Choice) -> Option<TokenStream> {
    let numbers = || item.arms.iter().flat_map(|arm| &arm.values);
    let unnamed = u8::try_from(item.arms.len()).ok()?;
    if numbers().count() <= MOST_COMPARED || numbers().any(|it| !(0..1024).contains(&it.1)) {
        return None;
    }
    let mut rows: Vec<(Builds, Vec<u8>)> = Vec::new();
    for build in Builds::ALL.iter() {
        let mut row = Vec::new();
        for (arm, place) in item.arms.iter().zip(0..unnamed) {
            let value = arm.values.iter().find(|it| it.0.contains(build));
            if let Some(value) = value.and_then(|it| usize::try_from(it.1).ok()) {
                row.resize(row.len().max(value + 1), unnamed);
                row[value] = place;
            }
        }
        match rows.iter_mut().find(|(_, own)| *own == row) {
            Some((builds, _)) => *builds = builds.union(Builds::only(build)),
            None => rows.push((Builds::only(build), row)),
        }
    }
    let row_of = by_build([0], rows.iter().zip(0..).map(|(row, place)| (row.0, [place])));
    let rows = rows.iter().map(|(_, row)| Literal::byte_string(row));
    Some(quote! {
        const PLACES: __rt::Option<__rt::PlaceTable> = __rt::Some((#row_of, &[#(#rows),*]));
    })
}

fn arms(item: &Choice, schema: &TokenStream) -> TokenStream {
    let (ident, tables, count) = (&item.input.ident, places(item), number(item.arms.len()));
    let idents: Vec<_> = item.arms.iter().map(|arm| &arm.ident).collect();
    let places: Vec<_> = (0..idents.len()).map(number).collect();
    let blanks =
        item.arms.iter().map(|it| it.payload.as_ref().map(|_| quote!((__rt::Default::default()))));
    let other = item.other.iter().map(|(ident, ..)| ident);
    let unnamed = item.other.as_ref().map(|(ident, ty, _)| quote!(Self::#ident(unnamed as #ty)));
    let unnamed = unnamed.unwrap_or(quote!(::core::unreachable!()));
    let holders: Vec<_> = holders(item).map(|(arm, _)| &arm.ident).collect();
    let held = (!holders.is_empty()).then(|| {
        quote! {
            fn held(&self) -> __rt::Option<&dyn __rt::Value> {
                __rt::Some(match self { #(Self::#holders(it) => it,)* _ => return __rt::None })
            }

            fn held_mut(&mut self) -> __rt::Option<&mut dyn __rt::Value> {
                __rt::Some(match self { #(Self::#holders(it) => it,)* _ => return __rt::None })
            }
        }
    });
    quote! {
        impl __rt::Arms for #ident {
            const SCHEMA: &'static __rt::Choice = #schema;
            #tables

            #[inline]
            fn place(&self) -> usize {
                match *self { #(Self::#idents { .. } => #places,)* _ => #count }
            }

            #[inline]
            fn unnamed(&self) -> i128 {
                match *self { #(Self::#other(unnamed) => unnamed.into(),)* _ => 0 }
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn at(place: usize, unnamed: i128) -> Self {
                match place { #(#places => Self::#idents #blanks,)* _ => #unnamed }
            }

            #held
        }
    }
}

fn union(item: &Choice) -> TokenStream {
    let (ident, schema) = (&item.input.ident, schema(item));
    let is_passed_on = |arm: &Arm| matches!(arm.encoding, Some(Type::Infer(_)));
    let passed_on: Vec<_> = holders(item).filter(|it| is_passed_on(it.0)).map(|it| it.1).collect();
    let head = if passed_on.is_empty() {
        quote!(impl __rt::Union for #ident)
    } else {
        quote!(impl<__As> __rt::Union<__As> for #ident where #(#passed_on: __rt::Wire<__As>,)*)
    };
    let (reads, writes): (Vec<_>, Vec<_>) = holders(item)
        .map(|(arm @ Arm { ident, .. }, ty)| {
            let (name, encoding) = (json_name(arm), encoding(arm));
            (
                quote_spanned! {at(ty)=>
                    Self::#ident(it) => __rt::read_over::<#encoding, #ty>(input, #name, it),
                },
                quote_spanned! {at(ty)=>
                    Self::#ident(it) => __rt::write::<#encoding, #ty>(#name, it, bytes, out),
                },
            )
        })
        .unzip();
    let checks = holders(item).map(|(arm, ty)| {
        let encoding = if is_passed_on(arm) { quote!(__rt::Plain) } else { encoding(arm) };
        let (builds, name) = (builds(arm.builds()), arm.ident.to_string());
        quote_spanned! {at(ty)=>
            const _: () = __rt::check_payload(<#ty as __rt::Wire<#encoding>>::SHAPE, #builds,
                #name);
        }
    });
    quote! {
        #head {
            const SHAPE: &'static __rt::Shape = &__rt::Shape::Union(#schema);

            #[inline]
            fn decode_arm(&mut self, input: &mut __rt::Input<'_>) -> __rt::Read<()> {
                match self { #(#reads)* _ => __rt::Ok(()) }
            }

            #[inline]
            fn encode_arm(&self, bytes: &mut __rt::Buffer, out: __rt::Out<'_>) {
                match self { #(#writes)* _ => {} }
            }
        }

        #(#checks)*
    }
}
