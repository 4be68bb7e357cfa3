//! The Rust expressions that deku's attributes hold in quotes.

use proc_macro2::{Span, TokenStream};
use syn::{
    Lit, LitStr,
    parse::{Parse, ParseStream},
};

use super::types;

/// One such expression. In `tokens`, `deku::reader` and its like have become our locals, such as
/// `__reader`.
#[derive(Clone)]
pub struct Rule {
    /// As the user wrote it.
    pub text: String,
    pub tokens: TokenStream,
    pub span: Span,
}

impl Rule {
    pub fn new(text: String, span: Span) -> syn::Result<Self> {
        let names = ["reader", "writer", "bit_offset", "byte_offset"];
        let local =
            |code: String, name| code.replace(&format!("deku::{name}"), &format!("__{name}"));
        // The call site's span lets it see the expansion's locals, even if a `macro_rules!` wrote
        // the attribute.
        let span = Span::call_site().located_at(span);
        let tokens = LitStr::new(&names.into_iter().fold(text.clone(), local), span).parse()?;
        Ok(Self { text, tokens, span })
    }

    /// Its value, if it is one number.
    pub fn literal(&self) -> Option<usize> {
        types::literal(&syn::parse2(self.tokens.clone()).ok()?)
    }

    pub fn mentions(&self, name: &str) -> bool {
        types::mentions(self.tokens.clone(), name)
    }

    pub fn needs_offset(&self) -> bool {
        self.mentions("__bit_offset") || self.mentions("__byte_offset")
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Parse for Rule {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        match input.parse() {
            Ok(Lit::Str(text)) => Self::new(text.value(), span),
            Ok(Lit::Int(number)) => Self::new(number.to_string(), span),
            _ => Err(syn::Error::new(span, "expected an expression in quotes, or a number")),
        }
    }
}
