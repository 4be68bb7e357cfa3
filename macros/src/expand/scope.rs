//! deku's expressions, each in a block that gives it the names it uses.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{BinOp, Expr, Ident, Pat, PatType};

use super::{at, number};
use crate::parse::{Rule, Struct, types};

/// The local that holds a field while its struct is read.
pub fn local(index: usize) -> Ident {
    format_ident!("__{index}")
}

/// Defines the locals that a read or a write would have, for an expression that is evaluated
/// outside both.
pub fn surroundings(build: &TokenStream) -> TokenStream {
    quote!(let (build, __bit_offset, __byte_offset) = (#build, 0_usize, 0_usize);)
}

/// What the names in an expression refer to, at one point of the generated code.
#[derive(Clone)]
pub struct Scope<'a> {
    pub item: &'a Struct,
    /// The fields that have been read into locals so far; `None` if fields come from `self`.
    pub locals: Option<&'a [usize]>,
    /// Whether the struct's context is at hand, as `__ctx`.
    pub has_ctx: bool,
    /// The fields that a write leaves out, each with what a reader will take it for.
    pub unsent: &'a [(usize, TokenStream)],
    /// What to return if an expression fails. It may use the error, as `__error`.
    pub fail: TokenStream,
}

impl<'a> Scope<'a> {
    /// A scope that takes fields from `self`, outside any read or write.
    pub fn new(item: &'a Struct, fail: TokenStream) -> Self {
        Self { item, locals: None, has_ctx: false, unsent: &[], fail }
    }

    pub fn failing(&self, fail: TokenStream) -> Self {
        Self { fail, ..self.clone() }
    }

    fn give_up(&self, why: &str) -> TokenStream {
        let fail = &self.fail;
        quote!({ let __error = __rt::invalid(#why); return #fail; })
    }

    /// A reference to a field.
    pub fn field(&self, index: usize) -> TokenStream {
        let field = &self.item.fields[index];
        let (ident, ty, local) = (&field.ident, field.ty(), local(index));
        if self.locals.is_some() {
            return quote!(&#local);
        } else if let Some((_, value)) = self.unsent.iter().find(|(own, _)| *own == index) {
            return quote!(&{ let __it: #ty = #value; __it });
        } else if !field.deku.temp {
            return quote_spanned!(at(ty)=> &self.#ident);
        }
        let value = match &field.deku.temp_value {
            Some(rule) => self.eval_with(rule, &rule.tokens, index),
            None => self.give_up("it is `temp` and has no `temp_value`"),
        };
        let value = field.deku.cond.as_ref().map_or(value.clone(), |cond| {
            let eval = |rule: &Rule| self.eval_with(rule, &rule.tokens, index);
            let unsent = field.deku.default.as_ref().map_or(quote!(__rt::Default::default()), eval);
            let holds = eval(cond);
            quote!(if #holds { #value } else { #unsent })
        });
        let junk = self.item.junk_of_temp(index).map(number).map(|at| {
            quote! {
                let __it = __rt::stated(&self.residue.unused_on(build), #at, 8, __it as u64) as #ty;
            }
        });
        quote!(&{ let __it: #ty = #value; #junk __it })
    }

    /// The value of the parameter of deku's `ctx` at index `place`. Outside a read or a write there
    /// is no context, so it is a default.
    fn parameter(&self, place: usize, ty: &syn::Type) -> TokenStream {
        let deku = &self.item.deku;
        let member = (deku.ctx.len() > 1).then(|| syn::Index::from(place)).into_iter();
        match &deku.ctx_default {
            _ if self.has_ctx => quote!(__ctx #(.#member)*),
            Some(Rule { tokens, .. }) => quote!((#tokens) #(.#member)*),
            None => {
                let give_up = self.give_up("it depends on a context; add `ctx_default`");
                quote! {
                    match __rt::probe::Kind::<#ty>::blank() { __rt::Some(it) => it, _ => #give_up }
                }
            }
        }
    }

    /// A `let` for the fields and parameters that `rule` mentions. The `temp` fields from index
    /// `before` on are left out, so that a `temp_value` cannot depend on itself.
    fn bindings(&self, rule: &Rule, before: usize) -> TokenStream {
        let ctx = self.item.deku.ctx.iter().enumerate();
        let used = |arg: &PatType| !matches!(&*arg.pat, Pat::Ident(it) if !rule.mentions(&it.ident.to_string()));
        let ctx = ctx.filter(|(_, arg)| used(arg)).map(|(place, PatType { pat, ty, .. })| {
            let value = self.parameter(place, ty);
            (quote!(#pat), quote!(::core::convert::identity::<#ty>(#value)))
        });
        let fields = self.item.fields.iter().enumerate().filter(|(index, field)| {
            let is_known =
                self.locals.map_or(!field.deku.temp || *index < before, |it| it.contains(index));
            is_known && rule.mentions(&field.ident.to_string())
        });
        let fields = fields.map(|(index, field)| {
            let mut name = field.ident.clone();
            name.set_span(Span::call_site());
            (name.into_token_stream(), self.field(index))
        });
        // One `let` binds them all. With one each, a field named like one of our locals would hide
        // that local from the values after it.
        let (mut names, mut values): (Vec<_>, Vec<_>) = fields.unzip();
        for (name, value) in ctx {
            if !names.iter().any(|own| own.to_string() == name.to_string()) {
                names.push(name);
                values.push(value);
            }
        }
        if names.is_empty() { quote!() } else { quote!(let (#(#names,)*) = (#(#values,)*);) }
    }

    /// `code`, which has the tokens of `rule` in it, with their names in scope.
    pub fn bound(&self, rule: &Rule, code: &TokenStream) -> TokenStream {
        let bindings = self.bindings(rule, usize::MAX);
        quote!({ #bindings #code })
    }

    fn eval_with(&self, rule: &Rule, code: &TokenStream, before: usize) -> TokenStream {
        let (bindings, fail) = (self.bindings(rule, before), &self.fail);
        if !rule.mentions("?") {
            return quote!(({ #bindings #code }));
        }
        quote!((match { #bindings __rt::attempt(|| __rt::Ok(#code)) } {
            __rt::Ok(it) => it,
            __rt::Err(__error) => return #fail,
        }))
    }

    /// The value of `rule`.
    pub fn eval(&self, rule: &Rule) -> TokenStream {
        self.eval_with(rule, &rule.tokens, usize::MAX)
    }

    /// The value of `rule` as an `Option<i128>`, by arithmetic that cannot overflow.
    pub fn length(&self, rule: &Rule) -> TokenStream {
        let expr = syn::parse2(rule.tokens.clone()).unwrap_or(Expr::Verbatim(rule.tokens.clone()));
        self.eval_with(rule, &checked(&expr), usize::MAX)
    }
}

fn operation(expr: &Expr) -> Option<(&Expr, Ident, &Expr)> {
    let binary = match expr {
        Expr::Paren(inner) => return operation(&inner.expr),
        Expr::Cast(cast) if types::is_named(&cast.ty, "usize") => return operation(&cast.expr),
        Expr::Binary(binary) => binary,
        _ => return None,
    };
    let name = match binary.op {
        BinOp::Add(_) => "add",
        BinOp::Sub(_) => "sub",
        BinOp::Mul(_) => "mul",
        BinOp::Div(_) => "div",
        BinOp::Rem(_) => "rem",
        _ => return None,
    };
    Some((&binary.left, format_ident!("checked_{name}"), &binary.right))
}

fn checked(expr: &Expr) -> TokenStream {
    if let Some((left, operation, right)) = operation(expr) {
        let (left, right) = (checked(left), checked(right));
        quote!(__rt::combine(#left, i128::#operation, #right))
    } else if let Some(value) = types::literal(expr) {
        quote!(__rt::Term::wide(&#value))
    } else {
        quote!(__rt::Term::wide(&(#expr)))
    }
}
