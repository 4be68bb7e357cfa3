//! Writes the code. It is declarations and calls: the logic is in `rift-wire`, named `__rt` here.

mod choice;
mod codec;
mod defaults;
mod deku;
mod docs;
mod foreign;
mod handed;
mod head;
mod message;
mod schema;
mod scope;
mod set;
mod structure;
mod temps;

pub use choice::choice;
pub use deku::guarded;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use rift_builds::Builds;
pub use set::set;
pub use structure::structure;
use syn::{Ident, spanned::Spanned};

use crate::parse::{Derives, Newtype};

pub fn newtype(Newtype { input, inner }: &Newtype, wire: &TokenStream) -> TokenStream {
    let ident = &input.ident;
    quote! {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #input

        #wire::__newtype!(#ident, #inner);
    }
}

/// Wraps `items` in an unnamed constant, which hides their names from the user's module and turns
/// the user's lints off for them.
fn private(wire: &TokenStream, items: &TokenStream) -> TokenStream {
    quote! {
        #[allow(unused, nonstandard_style, long_running_const_eval, clippy::all, clippy::pedantic,
            clippy::nursery)]
        const _: () = {
            use #wire::__rt;

            #items
        };
    }
}

/// `Serialize` and `Deserialize` for the type that `head` names, except those that the user derives.
fn serde(derives: &Derives, head: &impl ToTokens, wire: &TokenStream) -> TokenStream {
    let serialize = (!derives.has("Serialize")).then(|| quote!(#wire::__serialize!(#head);));
    let deserialize = (!derives.has("Deserialize")).then(|| quote!(#wire::__deserialize!(#head);));
    quote!(#serialize #deserialize)
}

/// A literal such as `0x1_ffff`.
pub fn hex(number: u64) -> Literal {
    let mut digits = format!("{number:x}");
    for place in (1..digits.len()).rev().skip(3).step_by(4) {
        digits.insert(place, '_');
    }
    format!("0x{digits}").parse().expect("it is a literal")
}

/// The array of the bits of `builds`.
pub fn words(builds: Builds) -> TokenStream {
    let words = builds.0.map(hex);
    quote!([#(#words),*])
}

/// An expression for `builds`.
fn builds(builds: Builds) -> TokenStream {
    if builds == Builds::ALL {
        return quote!(__rt::Builds::ALL);
    }
    let words = words(builds);
    quote!(__rt::Builds(#words))
}

/// A number with no suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The name of `value`'s variant, to write the same variant of the runtime's enum.
fn variant_of(value: impl std::fmt::Debug) -> Ident {
    format_ident!("{}", format!("{value:?}"))
}

/// A span for tokens of ours, which makes the compiler show their errors at the user's `tokens`.
fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// A table with `N` bytes for each build's index, as a byte string. A build in none of the `rows`
/// gets `absent`.
fn by_build<const N: usize>(
    absent: [u8; N],
    rows: impl Iterator<Item = (Builds, [u8; N])>,
) -> Literal {
    let mut table = [absent; rift_builds::Build::SLOTS];
    for (builds, row) in rows {
        builds.iter().for_each(|build| table[build.index()] = row);
    }
    Literal::byte_string(table.as_flattened())
}

/// A slice of `rows`, each of type `row`, as a static unless it `is_inline`.
///
/// The compiler repeats a constant wherever it is used, which makes a program larger and slower to
/// start. But a static cannot name `Self` or its parameters, and the optimiser cannot see into it.
fn table(
    row: &TokenStream,
    rows: impl Iterator<Item = TokenStream>,
    is_inline: bool,
) -> TokenStream {
    let rows: Vec<_> = rows.collect();
    if is_inline {
        return quote!(&[#(#rows),*]);
    }
    let len = number(rows.len());
    quote!({ static __ROWS: [#row; #len] = [#(#rows),*]; &__ROWS })
}
