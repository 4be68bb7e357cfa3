//! The `#[layout]` attribute. Use it through `rift-wire`, which has the code that it calls.
//!
//! It works in stages: `parse` reads the attributes, `check` looks for mistakes that span several
//! of them, `resolve` works out each build's wire order and groups equal ones into variants, and
//! `expand` writes the code. Mistakes are collected all the way through. The item is expanded even
//! if it has some, so that the code which uses it does not report errors of its own.

mod check;
mod configure;
mod expand;
mod mistakes;
mod parse;
mod resolve;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use mistakes::Mistakes;
use parse::Item;
use proc_macro_crate::{FoundCrate, crate_name};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use rift_builds::{Build, BuildError};
use syn::LitStr;

/// Declares a message, a record, an enumeration, a union, a newtype or a set of messages.
///
/// | On | Keys |
/// |---|---|
/// | a struct | `builds`, `command`, `fields(...)`, `sent(...)`, `as`, `local`, `without(...)` |
/// | its fields | `builds`, `default`, `header`, `or`, `width`, `count`, `as`, `len`, `size`, `has`, `lacks`, `tag`, `taken`, `end` |
/// | an enum | `set`, `without(...)` |
/// | its variants | `value`, `builds`, `other`, `default`, `as` |
///
/// It goes above any `#[derive]`, and takes deku's derives and attributes too.
/// `rift_wire::attribute` is the reference, with an example for each key.
#[proc_macro_attribute]
pub fn layout(
    args: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    expand_layout(args.into(), item.into(), &wire_path()).into()
}

/// The number inside `rift_wire::build!`.
#[doc(hidden)]
#[proc_macro]
pub fn build_bits(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    bits(input, |build: Build| expand::hex(build.to_bits()).into_token_stream())
}

/// The numbers inside `rift_wire::builds!`.
#[doc(hidden)]
#[proc_macro]
pub fn builds_bits(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    bits(input, expand::words)
}

fn bits<T: FromStr<Err = BuildError>>(
    input: proc_macro::TokenStream,
    to_bits: fn(T) -> TokenStream,
) -> proc_macro::TokenStream {
    let text = syn::parse_macro_input!(input as LitStr);
    match text.value().parse() {
        Ok(value) => to_bits(value).into(),
        Err(error) => syn::Error::new(text.span(), error).into_compile_error().into(),
    }
}

/// The path to `rift-wire` from the user's crate, which may have renamed it, or may depend only on
/// `rift-messages`.
fn wire_path() -> TokenStream {
    let name = |package: &str| match crate_name(package).ok()? {
        FoundCrate::Itself => Some(format_ident!("{}", package.replace('-', "_"))),
        FoundCrate::Name(name) => Some(format_ident!("{name}")),
    };
    // `crate_name` also finds dev-dependencies, which the code being compiled may not have. The
    // compiler's `--extern name=path` arguments show which crates it does have.
    let is_linked = |name| std::env::args().any(|arg| arg.starts_with(&format!("{name}=")));
    match (name("rift-wire"), name("rift-messages")) {
        (Some(wire), Some(messages)) if is_linked(&messages) && !is_linked(&wire) => {
            quote!(::#messages::wire)
        }
        (Some(wire), _) => quote!(::#wire),
        (None, Some(messages)) => quote!(::#messages::wire),
        (None, None) => quote!(::rift_wire),
    }
}

fn expand_layout(args: TokenStream, item: TokenStream, wire: &TokenStream) -> TokenStream {
    if let Some(forked) = configure::fork(&args, &item, wire) {
        return forked;
    }
    let mut mistakes = Mistakes::default();
    let code = match parse::item(args, item.clone(), &mut mistakes) {
        Some(Item::Struct(mut item)) => {
            let builds = check::structure(&mut item, wire, &mut mistakes);
            let mut forms = resolve::forms(&item, builds, &mut mistakes);
            check::usage(&item, builds, &forms, &mut mistakes);
            if !mistakes.is_empty() {
                forms.iter_mut().for_each(resolve::Form::make_stand_in);
                item.lines.iter_mut().for_each(|line| line.command.forget());
            }
            expand::structure(&item, &forms, wire)
        }
        Some(Item::Choice(item)) => {
            check::choice(&item, &mut mistakes);
            expand::choice(&item, wire)
        }
        Some(Item::Set(item)) => expand::set(&item, wire),
        Some(Item::Newtype(item)) => expand::newtype(&item, wire),
        Some(Item::Deku(item)) => expand::guarded(item, wire),
        None => parse::without_layouts(item),
    };
    let errors = mistakes.into_errors();
    quote!(#errors #code)
}
