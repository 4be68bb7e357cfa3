//! The state that travels with a read or a write. You need it only to write an
//! [encoding](crate::field) of your own.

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
