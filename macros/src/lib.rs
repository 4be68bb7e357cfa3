//! The `#[layout]` attribute. Use it through `rift-wire`, which has the code that it calls.
//!
//! It works in stages: `parse` reads the attributes, `check` looks for mistakes that span several
//! of them, `resolve` works out each build's wire order and groups equal ones into variants, and
//! `expand` writes the code. Mistakes are collected all the way through, and the item is expanded
//! regardless, so that its users do not fail in turn.

mod check;
mod expand;
mod mistakes;
mod parse;
mod resolve;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use mistakes::Mistakes;
use parse::Item;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rift_builds::{Build, BuildError, Builds};
use syn::LitStr;

/// Declares a message, a record, an enumeration, a union, a newtype or a set of messages.
///
/// | On | Keys |
/// |---|---|
/// | a struct | `builds`, `command`, `fields(...)`, `sent(...)` |
/// | its fields | `builds`, `default`, `header`, `or`, `width`, `count`, `as`, `len`, `size`, `has`, `tag`, `end` |
/// | an enum | `set` |
/// | its variants | `value`, `other`, `default`, `as` |
///
/// `rift_wire::attribute` is the reference, with an example for each.
#[proc_macro_attribute]
pub fn layout(
    args: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    expand_layout(args.into(), item.into(), &quote!(::rift_wire)).into()
}

/// `rift_wire::layout`, for a crate that has `rift-wire` only by way of `rift-messages`.
#[proc_macro_attribute]
pub fn layout_via_messages(
    args: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    expand_layout(args.into(), item.into(), &quote!(::rift_messages::wire)).into()
}

/// The number inside `rift_wire::build!`.
#[doc(hidden)]
#[proc_macro]
pub fn build_bits(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    bits(input, |build: Build| build.to_bits().into())
}

/// The number inside `rift_wire::builds!`.
#[doc(hidden)]
#[proc_macro]
pub fn builds_bits(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    bits(input, Builds::to_bits)
}

fn bits<T: FromStr<Err = BuildError>>(
    input: proc_macro::TokenStream,
    to_bits: fn(T) -> u128,
) -> proc_macro::TokenStream {
    let text = syn::parse_macro_input!(input as LitStr);
    match text.value().parse() {
        Ok(value) => expand::hex(to_bits(value)).into_token_stream().into(),
        Err(error) => syn::Error::new(text.span(), error).into_compile_error().into(),
    }
}

fn expand_layout(args: TokenStream, item: TokenStream, wire: &TokenStream) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let code = match parse::item(args, item.clone(), &mut mistakes) {
        Some(Item::Struct(mut item)) => {
            let builds = check::structure(&mut item, wire, &mut mistakes);
            let mut variants = resolve::variants(&item, builds, &mut mistakes);
            check::usage(&item, builds, &variants, &mut mistakes);
            if mistakes.is_empty() {
                expand::structure(&item, builds, &variants, wire)
            } else {
                variants.clear();
                item.lines.iter_mut().for_each(|line| line.command.forget());
                expand::structure(&item, Builds::ALL, &variants, wire)
            }
        }
        Some(Item::Choice(item)) => {
            check::choice(&item, &mut mistakes);
            expand::choice(&item, wire)
        }
        Some(Item::Set(item)) => expand::set(&item, wire),
        Some(Item::Newtype(item)) => expand::newtype(&item, wire),
        None => parse::without_layouts(item),
    };
    let errors = mistakes.into_errors();
    quote!(#errors #code)
}
