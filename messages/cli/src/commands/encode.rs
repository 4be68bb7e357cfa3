use rift_capture::json::{Objects, not_json, without_position};
use rift_messages::{Build, Message, Packet};
use rift_wire::{Loss, Route, json::Enveloped, reopen};

use crate::{
    Stop,
    args::Encode,
    input::Place,
    names::{self, suggestion},
    output::Output,
    route::{HexWriter, route_of},
    session::{Session, open},
};

pub fn run(args: &Encode, output: &Output) -> Result<(), Stop> {
    let usual = args.hex.on(args.build)?;
    let mut writer = HexWriter::new(output, usual, args.build);
    let (mut session, mut bytes) = (Session::new(output, args.hex), Vec::new());
    let input = open(args.file.as_deref(), output)?;
    let mut objects = Objects::new(input).map_err(|error| Stop::Usage(error.to_string()))?;
    while let Some(object) = objects.next_object() {
        bytes.clear();
        match object.map(|(place, text)| (place, encode(text, usual, args.build, &mut bytes))) {
            Err(error) => session.bad(error.place().unwrap_or(Place::Line(1)), error.flaw()),
            Ok((place, Err(error))) => session.bad(place, error),
            Ok((_, Ok(Encoded { route, is_unknown, has_trailing }))) => {
                session.count(route.sender, is_unknown, has_trailing);
                writer.write(route, &bytes)?;
            }
        }
    }
    writer.close()?;
    session.close()
}

struct Encoded {
    route: Route,
    is_unknown: bool,
    has_trailing: bool,
}

/// Appends the packet of one object to `bytes`.
fn encode(line: &[u8], usual: Route, build: Build, bytes: &mut Vec<u8>) -> Result<Encoded, String> {
    let text = str::from_utf8(line).map_err(|error| format!("the line is not UTF-8: {error}"))?;
    let Enveloped::<Message> { message, envelope } =
        &mut serde_json::from_str(text).map_err(|error| diagnose(text, &error))?;
    let mut outcome = message.encode_into(build, bytes);
    // What was stored as `Unknown` on another build can be written for this one if it has a layout.
    if outcome.as_ref().is_err_and(|error| matches!(error.loss(), Loss::UnknownMessage { .. }))
        && let Some(reopened) = reopen(message).map_err(|error| Loss::Misfit(error).to_string())?
    {
        *message = reopened;
        outcome = message.encode_into(build, bytes);
    }
    outcome.map_err(|error| error.to_string())?;
    Ok(Encoded {
        route: route_of(message, envelope, usual, build)?,
        is_unknown: message.schema().is_none(),
        has_trailing: !message.trailing().is_empty(),
    })
}

#[derive(serde::Deserialize)]
struct Tag {
    message: String,
}

/// Reads a refused line again, more slowly, to name the field.
fn diagnose(text: &str, error: &serde_json::Error) -> String {
    let (cause, column) = (without_position(error), error.column());
    if error.is_eof() {
        return format!("column {column}: {cause}; an object takes one line, or is indented");
    } else if !error.is_data() {
        let cause = not_json(text.as_bytes(), error);
        let follows_object = text
            .as_bytes()
            .get(column.saturating_sub(1)..)
            .is_some_and(|rest| matches!(rest, [b'{' | b',', ..]));
        let hint =
            if follows_object { "; each object must start on a line of its own" } else { "" };
        return format!("column {column}: {cause}{hint}");
    }
    let name = serde_json::from_str::<Tag>(text).map(|tag| tag.message).unwrap_or_default();
    if !name.is_empty() && names::messages().all(|known| known != name) {
        return format!("there is no message {name:?}{}", suggestion(&name, names::messages()));
    }
    let again = serde_path_to_error::deserialize::<_, Enveloped<Message>>(
        &mut serde_json::Deserializer::from_str(text),
    );
    match again.err().filter(|error| error.path().iter().len() > 0) {
        Some(error) => format!("{name}.{}, column {column}: {cause}", error.path()),
        None => format!("column {column}: {cause}"),
    }
}
