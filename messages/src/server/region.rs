//! A region as the server keeps it.

use rift_wire::{ClientId, NetId, RegionId};

use crate::{Audience, Message, RegionAdded, RegionAttached, Side, behaviour::Behaviour};

#[derive(Clone, Debug)]
pub(super) struct Region {
    /// Tells it from every other region of the match.
    pub serial: u64,
    /// `None` if clients make one up.
    pub id: Option<RegionId>,
    /// The unit that it moves with, if any.
    pub unit: NetId,
    pub ends_at: f64,
    pub message: Message,
}

/// The id and lifetime in a message that adds a region, and the unit that it names.
pub(super) fn parts(message: &mut Message) -> Option<(&mut RegionId, &mut f32, NetId)> {
    match message {
        Message::RegionAdded(RegionAdded { marker, lifetime, unit, .. })
        | Message::RegionAttached(RegionAttached { marker, lifetime, unit, .. }) => {
            Some((marker, lifetime, *unit))
        }
        _ => None,
    }
}

impl Region {
    /// Whether it gives its sight to `client`, which is on `side`.
    pub(super) fn is_for(&self, client: ClientId, side: Side, rules: &Behaviour) -> bool {
        let (audience, named, owner) = match &self.message {
            Message::RegionAdded(it) => (it.audience, it.client_id, it.side),
            Message::RegionAttached(it) => (it.audience, it.client_id, Side::None),
            _ => return false,
        };
        match (rules.regions.audience_is_side, audience) {
            (None, _) => owner == side || !matches!(owner, Side::Order | Side::Chaos),
            (Some(false), Audience::ALL) => named == client,
            (_, Audience::ORDER) => side == Side::Order,
            (_, Audience::CHAOS) => side == Side::Chaos,
            (_, Audience::NEUTRAL) => side == Side::Neutral,
            (_, Audience::ALL) => true,
            _ => side.index().is_none(),
        }
    }

    /// The message that adds it at the time `now`.
    #[expect(clippy::cast_possible_truncation, reason = "the message counts time less finely")]
    pub(super) fn at(&self, now: f64) -> Message {
        let mut message = self.message.clone();
        if let Some((_, lifetime, _)) = parts(&mut message).filter(|_| self.ends_at.is_finite()) {
            *lifetime = (self.ends_at - now) as f32;
        }
        message
    }

    /// Whether it differs from `other` in nothing but its id and lifetime.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let bare = |region: &Self| {
            let mut message = region.message.clone();
            if let Some((id, lifetime, _)) = parts(&mut message) {
                (*id, *lifetime) = (RegionId(0), 0.0);
            }
            message
        };
        self.unit == other.unit && bare(self) == bare(other)
    }
}
