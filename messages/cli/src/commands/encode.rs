use std::{
    fmt::{self, Display},
    thread,
};

use rift_capture::{
    Error, Place,
    json::{Objects, not_json, without_position},
};
use rift_wire::{Build, Loss, Route, json::Envelope};

use crate::{
    args::Encode,
    crew::{Crew, Pile},
    hex_writer::HexWriter,
    input::Input,
    names::{self, suggestion},
    output::Output,
    route::route_of,
    set::{Member, Set},
    stop::Stop,
    tally::{Good, Tally},
};

pub fn run(args: &Encode, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    let usual = args.hex.on(args.build)?;
    let input = Input::open(args.file.as_deref(), output)?;
    let len = input.len;
    let mut objects = Objects::new(input)?;
    // A pipe mostly comes from `decode`, whose closing line would land on the bar.
    if len.is_some() {
        output.progress().follow(objects.progress(), len);
    }

    let mut writer = HexWriter::new(output, usual, args.build);
    let mut tally = Tally::new(output, args.hex.sender, args.connection);
    let work = |set: &mut dyn Set, job, text: &[u8], pile: &mut Pile<Outcome>| {
        let outcome = match (job, str::from_utf8(text)) {
            (Err(error), _) => Outcome::Unread(error),
            (Ok(at), Err(_)) => Outcome::Refused(at, "the text is not UTF-8".into()),
            (Ok(at), Ok(text)) => match set.parse(text) {
                Err(error) => Outcome::Refused(at, diagnose(text, &error, set)),
                Ok((message, envelope)) => {
                    let written = encode(message, &envelope, usual, args.build, &mut pile.bytes);
                    let written = written.map(|route| (route, Good::of(message, route.sender)));
                    Outcome::Parsed { at, envelope, written }
                }
            },
        };
        pile.push(outcome);
        Ok(())
    };
    let mut write = |outcome, packet: &[u8]| {
        match outcome {
            Outcome::Unread(error) => tally.report(&error)?,
            Outcome::Parsed { envelope, .. } if !tally.admits(envelope.connection.unwrap_or(1)) => {
            }
            Outcome::Refused(at, reason) | Outcome::Parsed { at, written: Err(reason), .. } => {
                tally.bad(at, reason);
            }
            Outcome::Parsed { ref envelope, written: Ok((route, message)), .. } => {
                tally.count(message);
                writer.write(route, envelope, packet)?;
            }
        }
        Ok(())
    };
    let mut take = |pile: &mut Pile<Outcome>| pile.drain(&mut write);
    thread::scope(|scope| {
        let mut crew = Crew::new(scope, set, &work, len.is_none());
        let mut at = Start { line: Place::Line(0), object: 0 };
        while let Some(item) = objects.next_object() {
            match item {
                Ok((line, text)) => {
                    at = Start { line, object: if line == at.line { at.object + 1 } else { 1 } };
                    crew.give(Ok(at), text, &mut take)?;
                }
                Err(error) => crew.give(Err(error), &[], &mut take)?,
            }
        }
        crew.finish(take)
    })?;
    tally.end_input()?;
    writer.close()?;
    Ok(tally.close()?)
}

/// What came of one object, besides the bytes of its packet.
enum Outcome {
    /// The file had something wrong with it here, in place of an object.
    Unread(Error),
    /// The object is no message, for this reason.
    Refused(Start, String),
    /// It is one. It was written for this route, or else there is the reason why not.
    Parsed { at: Start, envelope: Envelope, written: Result<(Route, Good), String> },
}

/// Where an object starts. An array may have many on one line.
#[derive(Clone, Copy)]
struct Start {
    line: Place,
    object: u64,
}

impl Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { line, object: 1 } => line.fmt(f),
            Self { line, object } => write!(f, "{line}, object {object}"),
        }
    }
}

/// Appends the packet of `message` to `bytes`, and says how it travels.
fn encode(
    message: &mut dyn Member,
    envelope: &Envelope,
    usual: Route,
    build: Build,
    bytes: &mut Vec<u8>,
) -> Result<Route, String> {
    let mut outcome = message.encode(build, bytes);
    // What was stored as `Unknown` on another build can be written for this one if it has a layout.
    if outcome.as_ref().is_err_and(|error| matches!(error.loss(), Loss::UnknownMessage { .. }))
        && message.reopen().map_err(|error| Loss::Misfit(error).to_string())?
    {
        outcome = message.encode(build, bytes);
    }
    outcome.map_err(|error| error.to_string())?;
    route_of(message, envelope, usual, build)
}

/// The keys that tell what a refused object was meant to be.
#[derive(Default, serde::Deserialize)]
struct Tags {
    #[serde(default)]
    message: String,
    /// The key that holds the packet in a replay's record.
    #[serde(rename = "Bytes", alias = "bytes", alias = "hex")]
    packet: Option<serde::de::IgnoredAny>,
}

/// Reads a refused object again, more slowly, to name the field.
fn diagnose(text: &str, error: &serde_json::Error, set: &dyn Set) -> String {
    let (cause, column) = (without_position(error), error.column());
    if error.is_eof() {
        return format!("column {column}: {cause}; the object is never closed");
    } else if !error.is_data() {
        return format!("column {column}: {}", not_json(text.as_bytes(), error));
    }
    let Tags { message: name, packet } = serde_json::from_str(text).unwrap_or_default();
    if name.is_empty() && packet.is_some() {
        return "this is a replay's record, which `decode` and `convert` read".into();
    }
    let known = || names::messages(set.catalog());
    if !name.is_empty() && set.catalog().named(&name).is_none() && name != names::name_of(None) {
        return format!("there is no message {name:?}{}", suggestion(&name, known()));
    }
    match set.refused_field(text) {
        Some(path) => format!("{name}.{path}, column {column}: {cause}"),
        None => format!("column {column}: {cause}"),
    }
}
