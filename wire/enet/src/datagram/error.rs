//! Why part of a datagram cannot be read or written.

/// Bytes that are not a header or a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The datagram ends too soon.
    #[error("the datagram ends inside a header or a command")]
    CutShort,
    /// The number of a command is not one of 1 to 11.
    #[error("ENet 1.2.5 has no command {0}")]
    UnknownCommand(u8),
}

impl From<bytes::TryGetError> for ReadError {
    fn from(_: bytes::TryGetError) -> Self {
        Self::CutShort
    }
}

/// A value that the wire has no room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum WriteError {
    #[error("the peer id {0} is too large for this header")]
    Peer(u16),
    #[error("the session id {0} is too large for this header")]
    Session(u32),
    #[error("one command cannot carry {0} bytes")]
    Length(usize),
}
