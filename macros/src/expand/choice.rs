//! An enumeration or a union.

use heck::ToSnakeCase;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use super::{
    builds, docs, indices, number, private, read_signature, schema::assertion, write_signature,
};
use crate::parse::{Arm, Choice};

pub fn choice(item: &Choice, wire: &TokenStream) -> TokenStream {
    let syn::DeriveInput { attrs, vis, ident, .. } = &item.input;
    let variants = item.variants.iter().map(|syn::Variant { attrs, ident, fields, .. }| {
        let doc = item.arms.iter().find(|arm| arm.ident == *ident).map(docs::arm);
        quote!(#(#attrs)* #doc #ident #fields)
    });
    let is_union = item.arms.iter().any(|arm| arm.payload.is_some());
    let extra_derives = (!is_union).then(|| quote!(Copy, Eq, Hash));
    let on_the_wire = if is_union { union(item) } else { enumeration(item, wire) };
    let (reflection, default) = (reflection(item), number(item.default));
    let default = if item.arms.is_empty() { quote!(Err(0)) } else { quote!(Ok(#default)) };
    let private = private(
        wire,
        &quote! {
            impl ::core::default::Default for #ident {
                #[inline]
                fn default() -> Self {
                    __rt::Choice::from_arm(::core::result::Result::#default)
                }
            }

            #reflection
            #on_the_wire
            #wire::__choice!(#ident);
        },
    );
    quote! {
        #[derive(Clone, Debug, PartialEq, #extra_derives)]
        #(#attrs)*
        #vis enum #ident { #(#variants,)* }

        #private
    }
}

/// The integer type of unnamed values.
fn unnamed_type(item: &Choice) -> TokenStream {
    item.other.as_ref().map_or(quote!(u64), |(_, ty, _)| quote!(#ty))
}

/// The value for the unnamed number `value`.
fn unnamed(item: &Choice) -> TokenStream {
    item.other
        .as_ref()
        .map_or(quote!(::core::unreachable!()), |(ident, ty, _)| quote!(Self::#ident(value as #ty)))
}

fn json_name(arm: &Arm) -> String {
    arm.ident.to_string().to_snake_case()
}

fn payload_encoding(arm: &Arm) -> TokenStream {
    arm.encoding.as_ref().map_or(quote!(__rt::Plain), |encoding| quote!(#encoding))
}

/// `<Payload as Wire<Encoding>>`, if the arm has a payload.
fn payload_wire(arm: &Arm) -> Option<TokenStream> {
    let encoding = payload_encoding(arm);
    arm.payload.as_ref().map(|ty| quote!(<#ty as __rt::Wire<#encoding>>))
}

fn reflection(item: &Choice) -> TokenStream {
    let (ident, name) = (&item.input.ident, item.input.ident.to_string());
    let arms = item.arms.iter().map(|arm| {
        let name = json_name(arm);
        let values = arm.values.steps.iter().map(|step| {
            let (builds, value) = (builds(step.range.builds), Literal::i128_unsuffixed(step.value.0));
            quote!((#builds, #value))
        });
        let payload = payload_wire(arm).map_or(quote!(None), |wire| quote!(Some(#wire::SHAPE)));
        quote!(__rt::schema::Arm { name: #name, values: &[#(#values),*], payload: ::core::option::Option::#payload })
    });
    let idents: Vec<_> = item.arms.iter().map(|arm| &arm.ident).collect();
    let places: Vec<_> = (0..idents.len()).map(number).collect();
    let blanks = item
        .arms
        .iter()
        .map(|arm| arm.payload.as_ref().map(|_| quote!((::core::default::Default::default()))));
    let holders: Vec<_> =
        item.arms.iter().filter(|arm| arm.payload.is_some()).map(|arm| &arm.ident).collect();
    let other = item.other.iter().map(|(ident, ..)| ident);
    let (unnamed_type, unnamed) = (unnamed_type(item), unnamed(item));
    quote! {
        impl __rt::Choice for #ident {
            const SCHEMA: &'static __rt::schema::Choice = &__rt::schema::Choice {
                name: #name,
                arms: &[#(#arms),*],
                unnamed: &<#unnamed_type as __rt::Number>::MEANING,
            };

            #[inline]
            fn arm(&self) -> ::core::result::Result<usize, i128> {
                match *self {
                    #(Self::#idents { .. } => ::core::result::Result::Ok(#places),)*
                    #(Self::#other(value) => ::core::result::Result::Err(value.into()),)*
                    _ => ::core::unreachable!(),
                }
            }

            #[inline]
            fn from_arm(arm: ::core::result::Result<usize, i128>) -> Self {
                match arm {
                    #(::core::result::Result::Ok(#places) => Self::#idents #blanks,)*
                    ::core::result::Result::Err(value) => #unnamed,
                    _ => ::core::unreachable!(),
                }
            }

            #[inline]
            fn visit<__V: __rt::Visitor>(&self, other: &Self, visitor: &mut __V) -> ::core::result::Result<(), __V::Error> {
                match (self, other) {
                    #((Self::#holders(value), Self::#holders(other)) => visitor.field(0, value, other),)*
                    _ => ::core::result::Result::Ok(()),
                }
            }

            fn fill<__F: __rt::Filler>(&mut self, filler: __F) -> __F::Output {
                match self {
                    #(Self::#holders(value) => filler.fill(value),)*
                    _ => filler.nothing(),
                }
            }
        }
    }
}

/// Each number that an arm has, with a pattern for the indices of its builds.
fn numbers(item: &Choice) -> impl Iterator<Item = (&Arm, Literal, TokenStream)> {
    item.arms.iter().flat_map(|arm| {
        let steps = arm.values.steps.iter();
        steps.map(move |step| {
            (arm, Literal::i128_unsuffixed(step.value.0), indices(step.range.builds))
        })
    })
}

/// The body of a function from `self` and `out` to the number. Which arm comes next is as good as
/// random, so this and `from_raw` select where a `match` would branch.
fn to_number(item: &Choice) -> TokenStream {
    let picks = numbers(item).map(|(Arm { ident, .. }, value, builds)| {
        quote! {
            let is_it = ::core::matches!(self, Self::#ident { .. }) & ::core::matches!(index, #builds);
            let (is_named, number) = (is_named | is_it, __rt::select(is_it, #value, number));
        }
    });
    quote! {
        let (index, is_named, number) = (out.build().index(), false, 0_i128);
        #(#picks)*
        if is_named { number } else { __rt::stray_tag(self, out) }
    }
}

fn enumeration(item: &Choice, wire: &TokenStream) -> TokenStream {
    let (ident, int) = (&item.input.ident, unnamed_type(item));
    let (unnamed, to_number) = (unnamed(item), to_number(item));
    let picks = numbers(item).map(|(Arm { ident, .. }, value, builds)| {
        let is_it = quote!((value == #value) & ::core::matches!(build.index(), #builds));
        quote!(let choice = __rt::select(#is_it, Self::#ident, choice);)
    });
    quote! {
        impl __rt::Number for #ident {
            const MEANING: __rt::schema::Meaning = __rt::schema::Meaning::Named(<Self as __rt::Choice>::SCHEMA);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn from_raw(value: i128, build: __rt::Build) -> Self {
                let choice = #unnamed;
                #(#picks)*
                choice
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn to_raw(&self, out: __rt::Out<'_>) -> i128 {
                #to_number
            }
        }

        impl __rt::Wire for #ident {
            const SHAPE: &'static __rt::schema::Shape = &__rt::schema::Shape::Int {
                bytes: #int::BITS / 8,
                signed: #int::MIN != 0,
                meaning: <Self as __rt::Number>::MEANING,
            };

            #wire::__wire!(__rt::read_number::<Self, #int, _>, __rt::write_number::<Self, #int, _>);
        }
    }
}

fn union(item: &Choice) -> TokenStream {
    let ident = &item.input.ident;
    // An arm that the value is already in keeps its payload, to be read over.
    let selections = numbers(item).map(|(Arm { ident, payload, .. }, value, builds)| {
        if payload.is_none() {
            return quote!((#value, #builds) => Self::#ident,);
        }
        quote!((#value, #builds) => {
            if let Self::#ident(_) = self { break 'select; }
            Self::#ident(::core::default::Default::default())
        })
    });
    let (unnamed, to_number) = (unnamed(item), to_number(item));
    let from_number = quote!(match (value, build.index()) { #(#selections)* _ => #unnamed });
    let holders = || item.arms.iter().filter_map(|arm| Some((arm, payload_wire(arm)?)));
    let writes = holders().map(|(arm @ Arm { ident, .. }, _)| {
        let (name, encoding) = (json_name(arm), payload_encoding(arm));
        let payload = quote!(__rt::Borrowed::<_, __rt::Bare<#encoding>>::new(#name, value));
        quote!(Self::#ident(value) => __rt::DekuWriter::to_writer(&#payload, writer, out),)
    });
    let reads = holders().map(|(Arm { ident, .. }, wire)| quote!(Self::#ident(payload) => #wire::read(payload, reader, ctx),));
    let checks = holders().filter_map(|(arm, wire)| {
        let (sent, name) = (arm.values.builds(), &arm.ident);
        let message = format!("the record in `{name}` has no layout on some of {sent}; add a variant to it, or give this a narrower `value`");
        let builds = builds(sent);
        assertion(arm.payload.span(), &[quote!(#wire::SHAPE.covers(#builds))], &message)
    });
    let (read_signature, write_signature) =
        (read_signature(&quote!(), &quote!(value: i128)), write_signature());
    quote! {
        impl __rt::Union for #ident {
            const SHAPE: &'static __rt::schema::Shape = &__rt::schema::Shape::Union(<Self as __rt::Choice>::SCHEMA);

            #[inline]
            fn tag(&self, out: __rt::Out<'_>) -> i128 {
                #to_number
            }

            #[inline]
            fn read_arm #read_signature {
                let build = ctx.build();
                'select: {
                    *self = #from_number;
                }
                match self {
                    #(#reads)*
                    _ => ::core::result::Result::Ok(()),
                }
            }

            #[inline]
            fn write_arm #write_signature {
                match self {
                    #(#writes)*
                    _ => ::core::result::Result::Ok(()),
                }
            }
        }

        #(#checks)*
    }
}
