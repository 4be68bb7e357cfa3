//! Replacing one item by another for a single champion.

use rift_wire::{NetId, layout};

use crate::ItemId;

/// Gives a champion a replacement for an item, until a [`SubstitutionCleared`].
#[layout(sent(server, events, reliable), builds = "3.14..", command = 284)]
pub struct ItemSubstitution {
    /// The only champion that it applies to.
    #[layout(header)]
    pub champion: NetId,
    /// The item that is replaced.
    pub original: ItemId,
    /// The item that takes its place.
    pub substitute: ItemId,
}

/// Ends an [`ItemSubstitution`].
#[layout(sent(server, events, reliable), builds = "3.14..", command = 285)]
pub struct SubstitutionCleared {
    /// The champion that it applied to.
    #[layout(header)]
    pub champion: NetId,
    /// The item that was replaced. With no item, the message has no effect.
    pub original: ItemId,
}
