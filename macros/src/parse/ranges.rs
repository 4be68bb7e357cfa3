//! Build ranges, and values that change from build to build.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use rift_builds::{Build, BuildError, Builds};
use syn::{
    LitStr, Token,
    parse::{Parse, ParseStream, Parser},
    spanned::Spanned,
};

use super::keys::{Keys, split};
use crate::mistakes::Mistakes;

/// A string such as `"1.0.0.110..=1.0.0.121"`.
#[derive(Clone, Copy)]
pub struct Range {
    pub builds: Builds,
    /// The builds at the ends that are written out. Those have to be builds of the item, whereas an
    /// open end just stops where the item does.
    pub ends: Builds,
    pub span: Span,
}

impl Range {
    pub fn all(span: Span) -> Self {
        Self { builds: Builds::ALL, ends: Builds::NONE, span }
    }
}

impl Parse for Range {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let text = quoted(input, r#"expected a range in quotes, such as "1.0.0.110..=1.0.0.121""#)?;
        let (builds, ends) = Builds::parse_with_ends(&text.value())
            .map_err(|error| syn::Error::new(text.span(), error))?;
        Ok(Self { builds, ends, span: text.span() })
    }
}

fn quoted(input: ParseStream<'_>, expected: &str) -> syn::Result<LitStr> {
    input.parse().map_err(|error| syn::Error::new(error.span(), expected))
}

/// One value, or a table such as `["1.0.0.110" => 75, "4.1" => 76, "4.20" => none]`, where each
/// value holds from its build up to the next.
pub struct ByBuild<T> {
    /// Where the key is, if it is given.
    pub key: Option<Span>,
    pub steps: Vec<Step<T>>,
}

/// One row of a [`ByBuild`]: a value, and the builds on which it holds.
pub struct Step<T> {
    pub range: Range,
    pub value: T,
    pub span: Span,
}

impl<T> Default for ByBuild<T> {
    fn default() -> Self {
        Self { key: None, steps: Vec::new() }
    }
}

impl<T> ByBuild<T> {
    pub fn at(&self, build: Build) -> Option<&T> {
        self.steps.iter().find(|step| step.range.builds.contains(build)).map(|step| &step.value)
    }

    pub fn builds(&self) -> Builds {
        self.steps.iter().map(|step| step.range.builds).collect()
    }

    /// Keeps the key and drops its values.
    pub fn forget(&mut self) {
        self.steps.clear();
    }
}

impl<T: Parse> ByBuild<T> {
    /// The key `name`; empty if it is not given.
    pub fn parse(keys: &Keys, name: &str, example: &str, mistakes: &mut Mistakes) -> Self {
        let key = keys.get(name).map(|key| key.name.span());
        let steps = match keys.tokens(name, example, mistakes) {
            None => Vec::new(),
            Some(tokens) => match &tokens.clone().into_iter().collect::<Vec<_>>()[..] {
                [TokenTree::Group(table)] if table.delimiter() == Delimiter::Bracket => {
                    if table.stream().is_empty() {
                        mistakes
                            .add_gap(table.span(), r#"an empty table; add a `"build" => value`"#);
                    }
                    steps(table.stream(), mistakes)
                }
                _ => Vec::from_iter(step(Range::all(tokens.span()), tokens, mistakes)),
            },
        };
        Self { key, steps }
    }
}

fn step<T: Parse>(range: Range, value: TokenStream, mistakes: &mut Mistakes) -> Option<Step<T>> {
    let span = value.span();
    Some(Step { range, value: mistakes.take(syn::parse2(value))?, span })
}

fn steps<T: Parse>(table: TokenStream, mistakes: &mut Mistakes) -> Vec<Step<T>> {
    let mut steps: Vec<Step<T>> = Vec::new();
    let mut previous: Option<Build> = None;
    for row in split(table) {
        let Some((build, span, value)) = mistakes.take(parse_row.parse2(row)) else { continue };
        if let Some(previous) = previous.filter(|previous| *previous >= build) {
            mistakes.add_gap(
                span,
                format!("{build} is not after {previous}; list builds oldest first"),
            );
            continue;
        }
        previous = Some(build);
        let builds = Builds::since(build);
        if let Some(last) = steps.last_mut() {
            last.range.builds = last.range.builds.difference(builds);
        }
        if value.to_string() != "none" {
            steps.extend(step(Range { builds, ends: Builds::only(build), span }, value, mistakes));
        }
    }
    steps
}

fn parse_row(input: ParseStream<'_>) -> syn::Result<(Build, Span, TokenStream)> {
    let text = quoted(input, r#"expected a row such as `"1.0.0.110" => 75`"#)?;
    let arrow = input.parse::<Token![=>]>()?;
    if input.is_empty() {
        return Err(syn::Error::new_spanned(arrow, "give a value after this, or `none`"));
    }
    let value = input.parse()?;
    let known = |build: Build| {
        if build == build.known() { Ok(build) } else { Err(BuildError::Unlisted(build)) }
    };
    let build = text
        .value()
        .parse()
        .and_then(known)
        .map_err(|error| syn::Error::new(text.span(), error))?;
    Ok((build, text.span(), value))
}
