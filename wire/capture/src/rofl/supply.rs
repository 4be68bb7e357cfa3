//! Unpacking entries on another thread, while the caller works on the ones before.

use std::{
    io::Read,
    mem, panic,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use super::{
    blocks::Buffers,
    fetch::{Fetcher, Stored},
    unpack::{Unpacked, Unpacker},
};
use crate::error::Error;

/// A replay with fewer bytes than this is unpacked sooner than a thread starts.
const WORTH_A_THREAD: u64 = 128 << 10;
/// How many entries the thread may be ahead.
const AHEAD: usize = 3;

pub(super) struct Supply<R> {
    fetcher: Fetcher<R>,
    site: Site,
}

/// Where entries are unpacked.
enum Site {
    Here(Box<Unpacker>),
    Thread(Worker),
}

/// The thread ends at its next entry once this is dropped.
struct Worker {
    jobs: Sender<(Result<Stored, Error>, Buffers)>,
    done: Receiver<Result<Unpacked, Error>>,
    /// How many jobs it has not answered.
    pending: usize,
    thread: Option<JoinHandle<()>>,
}

impl<R: Read> Supply<R> {
    /// `len` is how many bytes there are to unpack.
    pub(super) fn new(fetcher: Fetcher<R>, unpacker: Unpacker, len: u64) -> Self {
        let is_worth_it =
            len >= WORTH_A_THREAD && thread::available_parallelism().is_ok_and(|it| it.get() > 1);
        let worker = is_worth_it.then(|| Worker::start(unpacker.clone())).flatten();
        Self { fetcher, site: worker.map_or_else(|| Site::Here(unpacker.into()), Site::Thread) }
    }

    /// The next entry, in exchange for the memory of the last.
    pub(super) fn next(&mut self, mut buffers: Buffers) -> Option<Result<Unpacked, Error>> {
        match &mut self.site {
            Site::Here(unpacker) => {
                unpacker.next(self.fetcher.next(mem::take(&mut buffers.stored))?, buffers)
            }
            Site::Thread(worker) => {
                while worker.pending < AHEAD
                    && let Some(job) = self.fetcher.next(mem::take(&mut buffers.stored))
                {
                    // If the thread has ended, waiting for its answer shows that.
                    worker.jobs.send((job, mem::take(&mut buffers))).ok();
                    worker.pending += 1;
                }
                worker.answer()
            }
        }
    }
}

impl Worker {
    /// `None` if the system gives no thread.
    fn start(mut unpacker: Unpacker) -> Option<Self> {
        let ((jobs, work), (answers, done)) = (mpsc::channel(), mpsc::channel());
        let run = move || {
            while let Ok((job, buffers)) = work.recv()
                && let Some(item) = unpacker.next(job, buffers)
                && answers.send(item).is_ok()
            {}
        };
        let thread = thread::Builder::new().name("rift-capture".into()).spawn(run).ok()?;
        Some(Self { jobs, done, pending: 0, thread: Some(thread) })
    }

    /// Waits for the outcome of the oldest job.
    fn answer(&mut self) -> Option<Result<Unpacked, Error>> {
        self.pending = self.pending.checked_sub(1)?;
        let item = self.done.recv().ok();
        if item.is_none() {
            self.thread.take()?.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
        item
    }
}
