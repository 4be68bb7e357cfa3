//! Mistakes that show only when several attributes are read together.

use std::collections::BTreeMap;

use proc_macro2::{Span, TokenStream};
use rift_builds::{BATCH, Build, Builds, EXTENDED, Family, Form as HeaderForm};
use syn::parse::Parser;

use crate::{
    mistakes::Mistakes,
    parse::{
        Choice, Command, Entry, Field, Line, Named, Range, Struct,
        types::{self, wrapped},
    },
    resolve::{Form, Presence},
};

/// Checks a struct and returns its builds. Gives a message a `subject` field for the builds on
/// which it names none for the header.
pub fn structure(item: &mut Struct, wire: &TokenStream, mistakes: &mut Mistakes) -> Builds {
    let variants_in = |form| {
        let lines = item.lines.iter().filter(|line| line.form.as_ref() == form);
        lines.filter_map(Line::variant).collect::<Vec<_>>()
    };
    Form::names(item).into_iter().for_each(|it| overlaps(&variants_in(it), "variant", mistakes));
    let variants = variants_in(None);
    let builds = if item.is_message() {
        let builds = commands(item, &variants, mistakes);
        routes(item, builds, mistakes);
        builds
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
        let with_id = item.builds_in(|family| family == Family::Game, builds);
        header(item, builds, with_id, wire, mistakes);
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

/// Checks that a message's commands and variants cover the same builds, and returns those.
fn commands(item: &Struct, variants: &[Range], mistakes: &mut Mistakes) -> Builds {
    let steps = || item.lines.iter().flat_map(|line| &line.command.steps);
    overlaps(&steps().map(|step| step.range).collect::<Vec<_>>(), "command", mistakes);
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
    // Where there are variants, each build with a command needs one. A line that gives its own
    // `builds` is exempt, since it stands for the struct's order on those.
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

/// Checks that a record has no key that only a message can have, and returns its builds.
fn record(item: &Struct, variants: &[Range], mistakes: &mut Mistakes) -> Builds {
    let headers = item.fields.iter().filter_map(|field| Some(field.header?.span));
    let routes =
        item.lines.iter().filter_map(|it| it.sent.map(|it| it.0).or(it.local.map(|it| it.span)));
    for span in headers.chain(routes) {
        if mistakes.is_complete() {
            mistakes
                .add(span, "only a message has this; give the struct a `command`, or remove it");
        }
    }
    let rules = item.fields.iter().flat_map(|field| field.deku.rules());
    for rule in rules.chain(&item.deku.common.seek).filter(|rule| rule.needs_offset()) {
        let message = "offsets count from the start of a message's body, which a record does not \
            know; pass the offset in through `ctx`, or move this field into the message";
        mistakes.add(rule.span, message);
    }
    if variants.is_empty() {
        Builds::ALL
    } else {
        variants.iter().map(|range| range.builds).collect()
    }
}

/// Each build has one route, and a command that suits that route's header.
fn routes(item: &Struct, builds: Builds, mistakes: &mut Mistakes) {
    let given: Vec<_> = item.lines.iter().filter_map(|it| Some((it.builds, it.sent?.0))).collect();
    overlaps(&given.iter().filter_map(|(range, _)| *range).collect::<Vec<_>>(), "route", mistakes);
    if let Some((_, span)) = given.iter().filter(|(range, _)| range.is_none()).nth(1) {
        mistakes.add(*span, "`sent` is given twice; keep one, or give each its `builds`");
    }
    for build in builds.iter().filter(|build| item.sent(*build).is_none()) {
        mistakes.add_on(build, given[0].1, "no `sent` covers {builds}; add one".into());
    }
    for step in item.lines.iter().flat_map(|line| &line.command.steps) {
        if let Some(message) = unsuitable(item, step.value, step.range.builds) {
            mistakes.add(step.span, message);
        }
    }
    for form in item.lines.iter().filter_map(|line| line.form.as_ref()) {
        mistakes.add_over(form, "only a record has encodings; move these fields into one");
    }
    if let Some(ctx) = item.deku.ctx.first().filter(|_| !item.deku.stands_alone()) {
        mistakes.add_over(ctx, "nothing gives a message a context; add `ctx_default`");
    }
}

/// Why `command` cannot be sent on `builds`, if it cannot.
fn unsuitable(item: &Struct, Command(command): Command, builds: Builds) -> Option<String> {
    let is_extensible = |it: &Build| HeaderForm::of(Family::Game, *it) == HeaderForm::Extensible;
    let extensible: Builds = Build::all().filter(is_extensible).collect();
    let game = item.builds_in(|family| family == Family::Game, builds);
    let bare = item.builds_in(|family| !family.has_commands(), builds);
    let (early, numbered) = (game.difference(extensible), builds.difference(bare));
    Some(match command {
        None if numbered.is_empty() => return None,
        None => {
            format!("on {numbered} this channel's messages start with a command; give its number")
        }
        Some(_) if !bare.is_empty() => {
            format!("on {bare} this channel's messages have no command; write `bare` there")
        }
        Some(256..) if game != builds => "this channel's commands are one byte".into(),
        Some(_) if game.is_empty() => return None,
        Some(command) if command == EXTENDED.into() => {
            "254 announces an extended command; give the real command, which follows the net id"
                .into()
        }
        Some(command) if command == BATCH.into() => {
            "255 opens a batch; give the command of the message in it".into()
        }
        Some(command @ 256..) if !early.is_empty() => format!(
            "{command} is an extended command, which {early} cannot send; start it at 3.6 or later"
        ),
        Some(_) => return None,
    })
}

/// Each name in a `fields(...)` is a field, and comes once.
fn names(item: &Struct, order: &[Entry], mistakes: &mut Mistakes) {
    let mut seen = Vec::new();
    for member in order.iter().flat_map(Entry::members) {
        let (name, derived) = match &member.what {
            Named::Field { name, .. } => (name, None),
            Named::Derived(how, name) => (name, Some(how.is_flag())),
            Named::Stated(_, name) if item.field(name).is_none() => (name, None),
            Named::Stated(..) | Named::Span | Named::Constant(_) | Named::Gap => continue,
        };
        if item.field(name).is_none() && !item.removed.contains(&name.to_string()) {
            let known: Vec<_> = item.fields.iter().map(Field::name).collect();
            mistakes.add_gap(
                name.span(),
                format!("there is no field `{name}`; the fields are `{}`", known.join("`, `")),
            );
        } else if seen.contains(&(name, derived)) {
            let what =
                if derived.is_some() { "has two derived numbers" } else { "is listed twice" };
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
    let has_own_codec = field.deku.is_custom() || field.deku.skip || field.encoding.key.is_some();
    if types::is_named(types::element(field.leaf()), "String") && !has_own_codec {
        let message = "a `String` does not say how it is sent, and a packet's text need not be \
            UTF-8; use `Text<N>` for N bytes, or `LongText` for any length";
        mistakes.add_over(field.ty(), message);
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

/// Checks the `header` fields, and adds `subject` for the builds that have none. `with_id` are the
/// builds on which the header has a net id.
fn header(
    item: &mut Struct,
    builds: Builds,
    with_id: Builds,
    wire: &TokenStream,
    mistakes: &mut Mistakes,
) {
    let on_builds = |field: &Field| {
        let own = field.builds.map_or(builds, |range| range.builds.intersection(builds));
        field.header.map(|range| Range { builds: range.builds.intersection(own), ..range })
    };
    let headers: Vec<_> = item.fields.iter().filter_map(on_builds).collect();
    overlaps(&headers, "header field", mistakes);
    for range in &headers {
        for build in range.builds.difference(with_id).iter() {
            let message = "on {builds} this channel's header has no net id; narrow `header`";
            mistakes.add_on(build, range.span, message.into());
        }
    }
    let unnamed = with_id.difference(headers.iter().map(|range| range.builds).collect());
    if unnamed.is_empty() && !(headers.is_empty() && builds.is_empty()) {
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
    let syntax = syn::Field::parse_named.parse2(tokens).expect("it is a field");
    let mut subject = Field::parse(syntax, &<_>::default(), mistakes);
    subject.header = Some(Range::all(Span::call_site()));
    subject.builds = Some(Range { builds: unnamed, ..Range::all(Span::call_site()) });
    item.fields.insert(0, subject);
}

/// Each field is sent somewhere, and in a way that suits its type.
pub fn usage(item: &Struct, builds: Builds, forms: &[Form], mistakes: &mut Mistakes) {
    if !mistakes.is_complete() {
        return;
    }
    for (index, field) in item.fields.iter().enumerate() {
        let (name, span) = (field.name(), field.ident.span());
        let sent = Form::builds_with(forms, index);
        let declared = field.builds.map(|range| range.builds.intersection(builds));
        let left_out = declared.unwrap_or_default().difference(sent);
        let mut slots = Form::slots(forms, index).peekable();
        if declared.is_some_and(Builds::is_empty) {
            // Its range has been reported.
        } else if sent.is_empty() {
            mistakes.add(
                span,
                format!("`{name}` is on no build; list it in a `fields(...)`, or remove it"),
            );
        } else if let Some(range) = field.builds.filter(|_| !left_out.is_empty()) {
            mistakes.add(range.span, format!("the variant for {left_out} leaves `{name}` out; list it there, or narrow this range"));
        } else if !item.derives.is_deku()
            && slots.peek().is_some()
            && slots.all(|slot| slot.presence == Presence::Required)
        {
            mistakes.add(
                span,
                format!("nothing says when `{name}` is absent; mark it `end` or `has = u8`"),
            );
        }
    }
}

/// No two arms share a number on a build, and each fits the `other` variant's type.
pub fn choice(item: &Choice, mistakes: &mut Mistakes) {
    let mut by_value = BTreeMap::<_, Vec<_>>::new();
    let numbers = item.arms.iter().flat_map(|arm| arm.values.iter().map(move |it| (arm, *it)));
    for (arm, (builds, value, at)) in numbers {
        let owners = by_value.entry(value).or_default();
        for (earlier, other) in &*owners {
            let shared = builds.intersection(*other);
            if !shared.is_empty() {
                let message = format!(
                    "`{earlier}` and `{}` are both {value} on {shared}; renumber one",
                    arm.ident
                );
                mistakes.add(at, message);
            }
        }
        owners.push((&arm.ident, builds));
        if let Some((other, _, int)) = &item.other {
            let span = 1_i128 << (int.bytes * 8);
            let least = if int.signed { -span / 2 } else { 0 };
            if !(least..least + span).contains(&value) {
                mistakes.add(
                    at,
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
