//! Spectators' replays: `.rofl`.

mod blocks;
mod header;
mod key;
mod metadata;
mod supply;
mod table;
mod unpack;

use std::{collections::VecDeque, io::Read, mem, time::Duration};

use rift_enet::Cipher;

pub use metadata::{Metadata, Participant};

use self::{
    blocks::Blocks,
    header::Header,
    supply::Supply,
    table::{Step, Table},
    unpack::Unpacker,
};
use crate::{
    error::{Error, Flaw},
    limits::MAX_REPLAY,
    options::{Keyframes, Options},
    payload::Label,
    progress::Progress,
};

/// A replay that stops this long before the end of its match lacks chunks, which take 30 seconds.
const EARLY: Duration = Duration::from_secs(45);

pub(crate) struct Rofl<R> {
    metadata: Metadata,
    progress: Progress,
    state: State<R>,
    blocks: Blocks,
    /// What to say before the current blocks, and what after them.
    before: VecDeque<Error>,
    after: Option<Error>,
    reads_chunks: bool,
}

enum State<R> {
    /// Only the header has been read, which is all that the metadata takes.
    Opened {
        reader: R,
        table: Table,
        cipher: Box<Cipher>,
        steps: Vec<Step>,
    },
    Reading(Supply),
    Ended,
}

impl<R: Read> Rofl<R> {
    pub(crate) fn new(mut reader: R, options: &Options) -> Result<Self, Error> {
        let Header { metadata, flaws, cipher, table } = Header::read(&mut reader)?;
        if let (Some(given), Some(recorded)) = (options.build, metadata.build) {
            metadata::check_build(given, recorded)?;
        }
        let steps = table.plan(options.keyframes);
        Ok(Self {
            metadata,
            progress: Progress::of(steps.iter().flatten().map(|entry| u64::from(entry.size)).sum()),
            state: State::Opened { reader, table, cipher: cipher.into(), steps },
            blocks: Blocks::default(),
            before: flaws.into(),
            after: None,
            reads_chunks: options.keyframes != Keyframes::Only,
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
                State::Opened { reader, table, cipher, steps } => {
                    let data = self.load(reader, &table);
                    State::Reading(Supply::new(Unpacker::new(data, table, *cipher, steps)))
                }
                State::Reading(mut supply) => {
                    let blocks = mem::take(&mut self.blocks);
                    let reached = blocks.end();
                    match supply.next(blocks.into_buffer()) {
                        Some(Ok(unpacked)) => {
                            self.progress.add(unpacked.entry.size.into());
                            self.before.extend(unpacked.damage);
                            (self.blocks, self.after) = (unpacked.blocks, unpacked.cut);
                        }
                        Some(Err(error)) => self.before.push_back(error),
                        None => return self.check_end(reached?).map(Err),
                    }
                    State::Reading(supply)
                }
                State::Ended => return None,
            };
        }
    }

    /// The table does not show that chunks are missing after its last, but the match's length does.
    fn check_end(&self, reached: Duration) -> Option<Error> {
        let lacking = self.metadata.length?.checked_sub(reached)?;
        (self.reads_chunks && lacking > EARLY).then(|| Flaw::EndsEarly(lacking.as_secs()).into())
    }

    /// The entries' data, all at once: their order in the file need not be that of their ids.
    fn load(&mut self, reader: R, table: &Table) -> Vec<u8> {
        let needed = table.entries().map(|entry| entry.range().end).max().unwrap_or(0);
        let mut data = Vec::with_capacity(needed.min(MAX_REPLAY / 8));
        match reader.take(needed.min(MAX_REPLAY) as u64).read_to_end(&mut data) {
            Err(error) => self.before.push_back(Flaw::Unreadable(error).into()),
            Ok(MAX_REPLAY) if needed > MAX_REPLAY => {
                self.before.push_back(Flaw::ReplayTooLong.into());
            }
            Ok(_) => {}
        }
        data
    }
}
