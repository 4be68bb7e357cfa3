//! The item's `#[derive]`s. The expansion implements some of those traits itself, in place of the
//! derive.

use syn::{DeriveInput, Ident, Path, Token, punctuated::Punctuated};

use super::{
    ends_in,
    keys::{Keys, split},
};
use crate::mistakes::Mistakes;

/// The traits that every declaration gets.
const COMMON: [&str; 4] = ["Clone", "Debug", "Default", "PartialEq"];
const DEKU: [&str; 3] = ["DekuRead", "DekuWrite", "DekuSize"];

#[derive(Default)]
pub struct Derives {
    /// All that the user wrote.
    written: Vec<Path>,
    /// The paths by which the user named deku's macros.
    pub deku: Vec<Path>,
    /// The common traits that the user implements by hand.
    without: Vec<Ident>,
}

impl Derives {
    /// Removes from `input` the derives whose traits the expansion implements, which would clash:
    /// the common ones, deku's, and those in `also`.
    pub fn take(input: &mut DeriveInput, also: &[&str]) -> Self {
        let mut derives = Self::default();
        for attr in &mut input.attrs {
            let is_dekus = ends_in(attr.path(), "deku_derive");
            let paths = attr.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated);
            let Some(paths) = paths.ok().filter(|_| is_dekus || attr.path().is_ident("derive"))
            else {
                continue;
            };
            let is_in = |path: &Path, names: &[&str]| names.iter().any(|name| ends_in(path, name));
            if is_dekus {
                derives.deku.push(attr.path().clone());
            } else {
                derives.deku.extend(paths.iter().filter(|path| is_in(path, &DEKU)).cloned());
            }
            let kept =
                paths.iter().filter(|path| !is_in(path, &[&COMMON, &DEKU[..], also].concat()));
            *attr = syn::parse_quote!(#[derive(#(#kept),*)]);
            derives.written.extend(paths);
        }
        derives
    }

    /// Reads the key `without(Debug, Default)`.
    pub(super) fn opt_out(&mut self, keys: &Keys, mistakes: &mut Mistakes) {
        for word in keys.tokens("without", "without(Debug)", mistakes).into_iter().flat_map(split) {
            match syn::parse2::<Ident>(word.clone()) {
                Ok(name) if COMMON.iter().any(|common| name == common) => self.without.push(name),
                _ => mistakes.add_over(word, "expected `Clone`, `Debug`, `Default` or `PartialEq`"),
            }
        }
    }

    pub fn find(&self, name: &str) -> Option<&Path> {
        self.written.iter().find(|path| ends_in(path, name))
    }

    /// Whether the user derives this trait.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// Whether the expansion is to implement this common trait.
    pub fn supplies(&self, name: &str) -> bool {
        self.without.iter().all(|own| own != name)
    }

    pub fn is_deku(&self) -> bool {
        !self.deku.is_empty()
    }
}
