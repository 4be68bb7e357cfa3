use rift_capture::Flaw;
use rift_wire::{Build, Family, Sender};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::{args::Stats, names::name_of, output::Output, session::Session, set::Set, stop::Stop};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
struct Kind {
    message: &'static str,
    command: u16,
    sender: Sender,
    family: Family,
    /// Whether it came inside another message, whose bytes include its own.
    carried: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    in_keyframe: bool,
}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    kind: Kind,
    packets: u64,
    /// With each header as it would be outside a batch.
    bytes: usize,
}

pub fn run(args: &Stats, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    let (traffic, catalog) = (&args.traffic, set.catalog());
    let mut session = Session::open(&traffic.source, traffic.build, args.keyframes, output)?;
    session.note_idle_route(traffic.source.hex);
    let build = likely_build(&mut session, set, output)?;
    let mut counts = FxHashMap::<Kind, (u64, usize)>::default();
    let mut count = |kind, bytes| {
        let (packets, total) = counts.entry(kind).or_default();
        (*packets, *total) = (*packets + 1, *total + bytes);
    };
    session.messages(set, build, |_, packet, frame, message| {
        let kind = Kind {
            message: message.name(),
            command: frame.header.command,
            sender: frame.sender,
            family: frame.header.family,
            carried: false,
            in_keyframe: packet.payload.place.keyframe().is_some(),
        };
        count(kind, frame.header_len() + frame.body.len());
        message.for_each_carried(build, &mut |header, len| {
            let message = name_of(catalog.find(build, frame.sender, header.command));
            count(Kind { message, command: header.command, carried: true, ..kind }, len);
        });
        Ok(())
    })?;

    let mut rows: Vec<_> =
        counts.into_iter().map(|(kind, (packets, bytes))| Row { kind, packets, bytes }).collect();
    rows.sort_by_key(|row| (std::cmp::Reverse(row.packets), row.kind));
    if traffic.json {
        rows.iter().try_for_each(|row| output.json(row))?;
    } else {
        let mut table =
            vec![["message", "command", "sender", "family", "packets", "bytes"].map(String::from)];
        table.extend(rows.iter().map(|Row { kind, packets, bytes }| {
            let remark = match (kind.carried, kind.in_keyframe) {
                (false, false) => "",
                (true, false) => " (carried)",
                (false, true) => " (in keyframes)",
                (true, true) => " (carried, in keyframes)",
            };
            [
                format!("{}{remark}", kind.message),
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

/// Counts hardly depend on a field's meaning, so any of several builds that fit best will do.
fn likely_build(session: &mut Session<'_>, set: &dyn Set, output: &Output) -> Result<Build, Stop> {
    session.detect(set).or_else(|error| {
        if let Flaw::SeveralBuilds(all) = error.flaw()
            && let Some(build) = all.first()
        {
            output.note(format_args!(
                "note: reading it as {build}; its packets fit {all} equally well"
            ));
            return Ok(build);
        }
        Err(session.in_doubt(error, "--build"))
    })
}
