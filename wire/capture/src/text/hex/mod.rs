//! Packets in hex, as programs write them and as people paste them.

mod dump;
mod pasted;
mod tokens;

use std::io::Read;

use self::{
    dump::{Dumps, Row},
    pasted::Pasted,
};
use super::lines::Lines;
use crate::{
    error::{Error, Flaw},
    limits::MAX_PACKET,
    options::Options,
    payload::Label,
    place::Place,
};

/// So many digits in a row are a packet, and no part of an array that was left open.
const SHORTEST_PACKET: usize = 10;

pub(crate) struct Hex<R> {
    lines: Lines<R>,
    label: Label,
    dumps: Dumps,
    pasted: Pasted,
    /// The packet of a line of plain digits.
    plain: Vec<u8>,
}

impl<R: Read> Hex<R> {
    pub(crate) fn new(reader: R, options: &Options) -> Self {
        let Options { sender, channel, .. } = *options;
        let label = Label { place: Place::Line(1), time: None, sender, channel, connection: 1 };
        let (dumps, plain) = Default::default();
        Self { lines: Lines::new(reader), label, dumps, pasted: Pasted::new(label), plain }
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        loop {
            if let Some(item) = self.pasted.packets.advance() {
                return Some(item);
            }
            let place = match self.lines.advance() {
                Some(Ok(place)) => place,
                Some(Err(error)) => {
                    self.pasted.fail(error);
                    continue;
                }
                None => {
                    self.pasted.end();
                    return self.pasted.packets.advance();
                }
            };
            let line = self.lines.line();
            match self.dumps.row(line) {
                Some(Row::First) => self.pasted.fail(Flaw::HexDump.at(place)),
                Some(Row::Later) => {}
                None if self.pasted.is_open() => {
                    if line.len() >= SHORTEST_PACKET && line.iter().all(u8::is_ascii_hexdigit) {
                        self.pasted.interrupt();
                    }
                    self.pasted.line(place, line);
                }
                None => {
                    // Plain digits are what programs write, so they come in bulk.
                    self.plain.resize(line.len().min(2 * MAX_PACKET) / 2, 0);
                    if const_hex::decode_to_slice(line, &mut self.plain).is_ok() {
                        return Some(Ok(Label { place, ..self.label }));
                    }
                    self.pasted.line(place, line);
                }
            }
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.pasted.packets.bytes().unwrap_or(&self.plain)
    }
}
