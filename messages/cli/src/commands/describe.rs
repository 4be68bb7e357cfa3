use std::io;

use rift_messages::{Build, Builds, Message, Packet};
use rift_wire::schema::{self, Row};
use serde_json::{Value, json};

use crate::{
    Stop,
    args::Describe,
    output::{NAME, Output},
};

pub fn run(args: &Describe, output: &Output) -> Result<(), Stop> {
    let Some(message) = args.message else { return Ok(list(args, output)?) };
    let wanted = args.build.map_or(Builds::ALL, Builds::only);
    if let Some(build) = args.build.filter(|build| !message.builds().contains(*build)) {
        output.error(format_args!(
            "{build} has no {}; it exists on {}",
            message.name(),
            message.builds()
        ));
        return Ok(());
    }
    let is_wanted = |builds: Builds| !builds.intersection(wanted).is_empty();
    let commands: Vec<_> =
        message.commands.iter().filter(|(builds, _)| is_wanted(*builds)).collect();
    let eras = message.eras().into_iter().filter(|era| is_wanted(*era));
    let layouts: Vec<_> = eras
        .filter_map(|era| Some((era, message.describe(era.intersection(wanted).first()?))))
        .collect();

    if args.json {
        let mut object = summary(message, args.build);
        object["commands"] = commands
            .iter()
            .map(|(builds, command)| json!({ "builds": builds, "command": command }))
            .collect();
        object["layouts"] = layouts
            .iter()
            .map(|(builds, fields)| json!({ "builds": builds, "fields": fields }))
            .collect();
        return Ok(output.json(&object)?);
    }
    let (sender, channel, delivery) =
        (message.sender.name(), message.channel.name(), delivery(message));
    output.line(format_args!(
        "{}: from the {sender}, on the {channel} channel, {delivery}\n",
        output.paint(NAME, message.name())
    ))?;
    let mut table = vec![["command", "builds"].map(String::from)];
    table
        .extend(commands.iter().map(|(builds, command)| [command.to_string(), builds.to_string()]));
    output.table("  ", &table)?;
    for (builds, rows) in layouts {
        output.line(format_args!("\n{}", output.paint(NAME, builds)))?;
        let mut table = vec![["offset", "bits", "type", "field", ""].map(String::from)];
        table.extend(rows.into_iter().map(cells));
        output.table("  ", &table)?;
    }
    Ok(())
}

fn cells(row: Row) -> [String; 5] {
    let bits = row.bits.map(|(shift, width)| {
        if width == 1 { shift.to_string() } else { format!("{shift}-{}", shift + width - 1) }
    });
    let note = if row.in_header { "in the header".into() } else { row.note };
    [
        row.offset.map_or("varies".into(), |offset| offset.to_string()),
        bits.unwrap_or_default(),
        row.kind,
        row.path,
        note,
    ]
}

fn delivery(message: &schema::Message) -> &'static str {
    if message.reliable { "reliable" } else { "unreliable" }
}

fn summary(message: &schema::Message, build: Option<Build>) -> Value {
    let mut object = json!({
        "message": message.name(),
        "builds": message.builds(),
        "sender": message.sender,
        "channel": message.channel.name(),
        "reliable": message.reliable,
    });
    if let Some(build) = build {
        object["command"] = message.command(build).into();
    }
    object
}

/// A build's command table, or without one, every message.
fn list(args: &Describe, output: &Output) -> io::Result<()> {
    let mut messages = Message::CATALOG.messages();
    if let Some(build) = args.build {
        messages.retain(|message| message.builds().contains(build));
        messages.sort_by_key(|message| message.command(build));
    }
    if args.json {
        let messages: Vec<_> =
            messages.iter().map(|message| summary(message, args.build)).collect();
        return output.json(&json!({ "build": args.build, "messages": messages }));
    }
    let first = if args.build.is_some() { "command" } else { "builds" };
    let mut table = vec![[first, "message", "sender", "channel", "delivery"].map(String::from)];
    table.extend(messages.iter().map(|message| {
        let command = args.build.and_then(|build| message.command(build));
        let first = command.map_or(message.builds().to_string(), |command| command.to_string());
        [&first, message.name(), message.sender.name(), message.channel.name(), delivery(message)]
            .map(String::from)
    }));
    output.table("", &table)
}
