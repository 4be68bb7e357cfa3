//! Mistakes that show only when several attributes are read together.

use proc_macro2::{Span, TokenStream};
use rift_builds::{BATCH, Builds, EXTENDED};
use syn::parse::Parser;

use crate::{
    mistakes::Mistakes,
    parse::{Choice, Entry, Field, Line, Named, Range, Struct, wrapped},
    resolve::{Place, Variant},
};

/// Checks a struct and returns its builds. Gives a message a `subject` field for the builds on
/// which it names none for the header.
pub fn structure(item: &mut Struct, wire: &TokenStream, mistakes: &mut Mistakes) -> Builds {
    let variants: Vec<_> = item.lines.iter().filter_map(Line::variant).collect();
    overlaps(&variants, "variant", mistakes);
    let builds = if item.is_message() {
        commands(item, &variants, mistakes)
    } else {
        record(item, &variants, mistakes)
    };
    for (_, order) in item.lines.iter().filter_map(|line| line.order.as_ref()) {
        names(item, order, mistakes);
    }
    for field in &item.fields {
        self::field(item, field, builds, mistakes);
    }
    if let Some(field) = item.fields.get(usize::from(u8::MAX) - 1) {
        mistakes
            .add(field.ident.span(), "a layout has at most 254 fields; move some into a record");
    }
    if item.is_message() {
        header(item, builds, wire, mistakes);
    }
    builds
}

/// Reports both ranges of each pair that share a build.
fn overlaps(ranges: &[Range], what: &str, mistakes: &mut Mistakes) {
    for (index, later) in ranges.iter().enumerate() {
        for earlier in &ranges[..index] {
            let shared = earlier.builds.intersection(later.builds);
            if !shared.is_empty() {
                let message = format!(
                    "this {what} ({}) overlaps an earlier one ({}) on {shared}; narrow one of them",
                    later.builds, earlier.builds
                );
                mistakes.add_gap(later.span, message);
                mistakes.add(earlier.span, format!("the earlier {what} for {shared} is here"));
            }
        }
    }
}

fn commands(item: &Struct, variants: &[Range], mistakes: &mut Mistakes) -> Builds {
    let steps = || item.lines.iter().flat_map(|line| &line.command.steps);
    let extensible: Builds = "3.6..".parse().expect("3.6 is a patch");
    overlaps(&steps().map(|step| step.range).collect::<Vec<_>>(), "command", mistakes);
    for step in steps() {
        let early = step.range.builds.difference(extensible);
        match step.value.0 {
            command if command == EXTENDED.into() => mistakes.add(step.span, "254 announces an extended command; give the real command, which follows the net id"),
            command if command == BATCH.into() => mistakes.add(step.span, "255 opens a batch; give the command of the message in it"),
            command @ 256.. if !early.is_empty() => {
                let message = format!("{command} is an extended command, which {early} cannot send; start it at 3.6 or later");
                mistakes.add(step.span, message);
            }
            _ => {}
        }
    }
    let builds: Builds = steps().map(|step| step.range.builds).collect();
    if !mistakes.is_complete() {
        return builds;
    }
    for variant in variants {
        let beyond = variant.builds.difference(builds);
        if variant.builds.intersection(builds).is_empty()
            || !variant.ends.difference(builds).is_empty()
        {
            mistakes.add(
                variant.span,
                format!("this variant has no command on {beyond}; add one, or narrow the range"),
            );
        }
    }
    // A line that gives both `builds` and `command` is a variant too, where no other is.
    let covered: Builds = variants.iter().map(|variant| variant.builds).collect();
    for line in item.lines.iter().filter(|line| line.builds.is_none() && !variants.is_empty()) {
        let bare = line.command.builds().difference(covered);
        if let Some(span) = line.command.key.filter(|_| !bare.is_empty()) {
            let message = format!(
                "there is a command but no variant on {bare}; add a variant, or end the table with `\"build\" => none`"
            );
            mistakes.add_gap(span, message);
        }
    }
    builds
}

fn record(item: &Struct, variants: &[Range], mistakes: &mut Mistakes) -> Builds {
    let headers = item.fields.iter().filter_map(|field| Some(field.header?.span));
    for span in headers.chain(item.sent.key) {
        if mistakes.is_complete() {
            mistakes
                .add(span, "only a message has this; give the struct a `command`, or remove it");
        }
    }
    if variants.is_empty() {
        Builds::ALL
    } else {
        variants.iter().map(|range| range.builds).collect()
    }
}

/// Each name in a `fields(...)` is a field, and comes once.
fn names(item: &Struct, order: &[Entry], mistakes: &mut Mistakes) {
    let mut seen = Vec::new();
    for member in order.iter().flat_map(Entry::members) {
        let (name, derived) = match &member.what {
            Named::Field { name, .. } => (name, false),
            Named::Derived(_, name) => (name, true),
            Named::Gap => continue,
        };
        if item.field(name).is_none() {
            let known: Vec<_> = item.fields.iter().map(Field::name).collect();
            mistakes.add_gap(
                name.span(),
                format!("there is no field `{name}`; the fields are `{}`", known.join("`, `")),
            );
        } else if seen.contains(&(name, derived)) {
            let what = if derived { "has two derived numbers" } else { "is listed twice" };
            mistakes.add_gap(name.span(), format!("`{name}` {what}; keep one"));
        }
        seen.push((name, derived));
    }
}

