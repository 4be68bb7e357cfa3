//! A file's bytes: counted, out of gzip, and with a look at the first few.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use crate::{
    error::Flaw,
    format::{self, Foreign, Format, GZIP},
    progress::Progress,
};

/// How much is read at a time to tell the format, and how much at most.
const STEP: usize = 4 << 10;
const MAX_PEEK: usize = 1 << 20;

/// The content of a file, whether or not it is compressed.
pub(crate) struct Source<R>(Peeked<Stored<R>>);

enum Stored<R> {
    Plain(Peeked<Counted<R>>),
    Gzip(Box<MultiGzDecoder<Peeked<Counted<R>>>>),
}

impl<R: Read> Source<R> {
    pub(crate) fn new(reader: R, progress: Progress) -> Result<Self, Flaw> {
        let mut stored = Peeked::new(Counted { reader, progress });
        let is_gzip = stored.peek(|start, is_all| {
            (is_all || start.len() >= GZIP.len()).then(|| start.starts_with(GZIP))
        })?;
        let stored = if is_gzip {
            Stored::Gzip(MultiGzDecoder::new(stored).into())
        } else {
            Stored::Plain(stored)
        };
        Ok(Self(Peeked::new(stored)))
    }

    pub(crate) fn format(&mut self) -> Result<Result<Format, Foreign>, Flaw> {
        self.0.peek(format::sniff)
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read> Read for Stored<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Plain(reader) => reader.read(buffer),
            Self::Gzip(reader) => reader.read(buffer).map_err(|error| match error.kind() {
                kind @ io::ErrorKind::UnexpectedEof => {
                    io::Error::new(kind, "the gzip file is cut off")
                }
                _ => error,
            }),
        }
    }
}

/// A reader whose first bytes can be looked at before they are read.
struct Peeked<R> {
    start: Cursor<Vec<u8>>,
    /// A terminal that has said so once would wait if it were asked again.
    has_ended: bool,
    rest: R,
}

impl<R: Read> Peeked<R> {
    fn new(rest: R) -> Self {
        Self { start: Cursor::default(), has_ended: false, rest }
    }

    /// Reads until `tell` has an answer, which it must have once it is told that no more will come.
    fn peek<T>(&mut self, tell: impl Fn(&[u8], bool) -> Option<T>) -> Result<T, Flaw> {
        let (start, mut piece, mut next_look) = (self.start.get_mut(), [0; STEP], 0);
        loop {
            let is_all = self.has_ended || start.len() >= MAX_PEEK;
            if is_all || start.len() >= next_look {
                if let Some(answer) = tell(start, is_all) {
                    return Ok(answer);
                }
                // A long start that comes in small pieces is not gone over again for each.
                next_look = if start.len() > STEP { start.len() + start.len() / 8 } else { 0 };
            }
            let len = self.rest.read(&mut piece).map_err(Flaw::Unreadable)?;
            start.extend_from_slice(&piece[..len]);
            self.has_ended = len == 0;
        }
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.start.read(buffer)? {
            0 if !self.has_ended => self.rest.read(buffer),
            len => Ok(len),
        }
    }
}

struct Counted<R> {
    reader: R,
    progress: Progress,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.reader.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome.inspect(|len| self.progress.add(*len as u64)),
            }
        }
    }
}
