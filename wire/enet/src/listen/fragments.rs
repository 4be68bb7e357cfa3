//! Joining the fragments of one payload, which come in order.

use super::report::{MAX_PAYLOAD, Trouble};
use crate::datagram::Fragment;

/// A payload whose last fragment has not come.
pub struct Unfinished {
    /// The number of its first fragment.
    pub first: u64,
    count: u32,
    total: u32,
    /// `None` once the payload is known to be lost. Its other fragments are then passed over.
    bytes: Option<Vec<u8>>,
}

impl Unfinished {
    pub fn new(first: u64, fragment: Fragment) -> Self {
        Self { first, count: fragment.count, total: fragment.total, bytes: Some(Vec::new()) }
    }

    /// The number of its last fragment.
    pub fn last(&self) -> u64 {
        self.first + u64::from(self.count.saturating_sub(1))
    }

    pub fn held(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::capacity)
    }

    /// Drops what it has, and says whether the loss is news.
    pub fn abandon(&mut self) -> bool {
        self.bytes.take().is_some()
    }

    /// Takes the fragment with this `number`, and gives the payload if that completes it. A payload
    /// has one error at most.
    pub fn add(
        &mut self,
        channel: u8,
        number: u64,
        fragment: Fragment,
        part: &[u8],
    ) -> Result<Option<Vec<u8>>, Trouble> {
        let Some(mut bytes) = self.bytes.take() else { return Ok(None) };
        let (total, end) = (self.total as usize, bytes.len() + part.len());
        let is_last = number == self.last();
        if total > MAX_PAYLOAD {
            return Err(Trouble::TooLong(total));
        } else if bytes.is_empty() && number > self.first {
            return Err(Trouble::Incomplete(channel));
        } else if (fragment.count, fragment.total) != (self.count, self.total)
            || fragment.number >= self.count
            || fragment.offset as usize != bytes.len()
            || end > total
            || is_last != (end == total)
        {
            return Err(Trouble::BadFragment(channel));
        }
        bytes.extend_from_slice(part);
        if is_last {
            return Ok(Some(bytes));
        }
        self.bytes = Some(bytes);
        Ok(None)
    }
}
