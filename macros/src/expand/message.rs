//! What a message has besides its body.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use rift_builds::{Build, Builds, Family};

use super::{at, builds, by_build, head::Head, variant_of};
use crate::{
    parse::{Sent, Struct},
    resolve::Form,
};

/// Each command with its builds, oldest first. `None` is `bare`.
pub fn commands(item: &Struct) -> Vec<(Builds, Option<u16>)> {
    let steps = item.lines.iter().flat_map(|line| &line.command.steps);
    let mut commands: Vec<_> = steps.map(|step| (step.range.builds, step.value.0)).collect();
    commands.retain(|(builds, _)| !builds.is_empty());
    commands.sort_by_key(|(builds, _)| builds.first());
    commands
}

/// Each way that the message travels, with its builds. They are sorted by their newest build, so
/// the last is the current one.
pub fn routes(item: &Struct, all: Builds) -> Vec<(Builds, Sent, Family)> {
    let mut routes: Vec<(Builds, Sent, Family)> = Vec::new();
    for build in all.iter() {
        let sent = item.sent(build).unwrap_or_default();
        let family = sent.channel.family(build);
        match routes.iter_mut().find(|it| (it.1, it.2) == (sent, family)) {
            Some((builds, ..)) => *builds = builds.union(Builds::only(build)),
            None => routes.push((Builds::only(build), sent, family)),
        }
    }
    routes.sort_by_key(|(builds, ..)| builds.last());
    if routes.is_empty() {
        routes.push((Builds::only(Build::NEWEST), Sent::default(), Family::Game));
    }
    routes
}

fn schema(item: &Struct, all: Builds) -> TokenStream {
    let (commands, routes) = (commands(item), routes(item, all));
    let rows = commands.iter().flat_map(|(builds, command)| {
        let [low, high] = command.unwrap_or(0).to_le_bytes();
        routes
            .iter()
            .zip(1..)
            .map(move |(route, place)| (builds.intersection(route.0), [low, high, place]))
    });
    let by_build = by_build([0; 3], rows);
    let commands = commands.iter().map(|(range, command)| {
        let (builds, command) = (builds(*range), command.unwrap_or(0));
        quote!((#builds, #command))
    });
    let routes = routes.iter().map(|(range, sent, family)| {
        let (builds, senders) = (builds(*range), sent.senders.iter().map(variant_of));
        let (channel, family, delivery) =
            (variant_of(sent.channel), variant_of(family), variant_of(sent.delivery));
        quote!((#builds, __rt::Sent {
            senders: &[#(__rt::Sender::#senders),*],
            channel: __rt::Channel::#channel,
            family: __rt::Family::#family,
            delivery: __rt::Delivery::#delivery,
        }))
    });
    let local = builds(item.lines.iter().filter_map(|line| Some(line.local?.builds)).collect());
    quote!(__rt::Message::new(
        <Self as __rt::Body>::LAYOUT, &[#(#commands),*], &[#(#routes),*], #local,
            ::core::module_path!(), #by_build,
    ))
}

pub fn implement(item: &Struct, form: &Form, head: &Head) -> TokenStream {
    let subjects = item.kept().filter_map(|(index, field)| {
        let carrying = form.variants.iter().filter(|variant| variant.header == Some(index));
        let (own, ident): (Builds, _) =
            (carrying.map(|variant| variant.builds).collect(), &field.ident);
        let or = field.or.as_ref().map(|or| quote!(.unwrap_or(self.#or)));
        (!own.is_empty()).then(|| (own, quote_spanned!(at(field.ty())=> self.#ident #or)))
    });
    let subject = subjects.fold(quote!(__rt::NetId::NONE), |otherwise, (own, id)| {
        let range = builds(own);
        if own == form.builds {
            id
        } else {
            quote!(if #range.contains(build) { #id } else { #otherwise })
        }
    });
    let (head, schema) = (head.of(&quote!(__rt::Declared)), schema(item, form.builds));
    quote! {
        #head {
            const SCHEMA: &'static __rt::Message = &#schema;

            #[inline]
            fn subject(&self, build: __rt::Build) -> __rt::NetId {
                #subject
            }
        }
    }
}
