//! One pass over a file: its build, and its payloads or messages, with what is bad reported.

use std::{
    io::{self, Write},
    thread,
};

use rift_capture::{Capture, Error, Flaw, Format, Keyframes, Payload, Place};
use rift_messages::Message;
use rift_wire::{Build, DecodeError, Decoder, Frame, Frames, Route, Sender, json::Envelope};

use crate::{
    crew::{Crew, Pile},
    input::Input,
    output::Output,
    route::HexRoute,
    set::{Member, Set},
    source::{GivenBuild, Source},
    stop::Stop,
    tally::{Good, Tally},
};

/// How many payloads pass between two updates of the progress bar. Each read updates it too, but
/// a `.rofl` is read all at once.
const STRIDE: u32 = 1024;

/// A payload, with what its channel stands for on the build.
pub struct Routed<'a> {
    pub payload: &'a Payload<'a>,
    pub route: Route,
}

/// All that is known of a packet besides its bytes, in a form that can go to another thread.
pub struct Origin {
    pub place: Place,
    pub envelope: Envelope,
    pub route: Route,
}

/// What came of one message in [`Session::print`], besides its text.
pub enum Outcome {
    Good(Good),
    Undecoded(Place, Sender, DecodeError),
    /// The file had something wrong with it here, in place of a packet.
    Unread(Error),
}

pub struct Session<'a> {
    pub capture: Capture<Input>,
    pub tally: Tally<'a>,
    output: &'a Output,
    is_stream: bool,
}

impl<'a> Session<'a> {
    pub fn open(
        source: &Source,
        build: Option<GivenBuild>,
        keyframes: impl Into<Keyframes>,
        output: &'a Output,
    ) -> Result<Self, Stop> {
        let input = Input::open(source.file.as_deref(), output)?;
        let is_stream = input.len.is_none();
        let capture = source.read(input, build, keyframes.into(), output)?;
        Ok(Self {
            capture,
            tally: Tally::new(output, source.hex.sender, source.connection),
            output,
            is_stream,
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

    /// Calls `each` on every payload of the picked connections, and on every error of the reader.
    fn items(
        &mut self,
        mut each: impl FnMut(&mut Tally<'a>, Result<&Payload<'_>, Error>) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut count = 0_u32;
        loop {
            match self.capture.next_payload() {
                None => return Ok(()),
                Some(Ok(ref payload)) if self.tally.admits(payload.connection) => {
                    each(&mut self.tally, Ok(payload))?;
                }
                Some(Ok(_)) => {}
                Some(Err(error)) => each(&mut self.tally, Err(error))?,
            }
            count = count.wrapping_add(1);
            if count.is_multiple_of(STRIDE) {
                self.output.progress().update();
            }
        }
    }

    /// Calls `each` on every payload of the picked connections, and reports the reader's errors.
    pub fn payloads(
        &mut self,
        mut each: impl FnMut(&mut Tally<'a>, &Payload<'_>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.items(|tally, item| match item {
            Ok(payload) => each(tally, payload),
            Err(error) => tally.report(&error),
        })?;
        self.tally.end_input()
    }

    /// Prints what `show` makes of each packet, which may be worked out on several threads. For each
    /// message, `show` adds its text to the pile and then pushes its outcome.
    pub fn print(
        &mut self,
        set: &mut dyn Set,
        build: Build,
        show: impl Fn(&mut dyn Set, &Origin, &[u8], &mut Pile<Outcome>) -> io::Result<()> + Sync,
    ) -> io::Result<()> {
        let work = |set: &mut dyn Set, job, bytes: &[u8], pile: &mut Pile<Outcome>| match job {
            Ok(ref origin) => show(set, origin, bytes, pile),
            Err(error) => {
                pile.push(Outcome::Unread(error));
                Ok(())
            }
        };
        let output = self.output;
        thread::scope(|scope| {
            let mut crew = Crew::new(scope, set, &work, self.is_stream);
            self.items(|tally, item| {
                let bytes = item.as_ref().map_or(&[][..], |payload| payload.bytes);
                let job = item.and_then(|it| {
                    Ok(Origin { place: it.place, envelope: it.envelope(), route: it.route(build)? })
                });
                crew.give(job, bytes, |pile| print_pile(pile, tally, output))
            })?;
            crew.finish(|pile| print_pile(pile, &mut self.tally, output))
        })?;
        self.tally.end_input()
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
        self.payloads(|tally, payload| {
            let route = match payload.route(build) {
                Ok(route) => route,
                Err(error) => return tally.report(&error),
            };
            for frame in Frames::new(payload.bytes, build, route) {
                match frame {
                    Ok(ref frame) => each(tally, &Routed { payload, route }, frame)?,
                    Err(error) => tally.undecoded(payload.place, route.sender, error),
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

/// Prints the text of some messages and counts them. An error is reported after the text before it.
fn print_pile(pile: &mut Pile<Outcome>, tally: &mut Tally<'_>, output: &Output) -> io::Result<()> {
    let mut printed = 0;
    let mut print_to = |end| {
        let text = &pile.bytes[std::mem::replace(&mut printed, end)..end];
        output.with(|out| out.write_all(text))
    };
    for (outcome, end) in pile.items.drain(..) {
        match outcome {
            Outcome::Good(message) => tally.count(message),
            Outcome::Undecoded(place, sender, error) => {
                print_to(end)?;
                tally.undecoded(place, sender, error);
            }
            Outcome::Unread(error) => print_to(end).and_then(|()| tally.report(&error))?,
        }
    }
    print_to(pile.bytes.len())
}

/// Counts a message, or reports that it did not decode.
#[inline]
fn counted<'m, M: Member + ?Sized>(
    tally: &mut Tally<'_>,
    packet: &Routed<'_>,
    decoded: Result<&'m M, DecodeError>,
) -> Option<&'m M> {
    let message = decoded
        .map_err(|error| tally.undecoded(packet.payload.place, packet.route.sender, error))
        .ok()?;
    tally.count(Good::of(message, packet.route.sender));
    Some(message)
}
