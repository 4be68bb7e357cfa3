//! What happens in a match: kills, purchases, notices. Three messages carry the one [`Event`].

mod carriers;
mod event;
mod harm;
mod items;
mod kills;
mod notices;

pub use self::{carriers::*, event::*, harm::*, items::*, kills::*, notices::*};

/// The encodings of an [`Event`] outside a [`ClientEvent`], where a few payloads differ.
mod forms {
    /// In a [`WorldEvent`](crate::WorldEvent).
    #[derive(Debug)]
    pub enum InWorld {}

    /// In a [`DeathEvent`](crate::DeathEvent). Another follows it, so it has no part that is there
    /// only if bytes remain.
    #[derive(Debug)]
    pub enum InHistory {}
}
