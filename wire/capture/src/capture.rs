//! An open file of any format.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use rift_wire::{Build, Packet};

use crate::{
    ahead::Ahead,
    detect::{self, Detected, Rivals},
    error::{Error, Flaw},
    format::Format,
    limits::MAX_READ_AHEAD,
    options::Options,
    payload::{Label, Payload},
    progress::Progress,
    reader::Reader,
    rofl::Metadata,
    source::Source,
};

/// An open replay or capture. It gives its [`messages`](Self::messages), or its
/// [raw payloads](Self::next_payload).
///
/// ```
/// use rift_capture::{Capture, Format};
///
/// let mut capture = Capture::read(&b"51 07 00 00 00\n51 0\n5108000000"[..])?;
/// assert_eq!(capture.format(), Format::Hex);
/// assert_eq!(capture.next_payload().unwrap()?.bytes, [0x51, 7, 0, 0, 0]);
/// assert!(capture.next_payload().unwrap().is_err());
/// assert_eq!(capture.next_payload().unwrap()?.place.to_string(), "line 3");
/// # Ok::<(), rift_capture::Error>(())
/// ```
pub struct Capture<R: Read = File> {
    reader: Reader<R>,
    has_ended: bool,
    ahead: Ahead,
    build: Option<Detected>,
    /// Set if the build was found from only the file's start.
    rivals: Option<Rivals>,
    progress: Progress,
}

impl Options {
    /// Opens the file at `path`.
    ///
    /// # Errors
    /// As [`read`](Self::read), or if the file cannot be opened.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Capture, Error> {
        let open = |path| {
            let file = File::open(path)?;
            match file.metadata()? {
                metadata if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
                metadata => Ok((file, if metadata.is_file() { metadata.len() } else { 0 })),
            }
        };
        let path = path.as_ref();
        let (file, len) =
            open(path).map_err(|cause| Flaw::CannotOpen { path: path.into(), cause })?;
        Capture::new(file, Progress::of(len), self)
    }

    /// Reads from `reader`, which needs no buffer and need not seek.
    ///
    /// # Errors
    /// If nothing of it can be read: it is of a [foreign](crate::Foreign) kind, a replay whose
    /// header is damaged, or a capture without a key.
    pub fn read<R: Read>(&self, reader: R) -> Result<Capture<R>, Error> {
        Capture::new(reader, Progress::default(), self)
    }
}

impl Capture {
    /// Opens the file at `path`, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::open`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Options::new().open(path)
    }
}

impl<R: Read> Capture<R> {
    /// Reads from `reader`, with the default [`Options`].
    ///
    /// # Errors
    /// As [`Options::read`].
    pub fn read(reader: R) -> Result<Self, Error> {
        Options::new().read(reader)
    }

    fn new(reader: R, progress: Progress, options: &Options) -> Result<Self, Error> {
        let reader = Reader::new(Source::new(reader, progress.clone())?, options)?;
        let (recorded, progress) = match &reader {
            Reader::Rofl(rofl) => (rofl.metadata().build, rofl.progress()),
            _ => (None, progress),
        };
        let exact = options.build.filter(|_| !options.is_patch);
        let build =
            exact.or(recorded).or(options.build).map(|build| Detected { build, alike: None });
        Ok(Self {
            reader,
            has_ended: false,
            ahead: Ahead::default(),
            build,
            rivals: None,
            progress,
        })
    }

    /// The file's format.
    #[must_use]
    pub fn format(&self) -> Format {
        self.reader.format()
    }

    /// What a `.rofl` says of its match. Other formats say nothing.
    #[must_use]
    pub fn metadata(&self) -> Option<&Metadata> {
        match &self.reader {
            Reader::Rofl(rofl) => Some(rofl.metadata()),
            _ => None,
        }
    }

    /// The build, if the options or the file name it, or it has been [detected](Self::detect).
    #[must_use]
    pub fn build(&self) -> Option<Build> {
        self.build.map(|detected| detected.build)
    }

    /// A handle that tells how far reading has come.
    #[must_use]
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Settles the build. If neither the options nor the file name it, this reads up to
    /// [`MAX_READ_AHEAD`] bytes ahead and tries the layouts of `P` on them. Those payloads are
    /// still to come afterwards.
    ///
    /// # Errors
    /// If no build fits, or several do and give different messages. If there was no payload at
    /// all, the error is the one that says why. Otherwise its text also quotes one of the
    /// [`errors_ahead`](Self::errors_ahead), which may be the reason.
    pub fn detect<P: Packet>(&mut self) -> Result<Detected, Error> {
        if let Some(detected) = self.build {
            return Ok(detected);
        }
        while !self.has_ended && self.ahead.size() < MAX_READ_AHEAD {
            match self.reader.advance() {
                Some(item) => self.ahead.push(item, self.reader.bytes()),
                None => self.has_ended = true,
            }
        }
        if self.ahead.payloads().next().is_none() {
            return Err(self.ahead.take_fault().unwrap_or_else(|| self.undetected(Flaw::NoBuild)));
        }
        let (detected, rivals) =
            detect::detect::<P>(&self.ahead).map_err(|flaw| self.undetected(flaw))?;
        (self.build, self.rivals) = (Some(detected), Some(rivals));
        Ok(detected)
    }

    /// What [`detect`](Self::detect) has found wrong with the file as it read ahead. These errors
    /// are still to come, each in its place.
    pub fn errors_ahead(&self) -> impl Iterator<Item = &Error> {
        self.ahead.errors()
    }

    fn undetected(&self, flaw: Flaw) -> Error {
        let likeliest = self.errors_ahead().min_by_key(|error| (!error.is_loss(), error.is_gap()));
        Error::from(flaw).quoting(likeliest)
    }

    /// The next packet, or what is wrong at its place; reading goes on after an error. The bytes
    /// are lent until the next call, so this is not an [`Iterator`].
    #[inline(always)]
    pub fn next_payload(&mut self) -> Option<Result<Payload<'_>, Error>> {
        Some(match self.advance()? {
            Ok(label) => Ok(label.on(self.bytes())),
            Err(error) => Err(error),
        })
    }

    /// Moves to the next payload or error. A replay's packets are small and many, so the step to one
    /// that is in memory is compiled into the caller's loop.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.ahead.is_empty()
            && self.rivals.is_none()
            && let Some(item) = self.reader.advance_in_memory()
        {
            return Some(item);
        }
        // Not returned as it is: the call would write into this function's result, which then could
        // not stay in registers on the path above.
        match self.read_on()? {
            Ok(label) => Some(Ok(label)),
            Err(error) => Some(Err(error)),
        }
    }

    #[inline(never)]
    fn read_on(&mut self) -> Option<Result<Label, Error>> {
        if let Some(item) = self.ahead.advance() {
            return Some(item);
        } else if self.has_ended {
            return None;
        }
        let item = self.reader.advance();
        self.has_ended = item.is_none();
        if let (Some(rivals), Some(Ok(label))) = (&self.rivals, &item)
            && let Err(flaw) = rivals.check(&label.on(self.reader.bytes()))
        {
            // The doubt is reported once, and the payload is given next.
            self.rivals = None;
            self.ahead.push(Ok(*label), self.reader.bytes());
            return Some(Err(flaw.at(label.place)));
        }
        item
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        if let Some(bytes) = self.ahead.bytes() { bytes } else { self.reader.bytes() }
    }
}

impl<R: Read> fmt::Debug for Capture<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut capture = f.debug_struct("Capture");
        capture
            .field("format", &self.format())
            .field("build", &self.build())
            .finish_non_exhaustive()
    }
}
