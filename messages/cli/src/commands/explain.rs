use std::io;

use rift_capture::Payload;
use rift_wire::{Annotation, Explanation, Raw, json::Envelope};
use serde::Serialize;

use crate::{
    args::Explain,
    output::{BAD, FAINT, NAME, Output, Travel},
    session::{Routed, Session},
    set::Set,
    stop::Stop,
};

/// How many bytes a row shows.
const ROW: usize = 8;

pub fn run(args: &Explain, set: &dyn Set, output: &Output) -> Result<(), Stop> {
    let (traffic, catalog) = (&args.traffic, set.catalog());
    let mut session = Session::open(&traffic.source, traffic.build, args.keyframes, output)?;
    session.note_idle_route(traffic.source.hex);
    let build = session.build(set, "--build")?;
    session.packets(build, |tally, Routed { payload, route }| {
        for explanation in rift_wire::explain(catalog, payload.bytes, build, *route) {
            if traffic.json {
                output.json(&Json::new(&explanation, payload.envelope()))?;
            } else {
                print(output, payload, &explanation)?;
            }
            if let Some(error) = &explanation.error {
                tally.undecoded(payload.place, route.sender, error.clone());
            } else {
                let has_trailing =
                    explanation.fields.last().is_some_and(|field| field.path == "trailing");
                tally.count(
                    route.sender,
                    catalog.named(explanation.message).is_none(),
                    has_trailing,
                );
            }
        }
        Ok(())
    })?;
    session.close()
}

fn print(output: &Output, packet: &Payload<'_>, explanation: &Explanation<'_>) -> io::Result<()> {
    output.line(format_args!(
        "{}: {}{}",
        packet.place,
        Travel(packet.envelope()),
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
