//! From tokens to a declaration. Mistakes that one attribute shows by itself are found here.

mod enums;
mod keys;
mod order;
mod ranges;
mod structs;

pub use enums::{Arm, Choice, Set};
pub use order::{Derived, Entry, Int, Member, Named, Width};
use proc_macro2::TokenStream;
use quote::ToTokens;
pub use ranges::{ByBuild, Range};
pub use structs::{Field, Line, Struct};
use syn::{Attribute, Data, DeriveInput, Fields, Path, Token, Type, punctuated::Punctuated};

use crate::mistakes::Mistakes;

pub enum Item {
    Struct(Struct),
    Choice(Choice),
    Set(Set),
    Newtype(Newtype),
}

/// A tuple struct around one integer.
pub struct Newtype {
    pub input: DeriveInput,
    pub inner: Type,
}

pub fn item(args: TokenStream, item: TokenStream, mistakes: &mut Mistakes) -> Option<Item> {
    const ELSEWHERE: &str = "`#[layout]` goes on a struct with named fields, on an enum, or on a \
        tuple struct around one integer";
    let misplaced = |_| syn::Error::new(proc_macro2::Span::call_site(), ELSEWHERE);
    let mut input: DeriveInput = mistakes.take(syn::parse2(item).map_err(misplaced))?;
    if !input.generics.params.is_empty() {
        mistakes.add_over(&input.generics, "a layout cannot be generic; name the types themselves");
        return None;
    }
    let mut lines = vec![args];
    lines.extend(take_layouts(&mut input.attrs, mistakes));

    match input.data.clone() {
        Data::Struct(data) => match data.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                keys::parse(lines, &[], "a newtype", mistakes);
                drop_derives(&mut input, &[COMMON, &["Copy", "Eq", "Hash", "PartialOrd", "Ord"]]);
                Some(Item::Newtype(Newtype { inner: fields.unnamed[0].ty.clone(), input }))
            }
            Fields::Unnamed(fields) => {
                mistakes.add_over(fields, "give these fields names");
                None
            }
            fields => {
                drop_derives(&mut input, &[COMMON]);
                Some(Item::Struct(Struct::parse(input, fields, lines, mistakes)))
            }
        },
        Data::Enum(data) => {
            drop_derives(&mut input, &[COMMON, &["Copy", "Eq", "Hash"]]);
            let is_set = keys::parse(lines, &["set"], "an enum", mistakes).flag("set", mistakes);
            Some(match is_set {
                Some(_) => Item::Set(Set::parse(input, data, mistakes)),
                None => Item::Choice(Choice::parse(input, data, mistakes)),
            })
        }
        Data::Union(data) => {
            mistakes.add_over(data.union_token, ELSEWHERE);
            None
        }
    }
}

/// The traits that every declaration gets.
const COMMON: &[&str] = &["Clone", "Debug", "Default", "PartialEq"];

/// Removes the derives that the expansion supplies, so that writing them out of habit is no clash.
fn drop_derives(input: &mut DeriveInput, supplied: &[&[&str]]) {
    for attr in input.attrs.iter_mut().filter(|attr| attr.path().is_ident("derive")) {
        if let Ok(paths) = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated) {
            let is_supplied =
                |path: &Path| supplied.concat().iter().any(|name| ends_in(path, name));
            let kept = paths.into_iter().filter(|path| !is_supplied(path));
            *attr = syn::parse_quote!(#[derive(#(#kept),*)]);
        }
    }
}

fn ends_in(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

/// Removes each `#[layout(...)]` from `attrs`, and returns what was in its brackets.
fn take_layouts(attrs: &mut Vec<Attribute>, mistakes: &mut Mistakes) -> Vec<TokenStream> {
    let layouts = attrs.extract_if(.., |attr| ends_in(attr.path(), "layout"));
    layouts
        .filter_map(|attr| Some(mistakes.take(attr.meta.require_list())?.tokens.clone()))
        .collect()
}

/// An item that cannot be a layout, in a form that the compiler will accept.
pub fn without_layouts(item: TokenStream) -> TokenStream {
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else { return item };
    let strip = |attrs: &mut Vec<Attribute>| drop(take_layouts(attrs, &mut Mistakes::default()));
    strip(&mut input.attrs);
    match &mut input.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| strip(&mut field.attrs)),
        Data::Enum(data) => data.variants.iter_mut().for_each(|variant| strip(&mut variant.attrs)),
        Data::Union(_) => {}
    }
    input.into_token_stream()
}

/// `T`, if `ty` is `wrapper<T>`.
pub fn wrapped<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let last = match ty {
        Type::Group(group) => return wrapped(&group.elem, wrapper),
        Type::Path(path) => path.path.segments.last().filter(|last| last.ident == wrapper)?,
        _ => return None,
    };
    let syn::PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        syn::GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

/// The name of a type that is written without a path: `Text` for `Text<64>`.
pub fn bare_name(ty: &Type) -> Option<String> {
    match ty {
        Type::Group(group) => bare_name(&group.elem),
        Type::Path(path) if path.path.segments.len() == 1 => {
            Some(path.path.segments[0].ident.to_string())
        }
        _ => None,
    }
}
