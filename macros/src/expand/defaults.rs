//! What a field is where it is not sent.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Type;

use super::{
    at, handed,
    head::Head,
    scope::{Scope, local, surroundings},
};
use crate::{
    parse::{Field, Rule, Struct, types},
    resolve::Form,
};

/// The entries of a default of `vec![…]`, which the codec can use without allocating.
pub fn entries(field: &Field) -> Option<TokenStream> {
    let Some(syn::Expr::Macro(syn::ExprMacro { mac, .. })) = &field.default else { return None };
    let entries = &mac.tokens;
    (mac.path.is_ident("vec") && !entries.is_empty()).then(|| quote!([#entries]))
}

/// The default of `ty`. Arrays are built entry by entry, because `Default` stops at a length of 32.
fn blank(ty: &Type) -> TokenStream {
    if let Type::Array(array) = ty {
        let entry = blank(&array.elem);
        return quote!(::core::array::from_fn(|_| #entry));
    }
    quote_spanned!(at(ty)=> __rt::Default::default())
}

/// A value that deku's keys give the field, if it needs nothing but the fields before it.
fn rule<'a>(item: &Struct, field: &'a Field) -> Option<&'a Rule> {
    let equal = field.deku.assert_eq.as_ref().filter(|_| types::int(field.ty()).is_some());
    let needs_ctx = |rule: &Rule| {
        let is_used = |pat: &syn::Pat| rule.mentions(&quote!(#pat).to_string());
        item.deku.ctx.iter().any(|arg| is_used(&arg.pat))
    };
    let is_free = |rule: &&Rule| !(rule.mentions("?") || rule.needs_offset() || needs_ctx(rule));
    field.deku.default.as_ref().or(equal).filter(is_free).filter(|it| !it.mentions(&field.name()))
}

/// Whether the field's type may have no `Default`, so that a value has to be searched for by
/// reading trial bytes.
fn is_searched(item: &Struct, forms: &[Form], index: usize) -> bool {
    let field = &item.fields[index];
    let is_container = ["Option", "Vec"].iter().any(|it| types::wrapped(field.ty(), it).is_some());
    Form::is_foreign(forms, item, index) && !field.deku.skip && !is_container
}

/// The default of a field; `None` if it depends on other fields or has to be searched for.
fn simple(item: &Struct, forms: &[Form], index: usize) -> Option<TokenStream> {
    let field = &item.fields[index];
    match &field.default {
        Some(value) => Some(quote!(#value)),
        None if rule(item, field).is_some() || is_searched(item, forms, index) => None,
        None => Some(blank(field.ty())),
    }
}

/// The value of a field on a build that lacks it. It is never searched for, because a failed search
/// panics, and this runs during a read.
pub fn of(item: &Struct, forms: &[Form], index: usize) -> TokenStream {
    let Field { ident, deku, .. } = &item.fields[index];
    simple(item, forms, index).unwrap_or_else(|| {
        if deku.temp || rule(item, &item.fields[index]).is_none() {
            blank(item.fields[index].ty())
        } else {
            quote!(<Self as ::core::default::Default>::default().#ident)
        }
    })
}

/// The code in `default()` that searches for a value of a field whose type has no `Default`.
fn search(scope: &Scope<'_>, field: &Field) -> TokenStream {
    let (item, name) = (scope.item, field.name());
    let names_field = |ctx: &Rule| item.fields.iter().any(|it| ctx.mentions(&it.name()));
    if !(field.deku.ctx.as_ref().is_some_and(names_field) && item.deku.stands_alone()) {
        let read = handed::read_leaf(scope, field);
        return quote!(__rt::first_value(#name, |from| #read));
    }
    let declared = item.kept().filter_map(|(_, Field { ident, default, .. })| {
        default.as_ref().map(|default| quote!(__found.#ident = #default;))
    });
    quote!({
        let mut __found = __rt::first_struct::<Self>(#name);
        #(#declared)*
        return __found;
    })
}

pub fn implement(item: &Struct, forms: &[Form], head: &Head) -> TokenStream {
    let indices: Vec<_> = (0..item.fields.len()).collect();
    let is_simple = indices.iter().all(|index| simple(item, forms, *index).is_some());
    let locals = indices.iter().filter(|_| !is_simple).map(|&index| {
        let (field, local) = (&item.fields[index], local(index));
        let ty = field.ty();
        let scope = Scope { locals: Some(&indices[..index]), ..Scope::new(item, quote!()) };
        let value = simple(item, forms, index).or_else(|| Some(scope.eval(rule(item, field)?)));
        let value = value.unwrap_or_else(|| {
            let found = search(&scope, field);
            quote!(match __rt::probe::Kind::<#ty>::blank() { __rt::Some(it) => it, _ => #found })
        });
        quote!(let #local: #ty = #value;)
    });
    let fields = item.kept().map(|(index, Field { ident, .. })| {
        let local = local(index);
        let value = simple(item, forms, index).filter(|_| is_simple).unwrap_or(quote!(#local));
        quote!(#ident: #value)
    });
    let surroundings = (!is_simple).then(|| surroundings(&quote!(__rt::Build::NEWEST)));
    let head = head.of(&quote!(::core::default::Default));
    quote! {
        #head {
            #[inline]
            fn default() -> Self {
                #surroundings
                #(#locals)*
                Self { #(#fields,)* residue: __rt::Default::default() }
            }
        }
    }
}
