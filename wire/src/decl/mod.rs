//! Declarations as data: what `#[layout]` writes beside the codec, and users know as the schema.

/// A `for` over a slice, which a `const fn` cannot have.
macro_rules! each {
    ($item:pat in $slice:expr => $body:expr) => {
        let mut rest: &[_] = $slice;
        while let [$item, tail @ ..] = rest {
            $body;
            rest = tail;
        }
    };
}

pub(crate) mod catalog;
pub(crate) mod clash;
pub(crate) mod layout;
pub(crate) mod message;
mod sentence;
pub(crate) mod shape;
pub(crate) mod sound;
pub(crate) mod watch;

pub(crate) use self::{
    catalog::Catalog,
    layout::{Bound, Derived, Layout, Part, Presence, Role},
    message::Message,
    shape::{Meaning, Shape},
    watch::{Event, Raw, Step, Watch, Watcher},
};
