//! The grammar of `fields(...)`: a variant's wire order.

use proc_macro2::{Span, TokenStream};
use rift_builds::Derived;
use syn::{
    Ident, LitInt, Token, Type, braced,
    ext::IdentExt,
    parenthesized,
    parse::{Parse, ParseStream, Parser},
    token,
};

use super::keys::split;
use crate::mistakes::Mistakes;

/// An integer type on the wire.
#[derive(Clone, Copy, PartialEq)]
pub struct Int {
    pub bytes: usize,
    pub signed: bool,
}

impl Int {
    pub fn named(name: &str) -> Option<Self> {
        let (sign, bits) = name.split_at_checked(1)?;
        let bytes = [1, 2, 4, 8].into_iter().find(|bytes| (bytes * 8).to_string() == bits)?;
        matches!(sign, "u" | "i").then_some(Self { bytes, signed: sign == "i" })
    }
}

impl Parse for Int {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let int = input.parse::<Ident>().ok().and_then(|name| Self::named(&name.to_string()));
        int.ok_or_else(|| syn::Error::new(span, "expected an integer type, such as `u8` or `u32`"))
    }
}

/// What follows the colon in `side: u16`, `name: 40` or `starts_at: f32`.
#[derive(Clone, Copy)]
pub enum Width {
    Int(Int),
    /// Bytes of a text or a gap, entries of a list, or bits in a word.
    Count(usize),
    F32,
    Varint,
}

impl Parse for Width {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let width = if input.peek(LitInt) {
            Some(input.parse::<LitInt>()?.base10_parse()?)
                .filter(|count| *count > 0)
                .map(Self::Count)
        } else {
            let name = input.parse::<Ident>().map(|name| name.to_string()).unwrap_or_default();
            match &*name {
                "f32" => Some(Self::F32),
                "varint" => Some(Self::Varint),
                _ => Int::named(&name).map(Self::Int),
            }
        };
        width.ok_or_else(|| {
            syn::Error::new(
                span,
                "expected a width: an integer type, `f32`, `varint`, or a number above 0",
            )
        })
    }
}

/// What an entry, or a member of a word, stands for.
#[derive(Clone)]
pub enum Named {
    Field {
        name: Ident,
        encoding: Option<Box<Type>>,
    },
    Derived(Derived, Ident),
    /// `_: u32 = len(field)`
    Stated(Derived, Ident),
    /// `size(self)`
    Span,
    /// `_: u32 = 15`
    Constant(u64),
    Gap,
}

/// One name in `fields(...)`, with its width if it gives one.
#[derive(Clone)]
pub struct Member {
    pub what: Named,
    pub width: Option<Width>,
    pub span: Span,
}

/// One item of `fields(...)`: a member, a bit word such as `u8 { a: 3, b }`, or `end`.
#[derive(Clone)]
pub enum Entry {
    One(Member),
    Word { int: Int, members: Vec<Member> },
    End,
}

impl Entry {
    pub fn members(&self) -> &[Member] {
        match self {
            Self::One(member) => std::slice::from_ref(member),
            Self::Word { members, .. } => members,
            Self::End => &[],
        }
    }
}

pub fn parse(tokens: TokenStream, mistakes: &mut Mistakes) -> Vec<Entry> {
    split(tokens).into_iter().filter_map(|entry| parse_entry(entry, mistakes)).collect()
}

fn parse_entry(tokens: TokenStream, mistakes: &mut Mistakes) -> Option<Entry> {
    if tokens.to_string() == "end" {
        return Some(Entry::End);
    }
    let parser = |input: ParseStream<'_>| {
        if !input.peek2(token::Brace) {
            return input.parse().map(Entry::One);
        }
        let (int, members);
        int = input.parse()?;
        braced!(members in input);
        let members = split(members.parse()?).into_iter();
        Ok(Entry::Word {
            int,
            members: members.filter_map(|m| mistakes.take(syn::parse2(m))).collect(),
        })
    };
    let entry = parser.parse2(tokens);
    mistakes.take(entry)
}

/// `len(field)` and its like.
fn derived(input: ParseStream<'_>) -> syn::Result<(Derived, Ident)> {
    let (how, field): (Ident, _);
    how = input.parse()?;
    parenthesized!(field in input);
    let Some(known) = Derived::ALL.into_iter().find(|known| how == known.name()) else {
        let hint =
            if how == "header" { "; mark the field `#[layout(header = \"range\")]`" } else { "" };
        let known = "`len`, `size`, `has`, `lacks`, `tag` and `taken`";
        return Err(syn::Error::new(
            how.span(),
            format!("unknown `{how}(...)`; there are {known}{hint}"),
        ));
    };
    Ok((known, field.call(Ident::parse_any)?))
}

/// What follows the sign in `_: u32 = ...`.
fn stated(input: ParseStream<'_>) -> syn::Result<Named> {
    let span = input.span();
    if input.peek(LitInt) {
        return input.parse::<LitInt>()?.base10_parse().map(Named::Constant);
    }
    match derived(input) {
        Ok((how @ (Derived::Len | Derived::Size), field)) => Ok(Named::Stated(how, field)),
        _ => Err(syn::Error::new(span, "expected a number, `len(field)` or `size(field)`")),
    }
}

impl Parse for Member {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let mut what = if input.parse::<Option<Token![_]>>()?.is_some() {
            Named::Gap
        } else if input.peek2(token::Paren) {
            match derived(input)? {
                (Derived::Size, field) if field == "self" => Named::Span,
                (how, field) => Named::Derived(how, field),
            }
        } else {
            let name = input.parse()?;
            let encoding =
                input.parse::<Option<Token![as]>>()?.map(|_| input.parse()).transpose()?;
            Named::Field { name, encoding }
        };
        let width = input.parse::<Option<Token![:]>>()?.map(|_| input.parse()).transpose()?;
        if matches!(what, Named::Gap) && input.parse::<Option<Token![=]>>()?.is_some() {
            what = stated(input)?;
        }
        if !input.is_empty() {
            return Err(input.error(
                "expected a comma; an entry is `field`, `field as Encoding` or `field: width`",
            ));
        }
        Ok(Self { what, width, span })
    }
}
