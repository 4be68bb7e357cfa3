use rift_wire::{Text, field::Vacant, layout};

use crate::{NameHash, PlayerId, Side};

/// A player or a bot, as the loading screen shows it.
#[layout(builds = "..1.0.0.110", fields(player, level, summoner_spell, other_summoner_spell))]
#[layout(builds = "1.0.0.110..1.0.0.131", fields(player, level, summoner_spell, other_summoner_spell,
    u8 { bot, vintage_art }, side: u32,
    // Each name is a string as it lies in the client's memory: text, length, capacity.
    _: 4, bot_name: 16, _: u32 = len(bot_name), _: u32 = 15,
    _: 4, bot_character: 16, _: u32 = len(bot_character), _: u32 = 15,
    bot_difficulty, icon))]
#[layout(builds = "1.0.0.131..", fields(player, level, summoner_spell, other_summoner_spell,
    u8 { bot, vintage_art }, side: u32, bot_name, bot_character, tier, bot_skin,
    bot_difficulty, icon, ally_badge, enemy_badge))]
pub struct Seat {
    /// The player. It is negative for a bot, and where the seat is empty.
    #[layout(default = PlayerId::NONE)]
    pub player: PlayerId,
    /// The level of the player's account.
    pub level: u16,
    /// The player's first summoner spell.
    pub summoner_spell: NameHash,
    /// The second.
    pub other_summoner_spell: NameHash,
    /// Whether a bot sits here.
    pub bot: bool,
    /// Whether the loading screen shows the vintage art.
    pub vintage_art: bool,
    /// Its side.
    pub side: Side,
    /// The name shown for a bot. Before 1.0.0.131, keep it to 15 bytes.
    pub bot_name: Text<64>,
    /// The champion that a bot plays, with the same limit.
    pub bot_character: Text<64>,
    /// The player's ranked tier, such as `BRONZE`.
    #[layout(builds = "1.0.0.151..")]
    pub tier: Text<16>,
    /// A bot's skin.
    #[layout(builds = "1.0.0.148..")]
    pub bot_skin: i32,
    /// How well a bot plays.
    pub bot_difficulty: Difficulty,
    /// The player's profile icon.
    #[layout(builds = "1.0.0.124..")]
    pub icon: i32,
    /// The badge that its own side and spectators see.
    #[layout(builds = "1.0.0.148..")]
    pub ally_badge: u8,
    /// The badge that the other side sees; zero for none.
    #[layout(builds = "1.0.0.148..")]
    pub enemy_badge: u8,
}

impl Vacant for Seat {
    fn is_vacant(&self) -> bool {
        self.player.0 < 0 && !self.bot
    }
}

/// How well a bot plays.
#[layout]
pub enum Difficulty {
    /// The first of four grades.
    #[layout(value = 0)]
    Beginner,
    /// The second.
    #[layout(value = 1)]
    Intermediate,
    /// The third.
    #[layout(value = 2)]
    Advanced,
    /// The hardest.
    #[layout(value = 3)]
    Top,
    /// For the tutorial.
    #[layout(value = 4)]
    Tutorial,
    /// For a player's first matches.
    #[layout(value = 5)]
    Intro,
    /// Any other number.
    #[layout(other)]
    Other(i32),
}
