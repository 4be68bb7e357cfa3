//! The rustdoc that a declaration gets: its commands, and the builds of each field.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rift_builds::Builds;

use super::message::{commands, routes};
use crate::parse::{Arm, Field, Struct};

/// A paragraph to follow the user's own.
fn paragraph(text: &str) -> TokenStream {
    let text = format!("\n\n{text}").replace('\n', "\n ");
    quote!(#[doc = #text])
}

pub fn structure(item: &Struct, builds: Builds) -> TokenStream {
    if !item.is_message() {
        return paragraph(&format!("Builds: `{builds}`."));
    }
    let (routes, mut text) = (routes(item, builds), String::new());
    for (own, sent, _) in &routes {
        let sender = if let [one] = sent.senders {
            format!("the {}", one.name())
        } else {
            "both ends".into()
        };
        let on = if routes.len() > 1 { format!(", on `{own}`") } else { String::new() };
        let (channel, delivery) = (sent.channel.name(), sent.delivery.name());
        let _ = writeln!(text, "Sent by {sender} on the {channel} channel, {delivery}{on}.");
    }
    text += "\n| Builds | Command |\n|---|---|";
    for (builds, command) in commands(item) {
        let command = command.map_or("none is sent".into(), |number| number.to_string());
        let _ = write!(text, "\n| `{builds}` | {command} |");
    }
    paragraph(&text)
}

pub fn field(field: &Field, sent: Builds, all: Builds) -> Option<TokenStream> {
    let mut text = if sent == all { String::new() } else { format!("Builds: `{sent}`. ") };
    match field.header.map(|range| range.builds.intersection(sent)) {
        Some(builds) if builds == sent => text += "In the header. ",
        Some(builds) => _ = write!(text, "In the header on `{builds}`. "),
        None => {}
    }
    if let Some(default) = field.default.as_ref().filter(|_| sent != all) {
        let _ = write!(
            text,
            "Elsewhere it reads as `{}`.",
            default.to_token_stream().to_string().replace(' ', "")
        );
    }
    (!text.is_empty()).then(|| paragraph(text.trim_end()))
}

pub fn arm(arm: &Arm) -> TokenStream {
    let values = arm.values.iter().map(|it| match *it {
        (Builds::ALL, value, _) => value.to_string(),
        (builds, value, _) => format!("{value} on `{builds}`"),
    });
    paragraph(&format!("Sent as {}.", values.collect::<Vec<_>>().join(", ")))
}