fn field(item: &Struct, field: &Field, builds: Builds, mistakes: &mut Mistakes) {
    let name = field.name();
    if name == "residue" || (name == "message" && item.is_message()) {
        mistakes.add(
            field.ident.span(),
            format!("`{name}` is a key that JSON already uses; rename the field"),
        );
    }
    let steps = field.width.steps.iter().map(|step| step.range);
    let steps = steps.chain(field.encoding.steps.iter().map(|step| step.range));
    for range in field.builds.into_iter().chain(field.header).chain(field.end).chain(steps) {
        let is_inside = range.ends.difference(builds).is_empty()
            && !range.builds.intersection(builds).is_empty();
        if !is_inside && mistakes.is_complete() {
            let message = format!(
                "this goes outside the builds of `{}` ({builds}); narrow it, or widen those",
                item.input.ident
            );
            mistakes.add(range.span, message);
        }
    }
    if let Some(or) = &field.or {
        if item.field(or).is_none() {
            mistakes.add(
                or.span(),
                format!("there is no field `{or}`; name the net id that the header repeats"),
            );
        } else if field.header.is_none() || wrapped(field.ty(), "Option").is_none() {
            mistakes.add(or.span(), "`or` goes with `header`, on a field of type `Option<NetId>`");
        }
    }
}

fn header(item: &mut Struct, builds: Builds, wire: &TokenStream, mistakes: &mut Mistakes) {
    let on_builds = |field: &Field| {
        let own = field.builds.map_or(builds, |range| range.builds.intersection(builds));
        field.header.map(|range| Range { builds: range.builds.intersection(own), ..range })
    };
    let headers: Vec<_> = item.fields.iter().filter_map(on_builds).collect();
    overlaps(&headers, "header field", mistakes);
    let unnamed = builds.difference(headers.iter().map(|range| range.builds).collect());
    if unnamed.is_empty() && !headers.is_empty() {
        return;
    }
    if let Some(field) = item.fields.iter().find(|field| field.ident == "subject") {
        if mistakes.is_complete() {
            let message = format!(
                "on {unnamed} the header's net id goes by this name; mark a field `header` there, or rename this one"
            );
            mistakes.add(field.ident.span(), message);
        }
        return;
    }
    let tokens = quote::quote! {
        /// The net id in the header. Zero, unless a sender has put something there.
        pub subject: #wire::NetId
    };
    let mut subject =
        Field::parse(syn::Field::parse_named.parse2(tokens).expect("it is a field"), mistakes);
    subject.header = Some(Range::all(Span::call_site()));
    subject.builds = Some(Range { builds: unnamed, ..Range::all(Span::call_site()) });
    item.fields.insert(0, subject);
}

/// Each field is sent somewhere, and in a way that suits its type.
pub fn usage(item: &Struct, builds: Builds, variants: &[Variant], mistakes: &mut Mistakes) {
    if !mistakes.is_complete() {
        return;
    }
    for (index, field) in item.fields.iter().enumerate() {
        let (name, span) = (field.name(), field.ident.span());
        let sent = Variant::builds_with(variants, index);
        let declared = field.builds.map(|range| range.builds.intersection(builds));
        let left_out = declared.unwrap_or_default().difference(sent);
        let mut places = Variant::places(variants, index);
        if declared.is_some_and(Builds::is_empty) {
            // Its range has been reported.
        } else if sent.is_empty() {
            mistakes.add(
                span,
                format!("`{name}` is on no build; list it in a `fields(...)`, or remove it"),
            );
        } else if let Some(range) = field.builds.filter(|_| !left_out.is_empty()) {
            mistakes.add(range.span, format!("the variant for {left_out} leaves `{name}` out; list it there, or narrow this range"));
        } else if places.clone().next().is_some() && places.all(|place| place == Place::Required) {
            mistakes.add(
                span,
                format!("nothing says when `{name}` is absent; mark it `end` or `has = u8`"),
            );
        }
    }
}

/// No two arms share a number on a build, and each fits the `other` variant's type.
pub fn choice(item: &Choice, mistakes: &mut Mistakes) {
    let steps: Vec<_> = item
        .arms
        .iter()
        .flat_map(|arm| arm.values.steps.iter().map(move |step| (arm, step)))
        .collect();
    for (index, (arm, step)) in steps.iter().enumerate() {
        let value = step.value.0;
        for (earlier, other) in steps[..index].iter().filter(|(_, other)| other.value == step.value)
        {
            let shared = other.range.builds.intersection(step.range.builds);
            if !shared.is_empty() {
                let message = format!(
                    "`{}` and `{}` are both {value} on {shared}; renumber one",
                    earlier.ident, arm.ident
                );
                mistakes.add(step.span, message);
            }
        }
        if let Some((other, _, int)) = &item.other {
            let span = 1_i128 << (int.bytes * 8);
            let least = if int.signed { -span / 2 } else { 0 };
            if !(least..least + span).contains(&value) {
                mistakes.add(
                    step.span,
                    format!("{value} does not fit the type that `{other}` holds; widen that"),
                );
            }
        }
    }
    for arm in item.arms.iter().filter(|arm| arm.payload.is_none()) {
        if let Some(encoding) = &arm.encoding {
            mistakes.add_over(encoding, "this variant holds nothing to encode; remove `as`");
        }
    }
}
