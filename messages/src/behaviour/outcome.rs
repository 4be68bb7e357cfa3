//! An answer that rules of several subjects give.

/// What comes of a message that a client cannot make sense of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The client fails.
    Fails,
    /// It does nothing.
    Ignored,
    /// Anything may happen.
    Undefined,
    /// It goes ahead.
    Accepted,
}
