//! The serde form of everything that `#[layout]` declares, which `docs/json.md` describes, and the
//! keys that the tool adds to it. It needs the `serde` feature.

mod buffered;
mod compact;
mod envelope;
mod impls;
mod number;
mod objects;
mod read;
mod residue;
mod words;
mod write;

pub use envelope::{Direction, Envelope, Enveloped};
#[doc(hidden)]
pub use impls::{Whole, deserialize, serialize};
#[cfg(feature = "proptest")]
pub(crate) use write::Shown;
