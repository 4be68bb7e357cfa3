//! The context that is passed along during a read or a write. You need it only to write an
//! [encoding](crate::field) of your own.
//!
//! Both work within an *enclosure*, the bytes that a value may take: the packet, or else the
//! nearest carried message or field with a `size` around the value.

pub(crate) mod ctx;
pub(crate) mod header;
pub(crate) mod input;
pub(crate) mod io;
pub(crate) mod out;

pub use self::{ctx::Ctx, out::Out};
pub(crate) use self::{
    header::Header,
    input::{Input, Read},
    out::{Report, Target},
};
pub use crate::base::error::MAX_DEPTH;
