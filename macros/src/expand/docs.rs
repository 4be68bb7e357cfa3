//! The rustdoc that a declaration gets: its commands, and the builds of each field.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rift_builds::Builds;

use super::schema::commands;
use crate::parse::{Arm, Field, Struct};

/// A paragraph to follow the user's own.
fn paragraph(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}"));
    quote!(#[doc = ""] #(#[doc = #lines])*)
}

pub fn structure(item: &Struct, builds: Builds) -> TokenStream {
    if !item.is_message() {
        return paragraph(&format!("Builds: `{builds}`."));
    }
    let (sender, channel) = (item.sent.sender.to_lowercase(), item.sent.channel.to_lowercase());
    let delivery = if item.sent.reliable { "reliably" } else { "unreliably" };
    let mut text = format!(
        "Sent by the {sender}, {delivery}, on the {channel} channel.\n\n| Builds | Command |\n|---|---|"
    );
    for (builds, command) in commands(item) {
        let _ = write!(text, "\n| `{builds}` | {command} |");
    }
    paragraph(&text)
}

pub fn field(field: &Field, sent: Builds, all: Builds) -> TokenStream {
    let mut text = format!("Builds: `{sent}`.");
    match field.header.map(|range| range.builds.intersection(sent)) {
        Some(builds) if builds == sent => text += " In the header.",
        Some(builds) => _ = write!(text, " In the header on `{builds}`."),
        None => {}
    }
    if let Some(default) = field.default.as_ref().filter(|_| sent != all) {
        let _ = write!(
            text,
            " Elsewhere it reads as `{}`.",
            default.to_token_stream().to_string().replace(' ', "")
        );
    }
    paragraph(&text)
}

pub fn arm(arm: &Arm) -> TokenStream {
    let values = arm.values.steps.iter().map(|step| match (step.value.0, step.range.builds) {
        (value, Builds::ALL) => value.to_string(),
        (value, builds) => format!("{value} on `{builds}`"),
    });
    paragraph(&format!("Sent as {}.", values.collect::<Vec<_>>().join(", ")))
}
