//! One pass over a file: its build, and its payloads or messages, with what is bad reported.

use std::io;

use rift_capture::{Capture, Error, Flaw, Format, Keyframes, Payload};
use rift_messages::Message;
use rift_wire::{Build, Decoder, Frame, Frames, Route};

use crate::{
    input::Input,
    output::Output,
    route::HexRoute,
    set::{Member, Set},
    source::{GivenBuild, Source},
    stop::Stop,
    tally::Tally,
};

/// How many payloads pass between two looks at the progress. A replay is in memory by then, so
/// no read would prompt one.
const STRIDE: u32 = 1024;

/// A payload, with what its channel stands for on the build.
pub struct Routed<'a> {
    pub payload: Payload<'a>,
    pub route: Route,
}

pub struct Session<'a> {
    pub capture: Capture<Input>,
    pub tally: Tally<'a>,
    output: &'a Output,
}

impl<'a> Session<'a> {
    pub fn open(
        source: &Source,
        build: Option<GivenBuild>,
        keyframes: impl Into<Keyframes>,
        output: &'a Output,
    ) -> Result<Self, Stop> {
        let capture = source.open(build, keyframes.into(), output)?;
        Ok(Self {
            capture,
            tally: Tally::new(output, source.hex.sender, source.connection),
            output,
        })
    }

    /// Says so if `--sender` or `--channel` was given for a file that they mean nothing for.
    pub fn note_idle_route(&self, hex: HexRoute) {
        if self.capture.format() != Format::Hex && hex != HexRoute::USUAL {
            self.output.note(
                "note: --sender and --channel are for hex lines; this file has its own routes",
            );
        }
    }

    /// The build that was given, or the file's own, or the one that its packets leave no doubt of.
    /// `option` is how the user would give it.
    pub fn build(&mut self, set: &dyn Set, option: &str) -> Result<Build, Stop> {
        self.detect(set).map_err(|error| self.in_doubt(error, option))
    }

    /// What stops a command whose file's build could not be settled. Whatever else is wrong with
    /// the file is said first, since it may be the reason.
    pub fn in_doubt(&self, error: Error, option: &str) -> Stop {
        let advice = match error.flaw() {
            Flaw::NoBuild => "give it",
            Flaw::SeveralBuilds(_) => "choose one",
            _ => return error.into(),
        };
        for other in self.capture.errors_ahead() {
            if other.is_gap() {
                self.output.input_note(other);
            } else {
                self.output.input_error(other);
            }
        }
        self.output.end_input();
        format!("{}; {advice} with {option}", error.flaw()).into()
    }

    /// [`build`](Self::build) with the library's own error.
    pub fn detect(&mut self, set: &dyn Set) -> Result<Build, Error> {
        let detected = set.detect(&mut self.capture)?;
        match (detected.build, detected.alike) {
            (_, None) => {}
            (build, Some(alike)) if alike.iter().nth(1).is_none() => {
                self.output
                    .note(format_args!("note: reading it as {build}, which its packets fit best"));
            }
            (build, Some(alike)) => self.output.note(format_args!(
                "note: reading it as {build}; its packets fit {alike}, which read them alike"
            )),
        }
        Ok(detected.build)
    }

    /// Calls `each` on every payload of the picked connections.
    pub fn payloads(
        &mut self,
        mut each: impl FnMut(&mut Tally<'a>, Payload<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut count = 0_u32;
        while let Some(item) = self.capture.next_payload() {
            match item {
                Ok(payload) if self.tally.admits(payload.connection) => {
                    each(&mut self.tally, payload)?;
                }
                Ok(_) => {}
                Err(error) => self.tally.report(&error)?,
            }
            count = count.wrapping_add(1);
            if count.is_multiple_of(STRIDE) {
                self.output.progress().update();
            }
        }
        self.tally.end_input()
    }

    /// Likewise for those on a channel that `build` has.
    pub fn packets(
        &mut self,
        build: Build,
        mut each: impl FnMut(&mut Tally<'a>, &Routed<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.payloads(|tally, payload| match payload.route(build) {
            Ok(route) => each(tally, &Routed { payload, route }),
            Err(error) => tally.report(&error),
        })
    }

    /// Calls `each` on every message, and reports the packets that do not decode.
    pub fn messages(
        &mut self,
        set: &mut dyn Set,
        build: Build,
        mut each: impl FnMut(&mut Tally<'a>, &Routed<'_>, &Frame<'_>, &dyn Member) -> io::Result<()>,
    ) -> io::Result<()> {
        self.frames(build, |tally, packet, frame| {
            let message = counted(tally, packet, set.decode(frame));
            message.map_or(Ok(()), |message| each(tally, packet, frame, message))
        })
    }

    /// Likewise for a model, which takes riftwire's own messages of one connection.
    pub fn model_messages(
        &mut self,
        build: Build,
        mut each: impl FnMut(&Tally<'a>, &Routed<'_>, &Message) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut decoder = Decoder::<Message>::default();
        self.tally.keep_to_one_connection();
        self.frames(build, |tally, packet, frame| {
            let message = counted(tally, packet, decoder.decode_frame(frame));
            message.map_or(Ok(()), |message| each(tally, packet, message))
        })
    }

    fn frames(
        &mut self,
        build: Build,
        mut each: impl FnMut(&mut Tally<'a>, &Routed<'_>, &Frame<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.packets(build, |tally, packet| {
            for frame in Frames::new(packet.payload.bytes, build, packet.route) {
                match frame {
                    Ok(frame) => each(tally, packet, &frame)?,
                    Err(error) => tally.undecoded(packet.payload.place, packet.route.sender, error),
                }
            }
            Ok(())
        })
    }

    /// Prints the closing line.
    pub fn close(self) -> Result<(), Stop> {
        Ok(self.tally.close()?)
    }
}

/// Counts a message, or reports that it did not decode.
#[inline]
fn counted<'m, M: Member + ?Sized>(
    tally: &mut Tally<'_>,
    packet: &Routed<'_>,
    decoded: Result<&'m M, rift_wire::DecodeError>,
) -> Option<&'m M> {
    let message = decoded
        .map_err(|error| tally.undecoded(packet.payload.place, packet.route.sender, error))
        .ok()?;
    tally.count(packet.route.sender, message.schema().is_none(), message.has_trailing());
    Some(message)
}
