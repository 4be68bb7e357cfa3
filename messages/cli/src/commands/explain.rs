use std::io;

use rift_messages::{Message, Packet};
use rift_wire::{Annotation, Explanation, Raw, json::Envelope};
use serde::Serialize;

use crate::{
    Stop,
    args::Traffic,
    output::{BAD, FAINT, NAME, Output, Travel},
    session::{Routed, Session},
};

/// How many bytes a row shows.
const ROW: usize = 8;

pub fn run(args: &Traffic, output: &Output) -> Result<(), Stop> {
    let mut session = Session::new(output, args.source.hex);
    session.packets(&args.source, Some(args.build), |session, packet| {
        for explanation in
            rift_wire::explain(Message::CATALOG, packet.bytes, args.build, packet.route)
        {
            if args.json {
                output.json(&Json::new(&explanation, packet.envelope))?;
            } else {
                print(output, packet, &explanation)?;
            }
            if let Some(error) = &explanation.error {
                session.bad(packet.place, error);
            } else {
                let has_trailing =
                    explanation.fields.last().is_some_and(|field| field.path == "trailing");
                session.count(
                    packet.route.sender,
                    Message::CATALOG.named(explanation.message).is_none(),
                    has_trailing,
                );
            }
        }
        Ok(())
    })?;
    session.close()
}

fn print(output: &Output, packet: &Routed<'_>, explanation: &Explanation<'_>) -> io::Result<()> {
    output.line(format_args!(
        "{}: {}{}",
        packet.place,
        Travel(packet.envelope),
        output.paint(NAME, explanation.message)
    ))?;
    let mut last_offset = None;
    for Annotation { path, offset, size, bits, value, name, .. } in &explanation.fields {
        // The members of a word share its bytes.
        let is_first = last_offset.replace(offset) != Some(offset) || bits.is_none();
        let bytes = if is_first { &packet.bytes[*offset..][..*size] } else { &[] };
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        let bits = bits.map(|bits| match bits.width {
            1 => format!("  bit {}", bits.shift),
            width => format!("  bits {}-{}", bits.shift, bits.shift + width - 1),
        });
        let bits = output.paint(FAINT, bits.unwrap_or_default());
        let shown = if matches!(value, Raw::Bytes(_)) { bytes } else { without_padding(bytes) };
        rows(output, *offset, shown, format_args!("{path} = {value}{name}{bits}"))?;
    }
    if let Some(error) = &explanation.error {
        let rest = packet.bytes.get(error.offset()..).unwrap_or_default();
        let label = format_args!("{}: {}", error.path(), error.fault());
        rows(output, error.offset(), &rest[..rest.len().min(4 * ROW)], output.paint(BAD, label))?;
    }
    output.line("")
}

/// A long field without the rows that hold only its last zeros.
fn without_padding(bytes: &[u8]) -> &[u8] {
    let used = bytes.iter().rposition(|byte| *byte != 0).unwrap_or(0) + 1;
    &bytes[..used.next_multiple_of(ROW).min(bytes.len())]
}

fn rows(
    output: &Output,
    offset: usize,
    bytes: &[u8],
    label: impl std::fmt::Display,
) -> io::Result<()> {
    let (first, rest) = bytes.split_at(bytes.len().min(ROW));
    output.line(format_args!(
        "{:>6}  {:16}  {label}",
        output.paint(FAINT, offset),
        const_hex::encode(first)
    ))?;
    rest.chunks(ROW)
        .try_for_each(|row| output.line(format_args!("{:8}{}", "", const_hex::display(row))))
}

#[derive(Serialize)]
struct Json<'a> {
    message: &'a str,
    fields: &'a [Annotation<'a>],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure<'a>>,
    #[serde(flatten)]
    envelope: Envelope,
}

#[derive(Serialize)]
struct Failure<'a> {
    path: &'a str,
    offset: usize,
    cause: String,
}

impl<'a> Json<'a> {
    fn new(
        Explanation { message, fields, error, .. }: &'a Explanation<'a>,
        envelope: Envelope,
    ) -> Self {
        let error = error.as_ref().map(|error| Failure {
            path: error.path(),
            offset: error.offset(),
            cause: error.fault().to_string(),
        });
        Self { message, fields, error, envelope }
    }
}
