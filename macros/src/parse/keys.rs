//! The `key`, `key = value` and `key(...)` of an attribute. Each is parsed apart from the others,
//! so that a mistake in one hides none in the next.

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::parse::{Parse, Parser};

use crate::mistakes::Mistakes;

/// Splits at each comma that is outside brackets, angle brackets included.
pub fn split(tokens: TokenStream) -> Vec<TokenStream> {
    let mut pieces = vec![TokenStream::new()];
    let (mut depth, mut after_joint) = (0_usize, false);
    for token in tokens {
        let punct = if let TokenTree::Punct(punct) = &token { Some(punct) } else { None };
        match punct.map(proc_macro2::Punct::as_char) {
            Some(',') if depth == 0 => {
                pieces.push(TokenStream::new());
                continue;
            }
            Some('<') => depth += 1,
            Some('>') if !after_joint => depth = depth.saturating_sub(1),
            _ => {}
        }
        after_joint =
            punct.is_some_and(|p| p.spacing() == Spacing::Joint && "=-".contains(p.as_char()));
        pieces.last_mut().expect("there is a first piece").extend([token]);
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

pub struct Key {
    pub name: Ident,
    /// What follows `=`, or is in the parentheses.
    pub value: Option<TokenStream>,
}

pub struct Keys(Vec<Key>);

/// Parses the keys of several attributes as one list. `valid` are the keys allowed here, and
/// `place` is what an error calls the thing that they are on.
pub fn parse(
    lines: impl IntoIterator<Item = TokenStream>,
    valid: &[&str],
    place: &str,
    mistakes: &mut Mistakes,
) -> Keys {
    let mut keys: Vec<Key> = Vec::new();
    for piece in lines.into_iter().flat_map(split) {
        let Some(key) = mistakes.take(key(&piece)) else { continue };
        let (name, span) = (key.name.to_string(), key.name.span());
        if valid.is_empty() {
            mistakes.add(span, format!("{place} takes no keys; remove `{name}`"));
        } else if !valid.contains(&&*name) {
            let valid = valid.join("`, `");
            mistakes.add_gap(span, format!("unknown key `{name}`; {place} takes `{valid}`"));
        } else if keys.iter().any(|earlier| earlier.name == name) {
            mistakes.add_gap(span, format!("`{name}` is given twice; keep one"));
        } else {
            keys.push(key);
        }
    }
    Keys(keys)
}

fn key(piece: &TokenStream) -> syn::Result<Key> {
    let mut tokens = piece.clone().into_iter();
    let bad = || syn::Error::new_spanned(piece, "expected `key`, `key = value` or `key(...)`");
    let Some(TokenTree::Ident(name)) = tokens.next() else { return Err(bad()) };
    let value = match (tokens.next(), tokens.collect::<TokenStream>()) {
        (None, _) => None,
        (Some(TokenTree::Punct(sign)), rest) if sign.as_char() == '=' && !rest.is_empty() => {
            Some(rest)
        }
        (Some(TokenTree::Group(group)), rest)
            if group.delimiter() == Delimiter::Parenthesis && rest.is_empty() =>
        {
            Some(group.stream())
        }
        _ => return Err(bad()),
    };
    Ok(Key { name, value })
}

impl Keys {
    pub fn get(&self, name: &str) -> Option<&Key> {
        self.0.iter().find(|key| key.name == name)
    }

    /// The index in `names` of the key that is given. Giving more than one is a mistake.
    pub fn one_of(&self, names: &[&str], mistakes: &mut Mistakes) -> Option<usize> {
        let mut given = names.iter().enumerate().filter_map(|(at, it)| Some((at, self.get(it)?)));
        let (place, first) = given.next()?;
        for (_, key) in given {
            let message = format!(
                "`{}` and `{}` do not go together; keep one, or nest a record",
                first.name, key.name
            );
            mistakes.add(key.name.span(), message);
        }
        Some(place)
    }

    /// The span of a key that takes no value.
    pub fn flag(&self, name: &str, mistakes: &mut Mistakes) -> Option<Span> {
        let key = self.get(name)?;
        if let Some(value) = &key.value {
            mistakes.add_over(value, format!("`{name}` takes no value; remove this"));
        }
        Some(key.name.span())
    }

    /// The tokens of a key that takes a value, such as `example`.
    pub fn tokens(
        &self,
        name: &str,
        example: &str,
        mistakes: &mut Mistakes,
    ) -> Option<TokenStream> {
        let key = self.get(name)?;
        if key.value.is_none() {
            mistakes.add_gap(key.name.span(), format!("`{name}` takes a value, as in `{example}`"));
        }
        key.value.clone()
    }

    pub fn value<T: Parse>(&self, name: &str, example: &str, mistakes: &mut Mistakes) -> Option<T> {
        let tokens = self.tokens(name, example, mistakes)?;
        mistakes.take(T::parse.parse2(tokens))
    }
}
