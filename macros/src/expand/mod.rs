//! Writes the code. It is declarations and calls: the logic is in `rift-wire`, named `__rt` here.

mod choice;
mod codec;
mod docs;
mod schema;
mod set;
mod structure;

pub use choice::choice;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use rift_builds::Builds;
pub use set::set;
pub use structure::structure;

use crate::parse::Newtype;

pub fn newtype(Newtype { input, inner }: &Newtype, wire: &TokenStream) -> TokenStream {
    let ident = &input.ident;
    quote! {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #input

        impl #wire::__rt::Inspect for #ident {}

        #wire::__newtype!(#ident, #inner);
    }
}

/// Puts `items` out of sight of the user's module and of its lints.
fn private(wire: &TokenStream, items: &TokenStream) -> TokenStream {
    quote! {
        #[allow(unused, nonstandard_style, unreachable_patterns, clippy::all, clippy::pedantic, clippy::nursery)]
        const _: () = {
            use #wire::__rt;

            #items
        };
    }
}

/// A literal such as `0x1_ffff`.
pub fn hex(number: u128) -> Literal {
    let mut digits = format!("{number:x}");
    for place in (1..digits.len()).rev().skip(3).step_by(4) {
        digits.insert(place, '_');
    }
    format!("0x{digits}").parse().expect("it is a literal")
}

/// A number with no suffix.
fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// An expression for `builds`.
fn builds(builds: Builds) -> TokenStream {
    let bits = hex(builds.to_bits());
    quote!(__rt::Builds::from_bits(#bits))
}

/// A pattern for the index of any of `builds`.
fn indices(builds: Builds) -> TokenStream {
    if builds == Builds::ALL {
        return quote!(_);
    }
    let ranges =
        builds.ranges().map(|(first, last)| match (number(first.index()), number(last.index())) {
            (only, _) if first == last => only.into_token_stream(),
            (first, last) => quote!(#first..=#last),
        });
    quote!(#(#ranges)|*)
}

/// All of a read function's signature but its name, with its own parameters `before` and `after`.
fn read_signature(before: &TokenStream, after: &TokenStream) -> TokenStream {
    quote! {
        <__R: __rt::Read + __rt::Seek>(&mut self, #before reader: &mut __rt::Reader<__R>, ctx: __rt::Ctx, #after)
            -> ::core::result::Result<(), __rt::DekuError>
    }
}

/// All of a write function's signature but its name.
fn write_signature() -> TokenStream {
    quote! {
        <__W: __rt::Write + __rt::Seek>(&self, writer: &mut __rt::Writer<__W>, out: __rt::Out<'_>)
            -> ::core::result::Result<(), __rt::DekuError>
    }
}
