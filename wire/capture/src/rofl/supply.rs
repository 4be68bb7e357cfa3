//! Unpacking entries on another thread, while the caller works on the ones before.

use std::{
    panic,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use super::{
    blocks::Buffers,
    unpack::{Unpacked, Unpacker},
};
use crate::error::Error;

/// A replay with fewer bytes than this is unpacked sooner than a thread starts.
const WORTH_A_THREAD: usize = 128 << 10;
/// How many unpacked entries may wait.
const WAITING: usize = 2;

pub(super) enum Supply {
    Here(Box<Unpacker>),
    /// The thread ends at its next entry once this is dropped.
    Ahead {
        unpacked: Receiver<Result<Unpacked, Error>>,
        spent: Sender<Buffers>,
        thread: Option<JoinHandle<()>>,
    },
}

impl Supply {
    pub(super) fn new(unpacker: Unpacker) -> Self {
        if unpacker.len() < WORTH_A_THREAD
            || !thread::available_parallelism().is_ok_and(|it| it.get() > 1)
        {
            return Self::Here(unpacker.into());
        }
        // The work is handed over only once the thread has started, so it is not lost if that fails.
        let (start, work) = mpsc::channel::<Unpacker>();
        let ((done, unpacked), (spent, buffers)) = (mpsc::sync_channel(WAITING), mpsc::channel());
        let run = move || {
            let Ok(mut unpacker) = work.recv() else { return };
            while let Some(item) = unpacker.next(buffers.try_recv().unwrap_or_default())
                && done.send(item).is_ok()
            {}
        };
        let thread = thread::Builder::new().name("rift-capture".into()).spawn(run).ok();
        match start.send(unpacker) {
            Ok(()) => Self::Ahead { unpacked, spent, thread },
            Err(mpsc::SendError(unpacker)) => Self::Here(unpacker.into()),
        }
    }

    /// The next entry, in exchange for the memory of the last.
    pub(super) fn next(&mut self, buffers: Buffers) -> Option<Result<Unpacked, Error>> {
        match self {
            Self::Here(unpacker) => unpacker.next(buffers),
            Self::Ahead { unpacked, spent, thread } => {
                // The thread needs no more buffers once it has unpacked the last entry.
                spent.send(buffers).ok();
                let item = unpacked.recv().ok();
                if item.is_none() {
                    thread.take()?.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                }
                item
            }
        }
    }
}
