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

use mistakes::Mistakes;
use parse::Item;
use proc_macro2::TokenStream;
use quote::quote;
use rift_builds::{Build, Builds};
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
    expand_layout(args.into(), item.into(), &runtime()).into()
}

/// A `Build` that is checked while compiling: `build!("4.20")`.
#[proc_macro]
pub fn build(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    literal(input, |build: Build, wire| {
        let bits = expand::hex(build.to_bits().into());
        quote!(#wire::Build::from_bits(#bits))
    })
}

/// `Builds` that are checked while compiling: `builds!("1.0.0.126, 4.1..=4.17")`.
#[proc_macro]
pub fn builds(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    literal(input, |builds: Builds, wire| {
        let bits = expand::hex(builds.to_bits());
        quote!(#wire::Builds::from_bits(#bits))
    })
}

fn literal<T: std::str::FromStr<Err = rift_builds::BuildError>>(
    input: proc_macro::TokenStream,
    expand: impl FnOnce(T, TokenStream) -> TokenStream,
) -> proc_macro::TokenStream {
    let text = syn::parse_macro_input!(input as LitStr);
    match text.value().parse() {
        Ok(value) => expand(value, runtime()).into(),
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

/// The path of `rift-wire`, which a crate may also reach through `rift-messages`.
fn runtime() -> TokenStream {
    let dependency = |package| match proc_macro_crate::crate_name(package).ok()? {
        proc_macro_crate::FoundCrate::Name(name) => Some(quote::format_ident!("{name}")),
        proc_macro_crate::FoundCrate::Itself => None,
    };
    match dependency("rift-wire") {
        Some(wire) => quote!(::#wire),
        None => {
            dependency("rift-messages").map_or(quote!(::rift_wire), |ours| quote!(::#ours::wire))
        }
    }
}
