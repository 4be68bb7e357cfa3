//! A message or a record.

use proc_macro2::{Span, TokenStream};
use syn::{DeriveInput, Expr, Fields, Ident, LitInt, Type, ext::IdentExt, parse::Parse};

use super::{
    ByBuild, Derived, Entry, Int, Range, Width,
    keys::{self, Key, Keys, split},
    order, take_layouts,
};
use crate::mistakes::Mistakes;

pub struct Struct {
    /// The struct as written, without its `#[layout]` attributes. Its fields are in `fields`.
    pub input: DeriveInput,
    pub lines: Vec<Line>,
    pub fields: Vec<Field>,
    pub sent: Sent,
}

/// One `#[layout(...)]` on the struct.
pub struct Line {
    pub builds: Option<Range>,
    pub command: ByBuild<Command>,
    /// Where `fields` is, and its entries.
    pub order: Option<(Span, Vec<Entry>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Command(pub u16);

/// `sent(server, events, reliable)`, with each word as the runtime spells it.
pub struct Sent {
    pub key: Option<Span>,
    pub sender: &'static str,
    pub channel: &'static str,
    pub reliable: bool,
}

pub struct Field {
    /// As written, without its `#[layout]` attributes.
    pub syntax: syn::Field,
    pub ident: Ident,
    pub builds: Option<Range>,
    pub default: Option<Expr>,
    /// The builds on which it is the header's net id.
    pub header: Option<Range>,
    /// The field that the header repeats while this one is `None`.
    pub or: Option<Ident>,
    pub width: ByBuild<Width>,
    pub encoding: ByBuild<Type>,
    /// A derived number that comes just before it.
    pub prefix: Option<(Derived, ByBuild<Int>)>,
    /// The builds on which the body may stop before it.
    pub end: Option<Range>,
}

impl Struct {
    pub(super) fn parse(
        input: DeriveInput,
        fields: Fields,
        attributes: Vec<TokenStream>,
        mistakes: &mut Mistakes,
    ) -> Self {
        let mut sent = Sent { key: None, sender: "Server", channel: "Events", reliable: true };
        let mut lines = Vec::new();
        for attribute in attributes {
            let valid = &["builds", "command", "fields", "sent"];
            let keys = keys::parse([attribute], valid, "a struct", mistakes);
            sent.update(&keys, mistakes);
            lines.push(Line::parse(&keys, mistakes));
        }
        let fields = fields.into_iter().map(|field| Field::parse(field, mistakes)).collect();
        Self { input, lines, fields, sent }
    }

    pub fn is_message(&self) -> bool {
        self.lines.iter().any(|line| line.command.key.is_some())
    }

    pub fn field(&self, name: &Ident) -> Option<usize> {
        self.fields.iter().position(|field| field.ident == *name)
    }
}

impl Line {
    fn parse(keys: &Keys, mistakes: &mut Mistakes) -> Self {
        let mut builds = keys.value::<Range>("builds", r#"builds = "4.1..""#, mistakes);
        if let (Some(key), None) = (keys.get("builds"), builds) {
            // A range that could not be read is taken to overlap nothing.
            builds = Some(Range { builds: <_>::default(), ..Range::all(key.name.span()) });
        }
        let mut command = ByBuild::parse(keys, "command", "command = 205", mistakes);
        for step in &mut command.steps {
            if let Some(range) = builds {
                let span = if step.range.ends.is_empty() { range.span } else { step.range.span };
                let builds = step.range.builds.intersection(range.builds);
                step.range = Range { builds, span, ..step.range };
            }
        }
        let entries = keys.tokens("fields", "fields(unit, side: u16)", mistakes);
        let order = keys.get("fields").zip(entries);
        let order = order.map(|(key, entries)| (key.name.span(), order::parse(entries, mistakes)));
        Self { builds, command, order }
    }

    /// The builds whose wire order this line gives, if it gives one.
    pub fn variant(&self) -> Option<Range> {
        match (&self.order, self.builds) {
            (Some((span, _)), builds) => Some(builds.unwrap_or(Range::all(*span))),
            (None, builds) => builds.filter(|_| self.command.key.is_none()),
        }
    }
}

impl Parse for Command {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        let number = input.parse::<LitInt>().and_then(|number| number.base10_parse());
        number.map(Self).map_err(|_| syn::Error::new(span, "expected a command from 0 to 65535"))
    }
}

impl Sent {
    fn update(&mut self, keys: &Keys, mistakes: &mut Mistakes) {
        let Some(words) = keys.tokens("sent", "sent(server, events, reliable)", mistakes) else {
            return;
        };
        let span = keys.get("sent").map(|key| key.name.span());
        if let (Some(_), Some(again)) = (std::mem::replace(&mut self.key, span), span) {
            mistakes.add(again, "`sent` is given twice; keep one");
        }
        let mut given = [false; 3];
        for word in split(words) {
            let text = word.to_string();
            let among = |names: &[&'static str]| {
                names.iter().copied().find(|name| name.to_lowercase() == text)
            };
            let slot = if let Some(sender) = among(&["Server", "Client"]) {
                self.sender = sender;
                0
            } else if let Some(channel) = among(&["Requests", "Clock", "Events", "Transient"]) {
                self.channel = channel;
                1
            } else if let Some(delivery) = among(&["Reliable", "Unreliable"]) {
                self.reliable = delivery == "Reliable";
                2
            } else {
                let message = "expected a sender (`server`, `client`), a channel (`requests`, `clock`, \
                    `events`, `transient`) or a delivery (`reliable`, `unreliable`)";
                mistakes.add_over(word, message);
                continue;
            };
            if std::mem::replace(&mut given[slot], true) {
                mistakes.add_over(
                    word,
                    format!("a second {}; keep one", ["sender", "channel", "delivery"][slot]),
                );
            }
        }
        if !given[1] && self.sender == "Client" {
            self.channel = "Requests";
        }
    }
}

impl Field {
    pub fn parse(mut syntax: syn::Field, mistakes: &mut Mistakes) -> Self {
        const VALID: &[&str] = &[
            "builds", "default", "header", "or", "width", "count", "as", "len", "size", "has",
            "tag", "end",
        ];
        let keys =
            keys::parse(take_layouts(&mut syntax.attrs, mistakes), VALID, "a field", mistakes);
        let [header, end] = ["header", "end"].map(|name| match keys.get(name)? {
            Key { value: None, name } => Some(Range::all(name.span())),
            Key { .. } => keys.value(name, "", mistakes),
        });
        let width = one_of(&keys, &["width", "count"], mistakes).map(|key| {
            ByBuild::parse(
                &keys,
                ["width", "count"][key],
                ["width = u16", "count = 8"][key],
                mistakes,
            )
        });
        let prefix = one_of(&keys, &Derived::ALL.map(Derived::name), mistakes).map(|key| {
            let how = Derived::ALL[key];
            (how, ByBuild::parse(&keys, how.name(), &format!("{} = u8", how.name()), mistakes))
        });
        Self {
            ident: syntax.ident.clone().expect("the fields are named"),
            builds: keys.value("builds", r#"builds = "4.1..""#, mistakes),
            default: keys.value("default", "default = true", mistakes),
            header,
            or: keys.value("or", "or = unit", mistakes),
            width: width.unwrap_or_default(),
            encoding: ByBuild::parse(&keys, "as", "as = Millis", mistakes),
            prefix,
            end,
            syntax,
        }
    }

    /// Its name, without `r#`.
    pub fn name(&self) -> String {
        self.ident.unraw().to_string()
    }

    pub fn ty(&self) -> &Type {
        &self.syntax.ty
    }
}

/// The place in `names` of the one that is given.
fn one_of(keys: &Keys, names: &[&str], mistakes: &mut Mistakes) -> Option<usize> {
    let mut given =
        names.iter().enumerate().filter_map(|(place, name)| Some((place, keys.get(name)?)));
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
