//! Spectators' replays: `.rofl`.

mod blocks;
mod cipher;
mod header;
mod metadata;
mod supply;
mod table;
mod unpack;

use std::{collections::VecDeque, io::Read, mem};

pub use metadata::{Metadata, Participant};

use self::{
    blocks::Blocks, cipher::Cipher, header::Header, supply::Supply, table::Step, unpack::Unpacker,
};
use crate::{
    error::{Error, Flaw},
    limits::MAX_REPLAY,
    options::Options,
    payload::Label,
    progress::Progress,
};

pub(crate) struct Rofl<R> {
    metadata: Metadata,
    progress: Progress,
    state: State<R>,
    blocks: Blocks,
    /// What to say before the current blocks, and what after them.
    before: VecDeque<Error>,
    after: Option<Error>,
}

enum State<R> {
    /// Only the header has been read, which is all that the metadata takes.
    Opened {
        reader: R,
        start: u64,
        cipher: Box<Cipher>,
        steps: Vec<Step>,
    },
    Reading(Supply),
    Ended,
}

impl<R: Read> Rofl<R> {
    pub(crate) fn new(mut reader: R, options: &Options) -> Result<Self, Error> {
        let Header { metadata, flaws, cipher, table, table_offset, len } =
            Header::read(&mut reader)?;
        if let (Some(given), Some(recorded)) = (options.build, metadata.build) {
            metadata::check_build(given, recorded)?;
        }
        let steps = table::plan(&table, table_offset, options.keyframes);
        Ok(Self {
            metadata,
            progress: Progress::of(steps.iter().flatten().map(|entry| u64::from(entry.size)).sum()),
            state: State::Opened { reader, start: len, cipher: cipher.into(), steps },
            blocks: Blocks::default(),
            before: flaws.into(),
            after: None,
        })
    }

    pub(crate) fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    #[inline]
    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.before.is_empty()
            && let Some(item) = self.blocks.advance()
        {
            return Some(item);
        }
        self.between_entries()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.blocks.bytes()
    }

    #[cold]
    fn between_entries(&mut self) -> Option<Result<Label, Error>> {
        loop {
            if let Some(item) = self.before.pop_front().map(Err).or_else(|| self.blocks.advance()) {
                return Some(item);
            } else if let Some(error) = self.after.take() {
                return Some(Err(error));
            }
            self.state = match mem::replace(&mut self.state, State::Ended) {
                State::Opened { reader, start, cipher, steps } => {
                    let data = self.load(reader, &steps);
                    State::Reading(Supply::new(Unpacker::new(data, start, *cipher, steps)))
                }
                State::Reading(mut supply) => {
                    match supply.next(mem::take(&mut self.blocks).into_buffer())? {
                        Ok(unpacked) => {
                            self.progress.add(unpacked.entry.size.into());
                            self.before.extend(unpacked.damage);
                            (self.blocks, self.after) = (unpacked.blocks, unpacked.cut);
                        }
                        Err(error) => self.before.push_back(error),
                    }
                    State::Reading(supply)
                }
                State::Ended => return None,
            };
        }
    }

    /// The entries' data, all at once: their order in the file need not be that of their ids.
    fn load(&mut self, reader: R, steps: &[Step]) -> Vec<u8> {
        let needed = steps.iter().flatten().map(|entry| entry.range().end).max().unwrap_or(0);
        let mut data = Vec::with_capacity(needed.min(MAX_REPLAY / 8));
        match reader.take(needed.min(MAX_REPLAY) as u64).read_to_end(&mut data) {
            Err(error) => self.before.push_back(Flaw::Unreadable(error).into()),
            Ok(MAX_REPLAY) if needed > MAX_REPLAY => {
                self.before.push_back(Flaw::ReplayTooLong.into())
            }
            Ok(_) => {}
        }
        data
    }
}
