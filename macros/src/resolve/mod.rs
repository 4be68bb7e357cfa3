//! Works out what is on the wire on each build, and groups the builds that agree into variants.

mod deku;
mod field;
mod parts;
mod resolver;

pub use parts::{Bits, Bound, Check, Encoding, Part, Presence, Reader, Role, Slot, Unit, Word};
use rift_builds::{Build, Builds};
use syn::Type;

use self::resolver::Resolver;
use crate::{
    mistakes::Mistakes,
    parse::{Entry, Field, Line, Member, Named, Struct, types},
};

/// A struct in one encoding. Most have only the plain form, and a record gets another for each `as
/// = Name` on its attributes.
pub struct Form {
    /// `None` for the plain one, which comes first.
    pub name: Option<Type>,
    pub builds: Builds,
    pub variants: Vec<Variant>,
}

/// One way in which a form is sent, with all the builds that send it so.
pub struct Variant {
    pub builds: Builds,
    /// The field that is the header's net id.
    pub header: Option<usize>,
    pub parts: Vec<Part>,
}

impl Form {
    /// The name of each form of `item`.
    pub fn names(item: &Struct) -> Vec<Option<&Type>> {
        let mut names = vec![None];
        for name in item.lines.iter().map(|line| line.form.as_ref()) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Makes it a stand-in for a struct with mistakes: it has every build and no variant, so that
    /// the code which uses the struct still compiles.
    pub fn make_stand_in(&mut self) {
        (self.builds, self.variants) = (Builds::ALL, Vec::new());
    }

    pub fn variants(forms: &[Self]) -> impl Iterator<Item = &Variant> {
        forms.iter().flat_map(|form| &form.variants)
    }

    /// The slot of `field` in each variant where it has one.
    pub fn slots(forms: &[Self], field: usize) -> impl Iterator<Item = &Slot> {
        Self::variants(forms).filter_map(move |variant| variant.slot(field))
    }

    /// Whether the field at `index` is *foreign*: its type may have deku's traits and not ours.
    pub fn is_foreign(forms: &[Self], item: &Struct, index: usize) -> bool {
        let field = &item.fields[index];
        let is_handed = Self::slots(forms, index).any(|slot| slot.reader == Reader::Deku);
        (is_handed || field.deku.skip) && !types::is_primitive(field.ty())
    }

    /// The builds on which `field` is sent.
    pub fn builds_with(forms: &[Self], field: usize) -> Builds {
        Self::variants(forms).filter(|it| it.sends(field)).map(|it| it.builds).collect()
    }
}

impl Variant {
    pub fn sends(&self, field: usize) -> bool {
        self.header == Some(field)
            || self.slot(field).is_some()
            || self.parts.contains(&Part::Check(field, Check::Skipped))
            || self.roles().any(|role| matches!(role, Role::Field(own, _) if *own == field))
    }

    pub fn slot(&self, field: usize) -> Option<&Slot> {
        self.parts.iter().find_map(|part| match part {
            Part::Field(slot) if slot.field == field => Some(slot),
            _ => None,
        })
    }

    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        let members = self.parts.iter().flat_map(|part| match part {
            Part::Word(word) => &word.members[..],
            _ => &[],
        });
        members.map(|(_, role)| role)
    }

    /// Whether any of it goes through deku's reader and writer.
    pub fn is_handed(&self) -> bool {
        self.parts.iter().any(Part::is_handed)
    }
}

/// Resolves each form of `item`. `builds` are those of the plain one.
pub fn forms(item: &Struct, builds: Builds, mistakes: &mut Mistakes) -> Vec<Form> {
    let form = |name: Option<&Type>| {
        let own = item.lines.iter().filter(|line| name.is_some() && line.form.as_ref() == name);
        let builds = own.filter_map(|line| Some(line.builds?.builds)).chain([builds]).collect();
        Form { name: name.cloned(), builds, variants: variants(item, name, builds, mistakes) }
    };
    Form::names(item).into_iter().map(form).collect()
}

/// The attribute that gives the wire order of `form` on `build`.
fn line<'a>(item: &'a Struct, form: Option<&Type>, build: Build) -> Option<&'a Line> {
    let mut lines = item.lines.iter().filter(|line| line.form.as_ref() == form);
    lines.find(|line| line.variant().is_some_and(|range| range.builds.contains(build)))
}

fn variants(
    item: &Struct,
    form: Option<&Type>,
    builds: Builds,
    mistakes: &mut Mistakes,
) -> Vec<Variant> {
    let struct_order = struct_order(item);
    let (mut variants, mut last) = (Vec::<Variant>::new(), None::<usize>);
    let edges = edges(item).union(builds.edges());
    for build in builds.iter() {
        // A build on which no range starts or stops has the variant of the one before. Once there
        // is a mistake every build is resolved, because the error lists each build that has it.
        if let Some(last) = last.filter(|_| !edges.contains(build) && mistakes.is_empty()) {
            variants[last].builds = variants[last].builds.union(Builds::only(build));
            continue;
        }
        let line = line(item, form, build).or_else(|| line(item, None, build));
        let order = match line.and_then(|line| line.order.as_ref()) {
            Some((_, order)) => order,
            // The build may be meant for a variant whose range could not be read.
            None if line.is_none()
                && !mistakes.is_complete()
                && item.lines.iter().any(|line| line.order.is_some()) =>
            {
                continue;
            }
            None => &struct_order,
        };
        let (header, parts) = Resolver::resolve(item, build, order, mistakes);
        let same = variants.iter().position(|it| it.header == header && it.parts == parts);
        let place = *last.insert(same.unwrap_or(variants.len()));
        match variants.get_mut(place) {
            Some(variant) => variant.builds = variant.builds.union(Builds::only(build)),
            None => variants.push(Variant { builds: Builds::only(build), header, parts }),
        }
    }
    variants
}

/// The builds at which a range of a line or of a field starts or stops.
fn edges(item: &Struct) -> Builds {
    let lines = item.lines.iter().filter_map(Line::variant);
    item.fields.iter().flat_map(Field::ranges).chain(lines).map(|it| it.builds.edges()).collect()
}

fn struct_order(item: &Struct) -> Vec<Entry> {
    let entry = |field: &Field| {
        let what = Named::Field { name: field.ident.clone(), encoding: None };
        Entry::One(Member { what, width: None, span: field.ident.span() })
    };
    item.fields.iter().map(entry).collect()
}
