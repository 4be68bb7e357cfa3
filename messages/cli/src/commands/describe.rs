use rift_wire::{
    Build, Builds, Catalog, Delivery,
    schema::{self, Row, Sent},
};
use serde_json::{Value, json};

use crate::{
    args::Describe,
    names::{self, Topic},
    output::{NAME, Output},
    stop::Stop,
};

pub fn run(args: &Describe, catalog: Catalog, output: &Output) -> Result<(), Stop> {
    match args.topic.as_deref().map(|typed| names::topic(typed, catalog)).transpose()? {
        Some(Topic::Message(message)) => show(message, args, output),
        Some(Topic::System(system)) => list(&[system], catalog, args, output),
        None => list(&names::systems(&args.system, catalog)?, catalog, args, output),
    }
}

fn show(message: &schema::Message, args: &Describe, output: &Output) -> Result<(), Stop> {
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
    let routes: Vec<_> = message.routes.iter().filter(|(builds, _)| is_wanted(*builds)).collect();
    let commands = message.commands.iter().filter(|(builds, _)| is_wanted(*builds));
    let commands: Vec<_> =
        commands.map(|(builds, _)| (builds, command(message, builds.first()))).collect();
    let eras = message.eras().into_iter().filter(|era| is_wanted(*era));
    let mut layouts: Vec<_> = eras
        .filter_map(|era| Some((era, message.describe(era.intersection(wanted).first()?))))
        .collect();
    // The header's form can change without a difference to this message.
    layouts.dedup_by(|(later, rows), (era, first)| {
        let is_same = rows == first;
        if is_same {
            *era = era.union(*later);
        }
        is_same
    });

    if args.json {
        let mut object = summary(message, args.build);
        object["commands"] = commands
            .iter()
            .map(|(builds, command)| json!({ "builds": builds, "command": command }))
            .collect();
        object["routes"] = routes
            .iter()
            .map(|(builds, Sent { senders, channel, family, delivery })| {
                json!({
                    "builds": builds,
                    "senders": senders,
                    "channel": channel,
                    "family": family,
                    "delivery": delivery,
                })
            })
            .collect();
        object["layouts"] = layouts
            .iter()
            .map(|(builds, fields)| json!({ "builds": builds, "fields": fields }))
            .collect();
        return Ok(output.json(&object)?);
    }
    for (builds, sent) in &routes {
        let when = if routes.len() > 1 { format!(" on {builds}") } else { String::new() };
        output.line(format_args!(
            "{}{when}: from the {}, on the {} channel, {}",
            output.paint(NAME, message.name()),
            senders(sent),
            sent.channel.name(),
            sent.delivery.name()
        ))?;
    }
    output.line("")?;
    let mut table = vec![["command", "builds"].map(String::from)];
    table.extend(commands.iter().map(|(builds, command)| [spelled(*command), builds.to_string()]));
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

/// The message's command on `build`, unless its family has no commands there.
fn command(message: &schema::Message, build: Option<Build>) -> Option<u16> {
    let family = message.sent(build?)?.family;
    message.command(build?).filter(|_| family.has_commands())
}

fn spelled(command: Option<u16>) -> String {
    command.map_or("none".into(), |command| command.to_string())
}

fn senders(sent: &Sent) -> String {
    sent.senders.iter().map(|sender| sender.name()).collect::<Vec<_>>().join(" or ")
}

/// How the message travels on `build`, or without one, on its newest.
fn sent(message: &schema::Message, build: Option<Build>) -> &'static Sent {
    let newest = &message.routes[message.routes.len() - 1].1;
    build.and_then(|build| message.sent(build)).unwrap_or(newest)
}

fn summary(message: &schema::Message, build: Option<Build>) -> Value {
    let sent = sent(message, build);
    let mut object = json!({
        "message": message.name(),
        "system": message.system(),
        "builds": message.builds(),
        "sender": sent.route().sender,
        "senders": sent.senders,
        "channel": sent.channel,
        "family": sent.family,
        "reliable": sent.delivery == Delivery::Reliable,
    });
    if build.is_some() {
        object["command"] = command(message, build).into();
    }
    object
}

/// Lists the messages of `systems`, or of all if there are none. With a build it gives their commands.
fn list(systems: &[&str], catalog: Catalog, args: &Describe, output: &Output) -> Result<(), Stop> {
    let is_wanted = args.filter.on(args.build.unwrap_or(Build::NEWEST))?;
    let mut messages = catalog.messages();
    messages.retain(|message| is_wanted(sent(message, args.build)));
    messages.retain(|message| systems.is_empty() || systems.contains(&message.system()));
    if let Some(build) = args.build {
        messages.retain(|message| message.builds().contains(build));
        messages.sort_by_key(|message| {
            let sent = sent(message, args.build);
            (sent.family, sent.route().sender, message.command(build))
        });
    }
    if args.json {
        let messages: Vec<_> =
            messages.iter().map(|message| summary(message, args.build)).collect();
        return Ok(output.json(&json!({ "build": args.build, "messages": messages }))?);
    }
    if messages.is_empty() {
        return Ok(output.line("There is no such message.")?);
    }
    let last = if args.build.is_some() { "command" } else { "builds" };
    let row = |message: &&schema::Message| {
        let last = match args.build {
            Some(_) => spelled(command(message, args.build)),
            None => message.builds().to_string(),
        };
        let sent = sent(message, args.build);
        [message.name(), &senders(sent), sent.channel.name(), sent.delivery.name(), &last]
            .map(String::from)
    };
    let sections = catalog.systems().into_iter().map(|system| {
        (system, messages.iter().filter(|message| message.system() == system).map(row).collect())
    });
    let heading = ["message", "sender", "channel", "delivery", last].map(String::from);
    Ok(output.sections(&heading, &sections.collect::<Vec<_>>())?)
}
