//! Sharing the work on a file among the processor's cores, with the results in the file's order.

use std::{
    io,
    num::NonZero,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, Scope},
};

use crate::set::Set;

/// A batch of jobs is handed over once it has so many jobs, or so many bytes.
const JOBS: usize = 2048;
const BYTES: usize = 256 << 10;
/// More workers than this would only wait for the thread that reads and writes.
const MAX_WORKERS: usize = 4;
/// How many batches a worker may have, so that it does not wait between two.
const BACKLOG: usize = 2;

/// A list of items, each with some bytes.
pub struct Pile<T> {
    /// Each item, and where its bytes end.
    pub items: Vec<(T, usize)>,
    /// What is added here belongs to the next item that is pushed.
    pub bytes: Vec<u8>,
}

impl<T> Pile<T> {
    fn new() -> Self {
        Self { items: Vec::new(), bytes: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push((item, self.bytes.len()));
    }

    /// Takes out each item, with its bytes.
    pub fn drain(&mut self, mut each: impl FnMut(T, &[u8]) -> io::Result<()>) -> io::Result<()> {
        let mut start = 0;
        for (item, end) in self.items.drain(..) {
            each(item, &self.bytes[start..end])?;
            start = end;
        }
        self.bytes.clear();
        Ok(())
    }
}

/// Does one job `J`, with its bytes, and adds any number of results `R`.
pub type Work<'a, J, R> =
    dyn Fn(&mut dyn Set, J, &[u8], &mut Pile<R>) -> io::Result<()> + Sync + 'a;

/// Some jobs in a row, and later their results. It is used over and over.
struct Batch<J, R> {
    jobs: Pile<J>,
    results: Pile<R>,
    /// The error of a job, after which no more were done.
    outcome: io::Result<()>,
}

impl<J, R> Batch<J, R> {
    fn new() -> Self {
        Self { jobs: Pile::new(), results: Pile::new(), outcome: Ok(()) }
    }

    fn work(&mut self, set: &mut dyn Set, work: &Work<'_, J, R>) {
        self.outcome = self.jobs.drain(|job, bytes| work(set, job, bytes, &mut self.results));
    }

    fn deliver(&mut self, take: impl FnOnce(&mut Pile<R>) -> io::Result<()>) -> io::Result<()> {
        take(&mut self.results)?;
        self.results.items.clear();
        self.results.bytes.clear();
        std::mem::replace(&mut self.outcome, Ok(()))
    }
}

/// The two channels to a thread, which ends when they are dropped.
struct Worker<J, R> {
    to: Sender<Batch<J, R>>,
    from: Receiver<Batch<J, R>>,
}

/// Takes jobs one by one, and gives their results back in the same order.
///
/// Workers take batches in turn. They are started when the first batch is full, so a small file is
/// done on the caller's thread. So is a stream, job by job, since its next one may be long in coming.
pub struct Crew<'scope, 'env, J, R> {
    scope: &'scope Scope<'scope, 'env>,
    set: &'env mut dyn Set,
    work: &'env Work<'env, J, R>,
    is_stream: bool,
    filling: Batch<J, R>,
    workers: Option<Vec<Worker<J, R>>>,
    /// How many batches have gone to workers, and how many have come back.
    sent: usize,
    received: usize,
}

impl<'scope, 'env, J: Send, R: Send> Crew<'scope, 'env, J, R> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        set: &'env mut dyn Set,
        work: &'env Work<'env, J, R>,
        is_stream: bool,
    ) -> Self {
        let (filling, workers) = (Batch::new(), is_stream.then(Vec::new));
        Self { scope, set, work, is_stream, filling, workers, sent: 0, received: 0 }
    }

    /// Adds a job, and calls `take` on any results whose turn has come.
    #[inline]
    pub fn give(
        &mut self,
        job: J,
        bytes: &[u8],
        take: impl FnMut(&mut Pile<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        let jobs = &mut self.filling.jobs;
        jobs.bytes.extend_from_slice(bytes);
        jobs.push(job);
        let is_full = self.is_stream || jobs.items.len() >= JOBS || jobs.bytes.len() >= BYTES;
        if is_full { self.hand_over(take) } else { Ok(()) }
    }

    /// Calls `take` on all the results that are still to come.
    pub fn finish(
        mut self,
        mut take: impl FnMut(&mut Pile<R>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.filling.work(self.set, self.work);
        while self.received < self.sent {
            self.receive().deliver(&mut take)?;
        }
        self.filling.deliver(take)
    }

    fn hand_over(&mut self, take: impl FnMut(&mut Pile<R>) -> io::Result<()>) -> io::Result<()> {
        if self.workers.is_none() {
            self.workers = Some(self.hire());
        }
        let workers = self.workers.as_deref().unwrap_or_default();
        if workers.is_empty() {
            self.filling.work(self.set, self.work);
            return self.filling.deliver(take);
        }
        // If the worker has panicked, `receive` finds out.
        let _ = workers[self.sent % workers.len()]
            .to
            .send(std::mem::replace(&mut self.filling, Batch::new()));
        self.sent += 1;
        if self.sent - self.received < BACKLOG * workers.len() {
            return Ok(());
        }
        self.filling = self.receive();
        self.filling.deliver(take)
    }

    /// Waits for the oldest batch that a worker has.
    fn receive(&mut self) -> Batch<J, R> {
        let workers = self.workers.as_deref().unwrap_or_default();
        let batch = workers[self.received % workers.len()].from.recv();
        self.received += 1;
        batch.expect("a worker stops early only if it panics")
    }

    /// Starts a worker for each core, if there are several and the system allows it.
    fn hire(&self) -> Vec<Worker<J, R>> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let (new_set, work) = (self.set.maker(), self.work);
        let start = |_| {
            let ((to, batches), (done, from)) = (mpsc::channel::<Batch<J, R>>(), mpsc::channel());
            let run = move || {
                let mut set = new_set();
                batches.into_iter().try_for_each(|mut batch| {
                    batch.work(&mut *set, work);
                    done.send(batch).ok()
                });
            };
            thread::Builder::new().spawn_scoped(self.scope, run).ok().map(|_| Worker { to, from })
        };
        (0..if cores > 1 { cores.min(MAX_WORKERS) } else { 0 }).map_while(start).collect()
    }
}
