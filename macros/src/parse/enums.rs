//! An enumeration, a union, or a set of messages.

use proc_macro2::Span;
use rift_builds::{Build, Builds};
use syn::{DataEnum, DeriveInput, Fields, LitInt, Token, Type, Variant, parse::Parse, parse_quote};

use super::{
    ByBuild, Derives, Int, Range,
    keys::{self, Keys},
    take_attributes,
    types::{self, wrapped},
};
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
    pub derives: Derives,
}

pub struct Arm {
    pub ident: syn::Ident,
    /// Each of its numbers, with the builds that use it and where it is given.
    pub values: Vec<(Builds, i128, Span)>,
    pub payload: Option<Type>,
    /// `_` stands for the encoding of the union itself.
    pub encoding: Option<Type>,
}

impl Arm {
    pub fn builds(&self) -> Builds {
        self.values.iter().map(|(builds, ..)| *builds).collect()
    }
}

enum Value {
    Number(i128),
    /// `next + n`
    Next(i128),
}

impl Parse for Value {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        let number = || input.parse::<LitInt>()?.base10_parse();
        match input.parse::<Option<syn::Ident>>()? {
            None => number().map(Self::Number),
            Some(word) if word == "next" => {
                input.parse::<Option<Token![+]>>()?.map_or(Ok(0), |_| number()).map(Self::Next)
            }
            Some(word) => Err(syn::Error::new(word.span(), "expected a number, or `next`")),
        }
    }
}

/// The numbers of one arm. `next` has what `value = next` means on each build, which is one more
/// than the previous arm's number there, and is updated for the following arm.
fn numbers(keys: &Keys, next: &mut [i128], mistakes: &mut Mistakes) -> Vec<(Builds, i128, Span)> {
    let range = keys.value::<Range>("builds", r#"builds = "4.1..""#, mistakes);
    let mut numbers: Vec<(Builds, i128, Span)> = Vec::new();
    for step in ByBuild::parse(keys, "value", "value = 1", mistakes).steps {
        for build in
            step.range.builds.intersection(range.map_or(Builds::ALL, |it| it.builds)).iter()
        {
            let value = match step.value {
                Value::Number(value) => value,
                Value::Next(gap) => next[build.index()].saturating_add(gap),
            };
            next[build.index()] = value.saturating_add(1);
            match numbers.iter_mut().find(|(_, own, _)| *own == value) {
                Some((builds, ..)) => *builds = builds.union(Builds::only(build)),
                None => numbers.push((Builds::only(build), value, step.span)),
            }
        }
    }
    numbers
}

impl Choice {
    pub(super) fn parse(
        mut input: DeriveInput,
        data: DataEnum,
        keys: &Keys,
        mistakes: &mut Mistakes,
    ) -> Self {
        let is_union = data.variants.iter().filter(|it| !it.fields.is_empty()).count() > 1;
        let mut derives =
            Derives::take(&mut input, if is_union { &[] } else { &["Copy", "Eq", "Hash"] });
        derives.opt_out(keys, mistakes);
        let mut choice = Self {
            input,
            variants: Vec::new(),
            arms: Vec::new(),
            other: None,
            default: 0,
            derives,
        };
        let (mut has_other, mut next) = (false, [0; Build::SLOTS]);
        for mut variant in data.variants {
            let lines = take_attributes(&mut variant.attrs, "layout", mistakes);
            let keys = keys::parse(
                lines,
                &["value", "builds", "other", "default", "as"],
                "a variant",
                mistakes,
            );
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
                    values: numbers(&keys, &mut next, mistakes),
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
        let int = ty.as_ref().and_then(types::int);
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
    pub derives: Derives,
}

pub struct SetMember {
    pub variant: Variant,
    /// The message or set, without its `Box`.
    pub ty: Type,
}

impl Set {
    pub(super) fn parse(
        mut input: DeriveInput,
        data: DataEnum,
        keys: &Keys,
        mistakes: &mut Mistakes,
    ) -> Self {
        if let Some(key) = keys.get("without") {
            mistakes.add(key.name.span(), "a set has its members' impls; opt out on those");
        }
        let (derives, mut members) = (Derives::take(&mut input, &[]), Vec::new());
        for mut variant in data.variants {
            keys::parse(
                take_attributes(&mut variant.attrs, "layout", mistakes),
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
        Self { input, members, derives }
    }
}
