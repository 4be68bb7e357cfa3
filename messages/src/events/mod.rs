//! What happens in a match: kills, purchases, notices. Three messages carry the one [`Event`].

mod event;
mod harm;
mod items;
mod kills;
mod notices;

pub use self::{event::*, harm::*, items::*, kills::*, notices::*};

/// The encodings of an [`Event`] outside a [`ClientEvent`](crate::ClientEvent), where a few payloads differ.
pub(crate) mod forms {
    /// In a [`WorldEvent`](crate::WorldEvent).
    #[derive(Debug)]
    pub enum InWorld {}

    /// In a [`DeathEvent`](crate::DeathEvent). Another follows it, so it has no part that is there
    /// only if bytes remain.
    #[derive(Debug)]
    pub enum InHistory {}
}
