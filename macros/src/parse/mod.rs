//! From tokens to a declaration. Mistakes that one attribute shows by itself are found here.

pub mod deku;
mod derives;
mod enums;
mod field;
mod keys;
mod order;
mod ranges;
mod rule;
mod sent;
mod structs;
pub mod types;

pub use derives::Derives;
pub use enums::{Arm, Choice, Set};
pub use field::Field;
pub use order::{Entry, Int, Member, Named, Width};
use proc_macro2::TokenStream;
use quote::ToTokens;
pub use ranges::{ByBuild, Range};
pub use rift_builds::Derived;
pub use rule::Rule;
pub use sent::Sent;
pub use structs::{Command, Line, Struct};
use syn::{Attribute, Data, DeriveInput, Fields, Path, Type};

use crate::mistakes::Mistakes;

pub enum Item {
    Struct(Box<Struct>),
    Choice(Box<Choice>),
    Set(Set),
    Newtype(Newtype),
    /// An enum or a tuple struct with deku's derives. deku implements it, and we only guard its
    /// counts.
    Deku(DeriveInput),
}

/// A tuple struct around one integer.
pub struct Newtype {
    pub input: DeriveInput,
    pub inner: Box<Type>,
}

pub fn item(args: TokenStream, item: TokenStream, mistakes: &mut Mistakes) -> Option<Item> {
    const ELSEWHERE: &str = "`#[layout]` goes on a struct with named fields, on an enum, or on a \
        tuple struct around one integer";
    let misplaced = |_| syn::Error::new(proc_macro2::Span::call_site(), ELSEWHERE);
    let mut input: DeriveInput = mistakes.take(syn::parse2(item).map_err(misplaced))?;
    let mut lines = vec![args];
    lines.extend(take_attributes(&mut input.attrs, "layout", mistakes));

    let is_named =
        matches!(&input.data, Data::Struct(it) if !matches!(it.fields, Fields::Unnamed(_)));
    if !is_named && Derives::take(&mut input.clone(), &[]).is_deku() {
        let place = "without named fields, a type with deku's derives is a field and";
        keys::parse(lines, &[], place, mistakes);
        return Some(Item::Deku(input));
    }
    if let Some(lifetime) = input.generics.lifetimes().next() {
        mistakes.add_over(lifetime, "a layout owns its fields; remove this lifetime");
        return None;
    }
    if !is_named && !input.generics.params.is_empty() {
        mistakes.add_over(&input.generics, "only a struct with named fields can be generic");
        return None;
    }

    match input.data.clone() {
        Data::Struct(data) => match data.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                keys::parse(lines, &[], "a newtype", mistakes);
                Derives::take(&mut input, &["Copy", "Eq", "Hash", "PartialOrd", "Ord"]);
                Some(Item::Newtype(Newtype { inner: fields.unnamed[0].ty.clone().into(), input }))
            }
            Fields::Unnamed(fields) => {
                mistakes.add_over(fields, "give these fields names");
                None
            }
            fields => Some(Item::Struct(Struct::parse(input, fields, lines, mistakes).into())),
        },
        Data::Enum(data) => {
            let keys = keys::parse(lines, &["set", "without"], "an enum", mistakes);
            Some(match keys.flag("set", mistakes) {
                Some(_) => Item::Set(Set::parse(input, data, &keys, mistakes)),
                None => Item::Choice(Choice::parse(input, data, &keys, mistakes).into()),
            })
        }
        Data::Union(data) => {
            mistakes.add_over(data.union_token, ELSEWHERE);
            None
        }
    }
}

fn ends_in(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

/// Removes each `#[name(...)]` from `attrs`, and returns what was in its brackets.
fn take_attributes(
    attrs: &mut Vec<Attribute>,
    name: &str,
    mistakes: &mut Mistakes,
) -> Vec<TokenStream> {
    let taken = attrs.extract_if(.., |attr| ends_in(attr.path(), name));
    taken.filter_map(|attr| Some(mistakes.take(attr.meta.require_list())?.tokens.clone())).collect()
}

/// An item that cannot be a layout, without our attributes, so that the compiler reports only our
/// mistake.
pub fn without_layouts(item: TokenStream) -> TokenStream {
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else { return item };
    let strip = |attrs: &mut Vec<Attribute>| attrs.retain(|attr| !ends_in(attr.path(), "layout"));
    strip(&mut input.attrs);
    match &mut input.data {
        Data::Struct(data) => data.fields.iter_mut().for_each(|field| strip(&mut field.attrs)),
        Data::Enum(data) => data.variants.iter_mut().for_each(|variant| strip(&mut variant.attrs)),
        Data::Union(_) => {}
    }
    input.into_token_stream()
}
