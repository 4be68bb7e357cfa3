//! Spectators' replays: `.rofl`.
//!
//! The `table` lists a replay's entries, which are its chunks and keyframes. Each is taken from the
//! file by `fetch`, deciphered and inflated by `unpack`, and split into packets by `blocks`.

mod blocks;
mod fetch;
mod header;
mod key;
mod metadata;
mod supply;
mod table;
mod unpack;

use std::{collections::VecDeque, io::Read, mem, time::Duration};

pub use metadata::{Metadata, Participant};

use self::{
    blocks::{Blocks, Reach},
    fetch::Fetcher,
    header::Header,
    supply::Supply,
    table::Step,
    unpack::Unpacker,
};
use crate::{
    error::{Error, Flaw},
    options::Options,
    payload::Label,
    place::Place,
    progress::Progress,
};

/// A replay that stops this long before the end of its match lacks chunks, which take 30 seconds.
const EARLY: Duration = Duration::from_secs(45);
/// A shorter lack is enough if the last chunk has run for its full 30 seconds.
const EARLY_AFTER_FULL: Duration = Duration::from_secs(5);
const CHUNK_SECONDS: u64 = 30;

pub(crate) struct Rofl<R> {
    metadata: Metadata,
    progress: Progress,
    state: State<R>,
    blocks: Blocks,
    /// The errors to give before the current entry's packets, and after them.
    before: VecDeque<Error>,
    after: Option<Error>,
    reach: Reach,
}

enum State<R> {
    /// Only the header has been read, which is all that the metadata takes.
    Opened(Fetcher<R>, Box<Unpacker>),
    Reading(Supply<R>),
    Ended,
}

impl<R: Read> Rofl<R> {
    pub(crate) fn new(mut reader: R, options: &Options) -> Result<Self, Error> {
        let Header { metadata, flaws, cipher, table } = Header::read(&mut reader)?;
        if let (Some(given), Some(recorded)) = (options.build, metadata.build)
            && options.is_patch
        {
            metadata::check_patch(given, recorded)?;
        }
        let steps = table.plan(options.keyframes);
        Ok(Self {
            metadata,
            progress: Progress::of(steps.iter().map(Step::size).sum()),
            state: State::Opened(Fetcher::new(reader, table, steps), Unpacker::new(cipher).into()),
            blocks: Blocks::default(),
            before: flaws.into(),
            after: None,
            reach: Reach::Unknown,
        })
    }

    pub(crate) fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    pub(crate) fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Moves to the next packet of the current entry, unless it has ended or an error is due first.
    #[inline(always)]
    pub(crate) fn advance_in_entry(&mut self) -> Option<Result<Label, Error>> {
        if self.before.is_empty() { self.blocks.advance_in_list() } else { None }
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.blocks.bytes()
    }

    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        loop {
            if let Some(item) = self.before.pop_front().map(Err).or_else(|| self.blocks.advance()) {
                return Some(item);
            } else if let Some(error) = self.after.take() {
                return Some(Err(error));
            }
            self.state = match mem::replace(&mut self.state, State::Ended) {
                State::Opened(fetcher, unpacker) => {
                    let len = self.progress.total().unwrap_or(0);
                    State::Reading(Supply::new(fetcher, *unpacker, len))
                }
                State::Reading(mut supply) => {
                    let blocks = mem::take(&mut self.blocks);
                    self.reach = blocks.reach().unwrap_or(self.reach);
                    match supply.next(blocks.into_buffers()) {
                        Some(Ok(unpacked)) => {
                            self.progress.add(unpacked.entry.size.into());
                            self.before.extend(unpacked.damage);
                            (self.blocks, self.after) = (unpacked.blocks, unpacked.cut);
                        }
                        Some(Err(error)) => self.before.push_back(error),
                        None => return self.check_end().map(Err),
                    }
                    State::Reading(supply)
                }
                State::Ended => return None,
            };
        }
    }

    /// The table does not show that chunks are missing after its last, but the match's length does.
    fn check_end(&self) -> Option<Error> {
        let Reach::Known { chunk, time } = self.reach else { return None };
        let lacking = self.metadata.length?.checked_sub(time)?;
        let is_full = time.as_secs() % CHUNK_SECONDS == CHUNK_SECONDS - 1;
        let next = Place::Chunk { id: chunk.saturating_add(1), packet: 0 };
        (lacking > if is_full { EARLY_AFTER_FULL } else { EARLY })
            .then(|| Flaw::EndsEarly(lacking.as_secs()).at(next))
    }
}
