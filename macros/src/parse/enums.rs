//! An enumeration, a union, or a set of messages.

use proc_macro2::Span;
use syn::{DataEnum, DeriveInput, Fields, LitInt, Type, Variant, parse::Parse, parse_quote};

use super::{ByBuild, Int, bare_name, keys, take_layouts, wrapped};
use crate::mistakes::Mistakes;

/// An enumeration or, if any arm has a payload, a union.
pub struct Choice {
    pub input: DeriveInput,
    /// Every variant as written, without its `#[layout]` attributes.
    pub variants: Vec<Variant>,
    pub arms: Vec<Arm>,
    /// The variant for unnamed values, and its integer type.
    pub other: Option<(syn::Ident, Type, Int)>,
    /// The arm that `Default` gives.
    pub default: usize,
}

pub struct Arm {
    pub ident: syn::Ident,
    pub values: ByBuild<Value>,
    pub payload: Option<Type>,
    pub encoding: Option<Type>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Value(pub i128);

impl Parse for Value {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        input.parse::<LitInt>()?.base10_parse().map(Self)
    }
}

impl Choice {
    pub(super) fn parse(input: DeriveInput, data: DataEnum, mistakes: &mut Mistakes) -> Self {
        let mut choice =
            Self { input, variants: Vec::new(), arms: Vec::new(), other: None, default: 0 };
        let mut has_other = false;
        for mut variant in data.variants {
            let lines = take_layouts(&mut variant.attrs, mistakes);
            let keys =
                keys::parse(lines, &["value", "other", "default", "as"], "a variant", mistakes);
            let marked_default =
                variant.attrs.extract_if(.., |attr| attr.path().is_ident("default")).count() > 0;
            if let Some((_, discriminant)) = variant.discriminant.take() {
                mistakes.add_over(discriminant, "write this number as `#[layout(value = ...)]`");
            } else if keys.get("value").or(keys.get("other")).is_none() && mistakes.is_complete() {
                mistakes.add(
                    variant.ident.span(),
                    "give this variant its number with `#[layout(value = ...)]`",
                );
            }
            let payload = payload(&mut variant, mistakes);
            if let Some(span) = keys.flag("other", mistakes) {
                choice.set_other(&variant, payload, span, has_other, mistakes);
                has_other = true;
            } else {
                if keys.flag("default", mistakes).is_some() || marked_default {
                    choice.default = choice.arms.len();
                }
                choice.arms.push(Arm {
                    ident: variant.ident.clone(),
                    values: ByBuild::parse(&keys, "value", "value = 1", mistakes),
                    encoding: keys.value("as", "as = Terminated", mistakes),
                    payload,
                });
            }
            choice.variants.push(variant);
        }
        if !has_other && mistakes.is_complete() {
            let message =
                "any number can arrive; add a variant for the rest: `#[layout(other)] Other(u32)`";
            mistakes.add(choice.input.ident.span(), message);
        }
        choice
    }

    fn set_other(
        &mut self,
        variant: &Variant,
        ty: Option<Type>,
        span: Span,
        again: bool,
        mistakes: &mut Mistakes,
    ) {
        let int = ty.as_ref().and_then(bare_name).and_then(|name| Int::named(&name));
        match ty.zip(int) {
            _ if again => mistakes.add(span, "a second `other` variant; keep one"),
            Some((ty, int)) => self.other = Some((variant.ident.clone(), ty, int)),
            None => mistakes.add(
                variant.ident.span(),
                "the `other` variant holds the number, as in `Other(u32)`",
            ),
        }
    }
}

/// The one type that a variant holds, if any.
fn payload(variant: &mut Variant, mistakes: &mut Mistakes) -> Option<Type> {
    match &variant.fields {
        Fields::Unit => None,
        Fields::Unnamed(fields) if fields.unnamed.len() == 1 => Some(fields.unnamed[0].ty.clone()),
        fields => {
            mistakes.add_over(
                fields,
                "a variant holds one value; move these into a `#[layout]` struct",
            );
            variant.fields = Fields::Unit;
            None
        }
    }
}

pub struct Set {
    pub input: DeriveInput,
    pub members: Vec<SetMember>,
}

pub struct SetMember {
    pub variant: Variant,
    /// The message or set, without its `Box`.
    pub ty: Type,
}

impl Set {
    pub(super) fn parse(input: DeriveInput, data: DataEnum, mistakes: &mut Mistakes) -> Self {
        let mut members = Vec::new();
        for mut variant in data.variants {
            keys::parse(
                take_layouts(&mut variant.attrs, mistakes),
                &[],
                "a member of a set",
                mistakes,
            );
            let ident = variant.ident.clone();
            if ident == "Unknown" {
                mistakes.add(ident.span(), "every set gets an `Unknown` variant; remove this one");
                continue;
            }
            let held = payload(&mut variant, mistakes).unwrap_or_else(|| parse_quote!(#ident));
            variant.fields = Fields::Unnamed(parse_quote!((#held)));
            members.push(SetMember { ty: wrapped(&held, "Box").unwrap_or(&held).clone(), variant });
        }
        Self { input, members }
    }
}
