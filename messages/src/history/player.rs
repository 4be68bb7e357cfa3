//! A line of the scoreboard.

use rift_wire::NetId;

use crate::{ItemId, Side};

/// One player or bot, with their figures after the last message.
///
/// The counts, from `kills` to `damage_to_champions`, need a [whole](super::Match::is_whole) match
/// that has [lost](super::Match::lost_messages) none of the messages that they come from. A
/// spectator's kills and structures outlast a lost event, if each death still has its entry. The
/// rest are those of the champion's [`UnitState`](super::UnitState) at the [end](super::Match::end).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Player {
    /// The net id of their champion.
    pub unit: NetId,
    /// Their name.
    pub name: String,
    /// Their champion's character, such as `Annie`.
    pub champion: String,
    /// Their side.
    pub side: Side,
    /// Whether that side won.
    pub won: Option<bool>,
    /// How many champions they killed.
    pub kills: Option<u32>,
    /// How often they died.
    pub deaths: Option<u32>,
    /// How many champions they helped to kill.
    pub assists: Option<u32>,
    /// How many lane minions they killed, with wards and the like. A player's messages give it for
    /// their own side.
    pub minions: Option<u32>,
    /// How many turrets they brought down.
    pub turrets: Option<u32>,
    /// How many inhibitors.
    pub inhibitors: Option<u32>,
    /// The damage that they did to champions, rounded down. A player's messages give only their
    /// own.
    pub damage_to_champions: Option<u32>,
    /// Their level.
    pub level: Option<u32>,
    /// Their experience, rounded down.
    pub experience: Option<u32>,
    /// All the gold that they have had, rounded down. The tables have it from 3.8.
    pub gold_earned: Option<u32>,
    /// How many monsters they killed.
    pub monsters: Option<u32>,
    /// Their items by slot, with item 0 in an empty one.
    pub items: Option<Vec<ItemId>>,
}
