//! Collects every mistake in an item, so that they are reported together.

use std::fmt::Display;

use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use rift_builds::{Build, Builds};

#[derive(Default)]
pub struct Mistakes {
    errors: Vec<syn::Error>,
    /// Mistakes that are found build by build, and reported once with all their builds.
    by_build: Vec<(Span, String, Builds)>,
    incomplete: bool,
}

impl Mistakes {
    pub fn add(&mut self, span: Span, message: impl Display) {
        self.errors.push(syn::Error::new(span, message));
    }

    /// As [`add`](Self::add), but underlines all of `tokens`.
    pub fn add_over(&mut self, tokens: impl ToTokens, message: impl Display) {
        self.errors.push(syn::Error::new_spanned(tokens, message));
    }

    /// `{builds}` in `message` stands for every build on which this mistake is found.
    pub fn add_on(&mut self, build: Build, span: Span, message: String) {
        let is_same = |other: Span| format!("{other:?}") == format!("{span:?}");
        match self.by_build.iter_mut().find(|(at, text, _)| *text == message && is_same(*at)) {
            Some((.., builds)) => *builds = builds.union(Builds::only(build)),
            None => self.by_build.push((span, message, Builds::only(build))),
        }
    }

    /// The value, or else `None` with the error noted and the declaration marked incomplete.
    pub fn take<T>(&mut self, result: syn::Result<T>) -> Option<T> {
        result
            .map_err(|error| {
                self.errors.push(error);
                self.incomplete = true;
            })
            .ok()
    }

    /// Notes a mistake that leaves part of the declaration unknown; see
    /// [`is_complete`](Self::is_complete).
    pub fn add_gap(&mut self, span: Span, message: impl Display) {
        self.take::<()>(Err(syn::Error::new(span, message)));
    }

    /// Whether all of the declaration was understood. If not, a check that something is missing
    /// would only echo an earlier mistake.
    pub fn is_complete(&self) -> bool {
        !self.incomplete
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.by_build.is_empty()
    }

    pub fn into_errors(self) -> TokenStream {
        let by_build = self.by_build.into_iter().map(|(span, message, builds)| {
            syn::Error::new(span, message.replace("{builds}", &builds.to_string()))
        });
        self.errors.into_iter().chain(by_build).map(syn::Error::into_compile_error).collect()
    }
}
