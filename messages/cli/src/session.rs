//! One pass over the input: opening it, reporting what is bad in it, and the closing line.

use std::{
    fmt::{self, Display},
    fs::File,
    io::{self, Read},
    path::Path,
};

use rift_capture::{Flaw, Options, Place};
use rift_messages::{Build, Message, Packet, Sender};
use rift_wire::{Decoder, Frame, Frames, Route, json::Envelope};

use crate::{Stop, args::Source, output::Output, route::HexRoute};

/// Opens `file`, or standard input.
pub fn open(file: Option<&Path>, output: &Output) -> Result<impl Read + Send + use<>, Stop> {
    let (inner, progress): (Box<dyn Read + Send>, _) = match file
        .filter(|path| *path != Path::new("-"))
    {
        None => (Box::new(io::stdin()), None),
        Some(path) => {
            let cannot =
                |error: io::Error| Stop::Usage(format!("cannot read {}: {error}", path.display()));
            let file = File::open(path).map_err(cannot)?;
            let metadata = file.metadata().map_err(cannot)?;
            if metadata.is_dir() {
                return Err(cannot(io::ErrorKind::IsADirectory.into()));
            }
            (Box::new(file), metadata.is_file().then(|| output.progress(metadata.len())))
        }
    };
    Ok(Watched { inner, output: output.clone(), progress })
}

/// Shows progress, and flushes the output before each wait, so that a live pipe flows.
struct Watched<R> {
    inner: R,
    output: Output,
    progress: Option<indicatif::ProgressBar>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.progress.is_none() && self.output.flush().is_err() {
            // Nobody is listening. The next flush says why.
            return Ok(0);
        }
        let len = self.inner.read(buffer)?;
        self.progress.iter().for_each(|bar| bar.inc(len as u64));
        Ok(len)
    }
}

impl<R> Drop for Watched<R> {
    fn drop(&mut self) {
        self.progress.iter().for_each(indicatif::ProgressBar::finish_and_clear);
    }
}

/// A packet out of a file, with the route that the file or the options give it.
pub struct Routed<'a> {
    pub place: Place,
    pub envelope: Envelope,
    pub route: Route,
    pub bytes: &'a [u8],
}

/// The messages of one sender.
#[derive(Default)]
struct Tally {
    messages: u64,
    unknown: u64,
    trailing: u64,
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} unknown, {} with trailing bytes", self.unknown, self.trailing)
    }
}

pub struct Session<'a> {
    pub output: &'a Output,
    hex: HexRoute,
    /// The messages from the sender of hex lines, and those from the other end.
    near: Tally,
    far: Tally,
    bad: u64,
    /// How many packets came on channels that the build lacks.
    strays: u64,
    /// Whether to leave the reporting to a later pass over the same file.
    pub is_quiet: bool,
    /// The first error that a quiet session kept back.
    pub first_error: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(output: &'a Output, hex: HexRoute) -> Self {
        let (near, far) = Default::default();
        Self { output, hex, near, far, bad: 0, strays: 0, is_quiet: false, first_error: None }
    }

    pub fn bad(&mut self, place: Place, error: impl Display) {
        self.bad += 1;
        if self.is_quiet {
            self.first_error.get_or_insert_with(|| format!("{place}: {error}"));
        } else {
            self.output.error(format_args!("{place}: {error}"));
        }
    }

    /// Calls `each` on every packet. Without a `build`, only the game channels are sure to be
    /// named rightly.
    pub fn packets(
        &mut self,
        source: &Source,
        build: Option<Build>,
        mut each: impl FnMut(&mut Self, &Routed<'_>) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let numbering = build.unwrap_or(Build::NEWEST);
        self.hex.on(numbering)?;
        let options = Options::new()
            .build(build)
            .format(source.format.map(Into::into))
            .keys(source.key.clone());
        let options = options.sender(self.hex.sender).channel(self.hex.channel);
        let mut capture = options.read(open(source.file.as_deref(), self.output)?).map_err(
            |error| match error.flaw() {
                Flaw::NoKey => {
                    Stop::Usage("a capture is enciphered; give its key with --key".into())
                }
                _ => Stop::Usage(error.to_string()),
            },
        )?;
        while let Some(item) = capture.next_payload() {
            match item {
                Ok(payload) => match payload.route(numbering) {
                    Ok(route) => {
                        let (place, envelope, bytes) =
                            (payload.place, payload.envelope(), payload.bytes);
                        each(self, &Routed { place, envelope, route, bytes })?;
                    }
                    Err(_) => self.strays += 1,
                },
                // What was never captured is no fault of the file's.
                Err(gap) if gap.is_gap() => {
                    if !self.is_quiet {
                        self.output.note(format_args!("note: {gap}"));
                    }
                }
                Err(error) => {
                    // If the output has gone, the input was cut off on purpose.
                    self.output.flush()?;
                    self.bad(error.place().unwrap_or(Place::Byte(0)), error.flaw());
                }
            }
        }
        Ok(())
    }

    /// Calls `each` on every message, and reports the packets that do not decode.
    pub fn messages(
        &mut self,
        source: &Source,
        build: Build,
        mut each: impl FnMut(&mut Self, &Routed<'_>, &Frame<'_>, &Message) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let mut decoder = Decoder::<Message>::default();
        self.packets(source, Some(build), |session, packet| {
            for frame in Frames::new(packet.bytes, build, packet.route) {
                match frame.and_then(|frame| Ok((decoder.decode_frame(&frame)?, frame))) {
                    Ok((message, frame)) => {
                        session.count(
                            frame.sender,
                            message.schema().is_none(),
                            !message.trailing().is_empty(),
                        );
                        each(session, packet, &frame, message)?;
                    }
                    Err(error) => session.bad(packet.place, error),
                }
            }
            Ok(())
        })
    }

    pub fn count(&mut self, sender: Sender, is_unknown: bool, has_trailing: bool) {
        let tally = if sender == self.hex.sender { &mut self.near } else { &mut self.far };
        tally.messages += 1;
        tally.unknown += u64::from(is_unknown);
        tally.trailing += u64::from(has_trailing);
    }

    /// Prints the closing line. Many unknown or overlong packets point to a wrong build.
    pub fn close(self) -> Result<(), Stop> {
        self.output.flush()?;
        let Self { near, far, bad, strays, .. } = self;
        let plural = if near.messages == 1 { "" } else { "s" };
        let mut parts = vec![format!("{} message{plural}: {near}; {bad} bad", near.messages)];
        if far.messages > 0 {
            let other =
                if self.hex.sender == Sender::Server { Sender::Client } else { Sender::Server };
            parts.push(format!("{} more from the {}: {far}", far.messages, other.name()));
        }
        if strays > 0 {
            parts.push(format!("{strays} more skipped on channels that the build lacks"));
        }
        self.output.note(parts.join("; "));
        Ok(())
    }
}
