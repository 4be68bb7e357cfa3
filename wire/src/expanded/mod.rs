//! The functions that the output of `#[layout]` calls. The macro writes only tables and calls, and
//! the logic is here.
#![expect(missing_docs, reason = "users never see these, so only the unobvious has a comment")]
#![expect(clippy::missing_errors_doc, reason = "a read fails where the bytes are not its value")]

pub(crate) mod block;
pub(crate) mod body;
pub(crate) mod choice;
pub(crate) mod handed;
mod impls;
pub(crate) mod length;
pub(crate) mod place;
pub(crate) mod table;
