use std::io::{self, Write};

use rift_wire::{Annotation, Explanation, Raw, json::Envelope};
use serde::Serialize;

use crate::{
    args::Explain,
    output::{BAD, FAINT, NAME, Output, Travel},
    session::{Origin, Outcome, Session},
    set::Set,
    stop::Stop,
    tally::Good,
    terminal_safe::json_line,
};

/// How many bytes a row shows.
const ROW: usize = 8;
/// How wide the column of offsets is.
const OFFSET: usize = 6;

pub fn run(args: &Explain, set: &mut dyn Set, output: &Output) -> Result<(), Stop> {
    let (traffic, catalog) = (&args.traffic, set.catalog());
    let mut session = Session::open(&traffic.source, traffic.build, args.keyframes, output)?;
    session.note_idle_route(traffic.source.hex);
    let build = session.build(set, "--build")?;
    let printer = Printer { output };
    session.print(set, build, |_, origin, packet, pile| {
        let sender = origin.route.sender;
        for explanation in rift_wire::explain(catalog, packet, build, origin.route) {
            if traffic.json {
                json_line(&Json::new(&explanation, origin.envelope), &mut pile.bytes)?;
            } else {
                printer.message(&mut pile.bytes, origin, packet, &explanation)?;
            }
            let Explanation { message, fields, error, .. } = explanation;
            pile.push(match error {
                Some(error) => Outcome::Undecoded(origin.place, sender, error),
                None => Outcome::Good(Good {
                    sender,
                    is_unknown: catalog.named(message).is_none(),
                    has_trailing: fields.last().is_some_and(|field| field.path == "trailing"),
                }),
            });
        }
        Ok(())
    })?;
    session.close()
}

/// Writes the table of a message. It has a row for every field, so it pads the columns itself, which
/// is several times as fast as a format string.
struct Printer<'a> {
    output: &'a Output,
}

impl Printer<'_> {
    fn message(
        &self,
        to: &mut Vec<u8>,
        origin: &Origin,
        packet: &[u8],
        explanation: &Explanation<'_>,
    ) -> io::Result<()> {
        let title = self.output.paint(NAME, explanation.message);
        writeln!(to, "{}: {}{title}", origin.place, Travel(origin.envelope))?;
        let mut last_offset = None;
        for field @ Annotation { offset, size, bits, value, .. } in &explanation.fields {
            // The members of a word share its bytes.
            let is_first = last_offset.replace(offset) != Some(offset) || bits.is_none();
            let bytes = if is_first { &packet[*offset..][..*size] } else { &[] };
            let shown = if matches!(value, Raw::Bytes(_)) { bytes } else { without_padding(bytes) };
            self.rows(to, *offset, shown, |to| self.label(to, field))?;
        }
        if let Some(error) = &explanation.error {
            let rest = packet.get(error.offset()..).unwrap_or_default();
            self.rows(to, error.offset(), &rest[..rest.len().min(4 * ROW)], |to| {
                let label = format_args!("{}: {}", error.path(), error.fault());
                write!(to, "{}", self.output.paint(BAD, label))
            })?;
        }
        to.write_all(b"\n")
    }

    fn label(&self, to: &mut Vec<u8>, field: &Annotation<'_>) -> io::Result<()> {
        to.write_all(field.path.as_bytes())?;
        to.write_all(b" = ")?;
        write!(to, "{}", field.value)?;
        if let Some(name) = field.name {
            write!(to, " ({name})")?;
        }
        self.faintly(to, |to| match field.bits {
            None => Ok(()),
            Some(bits) if bits.width == 1 => write!(to, "  bit {}", bits.shift),
            Some(bits) => write!(to, "  bits {}-{}", bits.shift, bits.shift + bits.width - 1),
        })
    }

    /// The offset, the first bytes and the label, and then the other bytes in rows of their own.
    fn rows(
        &self,
        to: &mut Vec<u8>,
        offset: usize,
        bytes: &[u8],
        label: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.faintly(to, |to| {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(offset);
            to.resize(to.len() + OFFSET.saturating_sub(digits.len()), b' ');
            to.write_all(digits.as_bytes())
        })?;
        let (first, rest) = bytes.split_at(bytes.len().min(ROW));
        // With two spaces on either side.
        let mut column = [b' '; 2 + 2 * ROW + 2];
        const_hex::encode_to_slice(first, &mut column[2..][..2 * first.len()])
            .map_err(io::Error::other)?;
        to.write_all(&column)?;
        label(to)?;
        to.write_all(b"\n")?;
        rest.chunks(ROW)
            .try_for_each(|row| writeln!(to, "{:OFFSET$}  {}", "", const_hex::display(row)))
    }

    fn faintly(
        &self,
        to: &mut Vec<u8>,
        write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> io::Result<()> {
        if !self.output.has_colour() {
            return write(to);
        }
        FAINT.write_to(to)?;
        write(to)?;
        FAINT.write_reset_to(to)
    }
}

/// A long field without the rows that hold only its last zeros.
fn without_padding(bytes: &[u8]) -> &[u8] {
    let used = bytes.iter().rposition(|byte| *byte != 0).unwrap_or(0) + 1;
    &bytes[..used.next_multiple_of(ROW).min(bytes.len())]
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
