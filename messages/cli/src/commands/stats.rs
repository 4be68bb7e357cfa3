use std::collections::HashMap;

use rift_messages::{Build, Message, Packet, Sender};
use rift_wire::Family;
use serde::Serialize;

use super::detect;
use crate::{Stop, args::Stats, output::Output, session::Session};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
struct Kind {
    message: &'static str,
    command: u16,
    sender: Sender,
    family: Family,
    /// Whether it came inside another message, whose bytes include its own.
    carried: bool,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    kind: Kind,
    packets: u64,
    /// With each header as it would be outside a batch.
    bytes: usize,
}

pub fn run(args: &Stats, output: &Output) -> Result<(), Stop> {
    let build = args.build.map_or_else(|| detected(args, output), Ok)?;
    let (mut session, mut counts) =
        (Session::new(output, args.source.hex), HashMap::<Kind, (u64, usize)>::new());
    let mut count = |kind, bytes| {
        let (packets, total) = counts.entry(kind).or_default();
        (*packets, *total) = (*packets + 1, *total + bytes);
    };
    session.messages(&args.source, build, |_, _, frame, message| {
        let kind = Kind {
            message: message.name(),
            command: frame.header.command,
            sender: frame.sender,
            family: frame.header.family,
            carried: false,
        };
        count(kind, frame.header_len() + frame.body.len());
        let mut inner: Vec<&Message> = message.carried().iter().collect();
        while let Some(message) = inner.pop() {
            let command = message.header(build).map_or(0, |header| header.command);
            let len = message.encoded_len(build).unwrap_or(0);
            count(Kind { message: message.name(), command, carried: true, ..kind }, len);
            inner.extend(message.carried());
        }
        Ok(())
    })?;

    let mut rows: Vec<_> =
        counts.into_iter().map(|(kind, (packets, bytes))| Row { kind, packets, bytes }).collect();
    rows.sort_by_key(|row| (std::cmp::Reverse(row.packets), row.kind));
    if args.json {
        rows.iter().try_for_each(|row| output.json(row))?;
    } else {
        let mut table =
            vec![["message", "command", "sender", "family", "packets", "bytes"].map(String::from)];
        table.extend(rows.iter().map(|Row { kind, packets, bytes }| {
            let name = format!("{}{}", kind.message, if kind.carried { " (carried)" } else { "" });
            [
                name,
                kind.command.to_string(),
                kind.sender.name().into(),
                kind.family.name().into(),
                packets.to_string(),
                bytes.to_string(),
            ]
        }));
        output.table("", &table)?;
    }
    session.close()
}

/// Finds the build in a first pass, which only a file allows.
fn detected(args: &Stats, output: &Output) -> Result<Build, Stop> {
    if !args
        .source
        .file
        .as_ref()
        .is_some_and(|path| path.is_file() || !path.exists() && path.as_os_str() != "-")
    {
        return Err(Stop::Usage(
            "a stream cannot be read twice to detect its build; give --build".into(),
        ));
    }
    let mut session = Session::new(output, args.source.hex);
    session.is_quiet = true;
    let ranking = detect::rank(&args.source, &mut session)?;
    let best = ranking
        .first()
        .filter(|fit| fit.is_telling())
        .and_then(|fit| Some((fit.builds.first()?, fit.builds)));
    let (build, all) = best.ok_or_else(|| {
        session.first_error.iter().for_each(|error| output.error(error));
        Stop::Usage("there is too little to tell the build; give --build".into())
    })?;
    output.note(format_args!("reading it as {build}; the builds that fit best are {all}"));
    Ok(build)
}
