use rift_wire::{NetId, layout};

/// Draws the number for a hit. It takes no health away: send that in a
/// [`Replication`](crate::Replication).
///
/// A client draws nothing unless it holds `target` and, from 1.0.0.128 to 4.17, `source` as well.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 23, "1.0.0.110" => 99, "1.0.0.117" => 100, "1.0.0.119" => 101,
    "1.0.0.124" => 104, "1.0.0.132" => 105, "1.0.0.138" => 107, "1.0.0.144" => 101,
    "1.0.0.150" => 98, "3.01" => 100, "4.11" => 101,
])]
#[layout(builds = "..0.9.22.14", fields(result, target, source, amount))]
#[layout(builds = "0.9.22.14..1.0.0.138", fields(u8 { result: 7, sound }, target, source, amount))]
#[layout(builds = "1.0.0.138..1.0.0.147",
    fields(u8 { result: 7 }, target, source, amount, u8 { kind: 4 }))]
#[layout(builds = "1.0.0.147..4.18",
    fields(u8 { result: 3, _: 1, kind: 2 }, target, source, amount))]
#[layout(builds = "4.18..", fields(result, _: 1, kind: u8, amount, target, source))]
pub struct Damage {
    /// The header's net id, if it is not `target`.
    #[layout(header, or = target)]
    pub subject: Option<NetId>,
    /// The unit that is hit.
    pub target: NetId,
    /// The unit that hits it.
    pub source: NetId,
    /// The number to draw, in points of health.
    pub amount: f32,
    /// How the hit lands.
    pub result: DamageResult,
    /// The type of damage. From 1.0.0.138 to 1.0.0.146, `Mixed` looks like `Physical`.
    pub kind: DamageType,
    /// Whether the hit is heard as well.
    #[layout(builds = "0.9.22.14..0.9.25.24")]
    pub sound: bool,
}

/// How a hit lands.
#[layout]
pub enum DamageResult {
    /// The target cannot be hurt.
    #[layout(value = 0)]
    Invulnerable,
    /// The hit is not announced.
    #[layout(value = 1)]
    Silent,
    /// The target dodges.
    #[layout(value = 2)]
    Dodge,
    /// A critical strike.
    #[layout(value = 3)]
    Critical,
    /// An ordinary hit.
    #[layout(value = 4, default)]
    Normal,
    /// The attacker misses.
    #[layout(value = 5)]
    Miss,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}

/// The type of some damage.
#[layout]
pub enum DamageType {
    /// Reduced by armour.
    #[layout(value = 0)]
    Physical,
    /// Reduced by magic resistance.
    #[layout(value = 1)]
    Magic,
    /// Reduced by neither.
    #[layout(value = 2)]
    True,
    /// More than one type at once. A [`ChampionDied`](crate::ChampionDied) has it from 3.01.
    #[layout(value = 3)]
    Mixed,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}

/// The way in which some damage came about.
#[layout]
pub enum DamageSource {
    /// Raw damage.
    #[layout(value = 0)]
    Raw,
    /// Raw damage from the game itself.
    #[layout(value = 1)]
    InternalRaw,
    /// A tick of damage over time.
    #[layout(value = 2)]
    Periodic,
    /// An effect that another hit set off.
    #[layout(value = 3)]
    Proc,
    /// Damage that is dealt back to an attacker.
    #[layout(value = 4)]
    Reactive,
    /// An effect of a unit's death.
    #[layout(value = 5)]
    OnDeath,
    /// A spell.
    #[layout(value = 6)]
    Spell,
    /// A basic attack.
    #[layout(value = 7)]
    Attack,
    /// No source in particular.
    #[layout(value = 8)]
    Default,
    /// A spell that covers an area.
    #[layout(value = 9)]
    AreaSpell,
    /// A spell that lingers.
    #[layout(value = 10)]
    PersistentSpell,
    /// A pet.
    #[layout(value = 11)]
    Pet,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}
