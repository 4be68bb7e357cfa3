//! What can be told about a type from how it is written, which is all that a macro sees of it.

use proc_macro2::{TokenStream, TokenTree};
use syn::{Expr, GenericArgument, Lit, PathArguments, Type};

use super::Int;

/// `ty` without the invisible brackets that a `macro_rules!` puts around it.
pub fn peeled(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => peeled(&group.elem),
        _ => ty,
    }
}

/// The first argument of `ty`, if it is `name<..>`.
fn argument<'a>(ty: &'a Type, name: &str) -> Option<&'a GenericArgument> {
    let Type::Path(path) = peeled(ty) else { return None };
    let last = path.path.segments.last().filter(|last| last.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    arguments.args.first()
}

/// `T`, if `ty` is `wrapper<T>`.
pub fn wrapped<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    match argument(ty, wrapper)? {
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

/// The name of a type that is written without a path: `Text` for `Text<64>`.
pub fn bare_name(ty: &Type) -> Option<String> {
    match peeled(ty) {
        Type::Path(path) if path.path.segments.len() == 1 => {
            Some(path.path.segments[0].ident.to_string())
        }
        _ => None,
    }
}

pub fn is_named(ty: &Type, name: &str) -> bool {
    bare_name(ty).is_some_and(|own| own == name)
}

pub fn int(ty: &Type) -> Option<Int> {
    Int::named(&bare_name(ty)?)
}

/// The value of an expression that is one number.
pub fn literal(expr: &Expr) -> Option<usize> {
    match expr {
        Expr::Group(group) => literal(&group.expr),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        _ => None,
    }
}

/// The type of the entries of an array, at any depth; or else `ty`.
pub fn element(ty: &Type) -> &Type {
    match peeled(ty) {
        Type::Array(array) => element(&array.elem),
        ty => ty,
    }
}

/// Whether it is a number, a `bool` or an array of them.
pub fn is_primitive(ty: &Type) -> bool {
    let ty = element(ty);
    int(ty).is_some() || ["bool", "f32", "f64"].iter().any(|name| is_named(ty, name))
}

/// How many bytes it takes, if its name shows that. A field of any other type is read by itself and
/// not in a block, which gives the same result a little more slowly.
pub fn width(ty: &Type) -> Option<usize> {
    if let Type::Array(array) = peeled(ty) {
        return Some(width(&array.elem)? * literal(&array.len)?);
    }
    Some(match &*bare_name(ty)? {
        "bool" | "Node" => 1,
        "f32" | "NetId" | "ClientId" | "RegionId" | "GridPoint" => 4,
        "f64" | "Vec2" => 8,
        "Vec3" => 12,
        "Text" => match argument(ty, "Text")? {
            GenericArgument::Const(len) => literal(len)?,
            _ => return None,
        },
        name => Int::named(name)?.bytes,
    })
}

/// Whether `tokens` have `name` as an identifier or a punctuation mark. A field or method after a
/// dot does not count.
pub fn mentions(tokens: TokenStream, name: &str) -> bool {
    let mut dots = 0;
    tokens.into_iter().any(|token| {
        let is_member = dots == 1;
        dots = if matches!(&token, TokenTree::Punct(it) if it.as_char() == '.') {
            dots + 1
        } else {
            0
        };
        match token {
            TokenTree::Group(group) => mentions(group.stream(), name),
            TokenTree::Ident(ident) => ident == name && !is_member,
            TokenTree::Punct(punct) => name.chars().eq([punct.as_char()]),
            TokenTree::Literal(_) => false,
        }
    })
}
