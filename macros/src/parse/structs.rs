//! A message or a record.

use proc_macro2::{Span, TokenStream};
use rift_builds::{Build, Builds, Family};
use syn::{DeriveInput, Fields, Ident, LitInt, Type, parse::Parse};

use super::{
    ByBuild, Derives, Entry, Field, Range, Rule, Sent,
    deku::{Limit, OnStruct},
    keys::{self, Keys},
    order, take_attributes, types,
};
use crate::{configure::REMOVED, mistakes::Mistakes};

/// A struct with named fields, as it is declared.
pub struct Struct {
    /// The struct without our attributes and deku's. Its fields are in `fields`.
    pub input: DeriveInput,
    pub lines: Vec<Line>,
    pub fields: Vec<Field>,
    pub derives: Derives,
    pub deku: OnStruct,
    /// The fields that `#[cfg]` has left out.
    pub removed: Vec<String>,
}

/// One `#[layout(...)]` on the struct.
pub struct Line {
    pub builds: Option<Range>,
    pub command: ByBuild<Command>,
    /// The span of the key `fields`, and its entries.
    pub order: Option<(Span, Vec<Entry>)>,
    pub sent: Option<(Span, Sent)>,
    /// The encoding that this line is about, if not the plain one.
    pub form: Option<Type>,
    pub local: Option<Range>,
}

/// A number, or `None` for `bare`.
#[derive(Clone, Copy, PartialEq)]
pub struct Command(pub Option<u16>);

impl Struct {
    /// The bytes of the residue that each of [`temps`](Self::temps) takes.
    pub const TEMP_ROOM: usize = 16;

    pub(super) fn parse(
        mut input: DeriveInput,
        fields: Fields,
        attributes: Vec<TokenStream>,
        mistakes: &mut Mistakes,
    ) -> Self {
        let (mut derives, mut lines) = (Derives::take(&mut input, &[]), Vec::new());
        for attribute in attributes {
            let valid = &["builds", "command", "fields", "sent", "as", "local", "without"];
            let keys = keys::parse([attribute], valid, "a struct", mistakes);
            derives.opt_out(&keys, mistakes);
            lines.push(Line::parse(&keys, mistakes));
        }
        let removed = take_attributes(&mut input.attrs, REMOVED, mistakes);
        let removed = removed.iter().map(ToString::to_string).collect();
        let deku = OnStruct::parse(&mut input.attrs, mistakes);
        let fields =
            fields.into_iter().map(|it| Field::parse(it, &deku.common, mistakes)).collect();
        let mut item = Self { input, lines, fields, derives, deku, removed };
        item.fill_in_counts();
        item
    }

    /// Gives a `temp` field that is a list's `count` the list's length as its `temp_value`, unless
    /// it has one.
    fn fill_in_counts(&mut self) {
        for index in 0..self.fields.len() {
            let Field { ident, deku, .. } = &self.fields[index];
            let is_counted = |list: &&Field| match &list.deku.limit {
                Some(Limit::Count(count)) => *ident == count.text.trim_start_matches('*'),
                _ => false,
            };
            let list = self.fields.iter().find(is_counted).filter(|list| !list.is_option());
            if let Some(list) = list.filter(|_| deku.temp && deku.temp_value.is_none()) {
                let value = Rule::new(format!("{}.len() as _", list.ident), ident.span());
                self.fields[index].deku.temp_value = value.ok();
            }
        }
    }

    pub fn is_message(&self) -> bool {
        self.lines.iter().any(|line| line.command.key.is_some())
    }

    pub fn field(&self, name: &Ident) -> Option<usize> {
        self.fields.iter().position(|field| field.ident == *name)
    }

    /// The fields that the generated struct has, which leaves out deku's `temp` ones. Each comes
    /// with its index in `fields`.
    pub fn kept(&self) -> impl Iterator<Item = (usize, &Field)> {
        // A field named `residue` has been reported, and would clash with ours.
        self.fields.iter().enumerate().filter(|(_, it)| !it.deku.temp && it.ident != "residue")
    }

    /// The index of each `temp` integer that has a `temp_value`, with the offset of its junk in the
    /// residue.
    pub fn temps(&self) -> impl Iterator<Item = (usize, usize)> {
        let has_junk = |it: &Field| {
            it.deku.temp && it.deku.temp_value.is_some() && types::int(it.ty()).is_some()
        };
        (0..self.fields.len())
            .filter(move |at| has_junk(&self.fields[*at]))
            .zip((0..).step_by(Self::TEMP_ROOM))
    }

    pub fn junk_of_temp(&self, index: usize) -> Option<usize> {
        self.temps().find(|(own, _)| *own == index).map(|(_, at)| at)
    }

    /// How it travels on `build`. A lone `sent` holds for every build.
    pub fn sent(&self, build: Build) -> Option<Sent> {
        let given = || self.lines.iter().filter_map(|line| Some((line.builds, line.sent?.1)));
        if given().count() < 2 {
            return Some(given().next().map(|(_, sent)| sent).unwrap_or_default());
        }
        let own = given().find(|(range, _)| range.is_some_and(|it| it.builds.contains(build)));
        own.or_else(|| given().find(|(range, _)| range.is_none())).map(|(_, sent)| sent)
    }

    /// Those of `builds` on which the message's family satisfies `is_wanted`.
    pub fn builds_in(&self, is_wanted: fn(Family) -> bool, builds: Builds) -> Builds {
        let family = |build| self.sent(build).unwrap_or_default().channel.family(build);
        builds.iter().filter(|build| is_wanted(family(*build))).map(Builds::only).collect()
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
        Self {
            builds,
            command,
            order: order.map(|(key, entries)| (key.name.span(), order::parse(entries, mistakes))),
            sent: Sent::parse(keys, mistakes),
            form: keys.value("as", "as = Short", mistakes),
            local: keys.value("local", r#"local = "4.1..""#, mistakes),
        }
    }

    /// The builds whose wire order this line gives, if it gives one.
    pub fn variant(&self) -> Option<Range> {
        match (&self.order, self.builds) {
            (Some((span, _)), builds) => Some(builds.unwrap_or(Range::all(*span))),
            (None, builds) => builds.filter(|_| self.command.key.is_none() && self.sent.is_none()),
        }
    }
}

impl Parse for Command {
    fn parse(input: syn::parse::ParseStream<'_>) -> syn::Result<Self> {
        let span = input.span();
        if input.parse::<Option<Ident>>()?.is_some_and(|word| word == "bare") {
            return Ok(Self(None));
        }
        let number = input.parse::<LitInt>().and_then(|number| number.base10_parse());
        let expected = |_| syn::Error::new(span, "expected a command from 0 to 65535");
        number.map(|number| Self(Some(number))).map_err(expected)
    }
}
