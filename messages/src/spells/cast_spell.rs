//! A player's requests to cast.

use rift_wire::{NetId, Vec3, field::Ground, layout};

/// Asks to cast a spell. The server starts the cast with
/// [`SpellCastAnswer`](crate::SpellCastAnswer).
///
/// For a spell that takes no aim, `target` is the champion itself and both points are where it
/// stands. The points have no height from 1.0.0.148.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 35, "1.0.0.103" => 36, "1.0.0.107" => 37, "1.0.0.110" => 153, "1.0.0.111" => 154,
    "1.0.0.117" => 155, "1.0.0.119" => 156, "1.0.0.124" => 160, "1.0.0.125" => 161,
    "1.0.0.126" => 162, "1.0.0.132" => 163, "1.0.0.135" => 165, "1.0.0.136" => 163,
    "1.0.0.138" => 165, "1.0.0.139" => 164, "1.0.0.144" => 154, "1.0.0.150" => 151, "3.01" => 154,
    "4.1" => 153, "4.11" => 154,
])]
#[layout(builds = "..1.0.0.147", fields(u8 { summoner_spell, slot: 7 }, at, end_at, target))]
#[layout(builds = "1.0.0.147", fields(u8 { slot: 6, summoner_spell, clicked }, at, end_at, target))]
#[layout(builds = "1.0.0.148..4.18", fields(u8 { slot: 6, summoner_spell, clicked },
    at as Ground, end_at as Ground, target))]
#[layout(builds = "4.18..", fields(u8 { summoner_spell, clicked }, slot,
    at as Ground, end_at as Ground, target))]
pub struct CastSpell {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The slot of the spell, or of an item's spell.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
    /// Whether the player clicked the spell's button, as opposed to pressing its key.
    pub clicked: bool,
    /// The point that the player aims at.
    pub at: Vec3,
    /// Where the aim ends, if the player drags it. For other spells it repeats `at`.
    pub end_at: Vec3,
    /// The unit that the player aims at, or [`NetId::NONE`] for the ground.
    pub target: NetId,
}

/// Follows the player's aim while they hold a spell to charge it, and says when they let go.
///
/// A client starts to send it after a [`SpellCastAnswer`](crate::SpellCastAnswer) without
/// `ends_charge`. Each spell sets its own pace, of at most ten a second; 1.0.0.140 always sends
/// four a second. For the uses that a spell stores up, see [`SpellCharges`](crate::SpellCharges).
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.135" => 244, "1.0.0.136" => 242, "1.0.0.138" => 243, "1.0.0.139" => 242,
    "1.0.0.141" => 244, "1.0.0.143" => 243, "1.0.0.144" => 230, "1.0.0.150" => 227, "3.01" => 230,
    "4.1" => 229, "4.11" => 230,
])]
#[layout(builds = "..1.0.0.147", fields(u8 { summoner_spell, slot: 7 }, released, at))]
#[layout(builds = "1.0.0.147..4.18", fields(u8 { slot: 6, summoner_spell, released }, at))]
#[layout(builds = "4.18..", fields(u8 { summoner_spell, released }, slot, at))]
pub struct SpellCharge {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// The slot of the spell that is charging.
    pub slot: u8,
    /// Whether `slot` counts among the summoner spells.
    pub summoner_spell: bool,
    /// Whether the player has let go, and has not just moved the aim.
    #[layout(builds = "1.0.0.138..")]
    pub released: bool,
    /// The point on the ground under the cursor.
    pub at: Vec3,
}
