use rift_wire::{NetId, Slots, field::Vacant, layout};

use crate::NameHash;

/// States what a player chose before the match: runes, summoner spells and masteries.
///
/// Send one after each [`CreateChampion`](crate::CreateChampion), before
/// [`SpawnEnd`](crate::SpawnEnd). A client has nothing in its shop until it gets the one for its
/// own champion.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 86, "0.9.22.14" => 83, "1.0.0.63" => 89, "1.0.0.74" => 90, "1.0.0.82" => 94,
    "1.0.0.97" => 95, "1.0.0.103" => 96, "1.0.0.107" => 97, "1.0.0.109" => 98, "1.0.0.110" => 43,
    "1.0.0.124" => 44, "1.0.0.144" => 41, "4.11" => 42,
])]
pub struct Loadout {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The number of the rune in each place of the page, or zero for none. The page has three
    /// groups of nine places and one of three; on 0.8.13.26 it has eight places in all.
    #[layout(count = ["0.8.13.26" => 8, "0.9.22.14" => 30])]
    pub runes: Vec<u32>,
    /// The two summoner spells.
    pub summoner_spells: [NameHash; 2],
    /// A second copy of `summoner_spells`. Set both to the same.
    #[layout(builds = "4.18..")]
    pub summoner_spells_again: [NameHash; 2],
    /// The masteries that have points in them, up to 80.
    #[layout(count = 80)]
    pub masteries: Slots<Mastery>,
    /// The level of the player's account. From 4.18 it may instead be the champion's first level.
    pub level: u8,
    /// The skin of the player's wards.
    #[layout(builds = "1.0.0.149..")]
    pub ward_skin: u8,
}

/// A mastery in a [`Loadout`].
#[layout]
pub struct Mastery {
    /// Its number in the client's data. Zero marks a place that is not in use.
    pub id: u32,
    /// How many points the player has spent on it.
    pub rank: u8,
}

impl Vacant for Mastery {
    fn is_vacant(&self) -> bool {
        self.id == 0
    }
}
