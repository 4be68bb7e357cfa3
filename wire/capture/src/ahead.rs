//! Payloads that have been read and not yet handed over.

use std::{collections::VecDeque, ops::Range};

use crate::{
    error::Error,
    payload::{Label, Payload},
};

type Item = Result<(Label, Range<usize>), Error>;

/// About what an error takes, with its text.
const ERROR_SIZE: usize = 256;
/// How many bytes an empty queue keeps.
const KEPT: usize = 64 << 10;

/// A queue of payloads and errors, in the file's order.
#[derive(Default)]
pub(crate) struct Ahead {
    items: VecDeque<Item>,
    bytes: Vec<u8>,
    /// The bytes of the payload that was taken last, until the queue is found empty.
    current: Option<Range<usize>>,
    size: usize,
}

impl Ahead {
    pub(crate) fn push(&mut self, item: Result<Label, Error>, bytes: &[u8]) {
        self.size += size_of::<Item>() + if item.is_ok() { bytes.len() } else { ERROR_SIZE };
        self.items.push_back(item.map(|label| {
            self.bytes.extend_from_slice(bytes);
            (label, self.bytes.len() - bytes.len()..self.bytes.len())
        }));
    }

    /// Whether it holds nothing, not even the bytes of the payload that was taken last.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// How much memory it has taken.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn payloads(&self) -> impl Iterator<Item = Payload<'_>> {
        self.items.iter().flatten().map(|(label, range)| label.on(&self.bytes[range.clone()]))
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Error> {
        self.items.iter().filter_map(|item| item.as_ref().err())
    }

    /// Takes out the first error that is more than a gap.
    pub(crate) fn take_fault(&mut self) -> Option<Error> {
        let index =
            self.items.iter().position(|item| item.as_ref().is_err_and(|it| !it.is_gap()))?;
        self.items.remove(index)?.err()
    }

    #[inline]
    pub(crate) fn advance(&mut self) -> Option<Result<Label, Error>> {
        if self.is_empty() {
            return None;
        }
        let Some(item) = self.items.pop_front() else {
            self.clear();
            return None;
        };
        Some(item.map(|(label, range)| {
            self.current = Some(range);
            label
        }))
    }

    /// Keeps enough memory for the next few payloads.
    fn clear(&mut self) {
        self.bytes.clear();
        self.bytes.shrink_to(KEPT);
        self.items.shrink_to(KEPT / size_of::<Item>());
        (self.current, self.size) = (None, 0);
    }

    /// The bytes of the current payload, if it came from here.
    #[inline]
    pub(crate) fn bytes(&self) -> Option<&[u8]> {
        self.current.clone().map(|range| &self.bytes[range])
    }
}
