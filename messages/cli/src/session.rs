//! One pass over the input: opening it, reporting what is bad in it, and the closing line.

use std::{
    fmt::Display,
    fs::File,
    io::{self, Read},
    path::Path,
};

use rift_messages::{Build, Message, Packet, Sender};
use rift_wire::{Channel, Decoder, Frame, Frames, transport::Trouble};

use crate::{
    Stop,
    args::Source,
    input::{self, Captured, Flaw, Format, Place},
    output::Output,
};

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

#[derive(Default)]
pub struct Tally {
    pub messages: u64,
    pub unknown: u64,
    pub trailing: u64,
    pub bad: u64,
    from_clients: u64,
    other_channels: u64,
}

pub struct Session<'a> {
    pub output: &'a Output,
    pub tally: Tally,
    /// Whether to leave the reporting to a later pass over the same file.
    pub is_quiet: bool,
    /// The first error that a quiet session kept back.
    pub first_error: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(output: &'a Output) -> Self {
        Self { output, tally: Tally::default(), is_quiet: false, first_error: None }
    }

    pub fn bad(&mut self, place: Place, error: impl Display) {
        self.tally.bad += 1;
        if self.is_quiet {
            self.first_error.get_or_insert_with(|| format!("{place}: {error}"));
        } else {
            self.output.error(format_args!("{place}: {error}"));
        }
    }

    /// Calls `each` on every packet of a game channel.
    pub fn packets(
        &mut self,
        source: &Source,
        build: Option<Build>,
        mut each: impl FnMut(&mut Self, &Captured<'_>) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let format =
            source.format.or(source.file.as_deref().map(Format::of)).unwrap_or(Format::Hex);
        let input = open(source.file.as_deref(), self.output)?;
        let sink = &mut |item: input::Item<'_>| match item {
            Ok(packet)
                if packet.envelope.channel.is_none_or(|n| Channel::from_number(n).is_some()) =>
            {
                each(self, &packet)
            }
            Ok(_) => {
                self.tally.other_channels += 1;
                Ok(())
            }
            // What was never captured is no fault of the file's.
            Err((place, Flaw::Trouble(gap @ Trouble::Missing { .. }))) => {
                if !self.is_quiet {
                    self.output.note(format_args!("note: {place}: {gap}"));
                }
                Ok(())
            }
            // If the output has gone, the input was cut off on purpose.
            Err((place, flaw)) => self.output.flush().map(|()| self.bad(place, flaw)),
        };
        match (format, &source.key) {
            (Format::Hex, None) => input::hex(input, sink)?,
            (Format::Rlp, None) => input::rlp(input, sink)?,
            (Format::Pcap, Some(key)) => input::pcap(input, key.clone(), build, sink)?,
            (Format::Pcap, None) => {
                return Err(Stop::Usage("a capture is enciphered; give its key with --key".into()));
            }
            (_, Some(_)) => {
                return Err(Stop::Usage(
                    "--key is for a capture; if this is one, add --format pcap".into(),
                ));
            }
        }
        Ok(())
    }

    /// Calls `each` on every message, and reports the packets that do not decode.
    pub fn messages(
        &mut self,
        source: &Source,
        build: Build,
        mut each: impl FnMut(&mut Self, &Captured<'_>, &Frame<'_>, &Message) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let mut decoder = Decoder::<Message>::default();
        self.packets(source, Some(build), |session, packet| {
            for frame in Frames::new(packet.bytes, build, packet.envelope.sender()) {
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
        if sender == Sender::Client {
            self.tally.from_clients += 1;
        } else {
            self.tally.messages += 1;
            self.tally.unknown += u64::from(is_unknown);
            self.tally.trailing += u64::from(has_trailing);
        }
    }

    /// Prints the closing line. Many unknown or overlong packets point to a wrong build.
    pub fn close(self) -> Result<(), Stop> {
        self.output.flush()?;
        let Tally { messages, unknown, trailing, bad, from_clients, other_channels } = self.tally;
        let extras = [
            (from_clients, "from the client"),
            (other_channels, "skipped on channels without game messages"),
        ];
        let extras = extras.into_iter().filter(|(count, _)| *count > 0);
        let extras: Vec<_> = extras.map(|(count, what)| format!("; {count} more {what}")).collect();
        let plural = if messages == 1 { "" } else { "s" };
        self.output.note(format_args!(
            "{messages} message{plural}: {unknown} unknown, {trailing} with trailing bytes; {bad} bad{}",
            extras.concat()
        ));
        Ok(())
    }
}
