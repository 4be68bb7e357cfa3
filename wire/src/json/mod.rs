//! The serde form of everything that `#[layout]` declares, which `docs/json.md` describes, and the
//! keys that the tool adds to it. It needs the `serde` feature.

// A value has two forms. `write` and `read` are the one for people, and `compact` is the one for
// binary formats. `impls` chooses between them.
mod buffered;
mod compact;
mod envelope;
mod enveloped;
mod foreign;
mod form;
mod impls;
mod number;
mod objects;
mod read;
mod residue;
mod words;
mod write;

pub use envelope::{Direction, Envelope};
pub use enveloped::Enveloped;
#[doc(hidden)]
pub use impls::{Whole, deserialize, serialize};
#[cfg(feature = "proptest")]
pub(crate) use write::Shown;
