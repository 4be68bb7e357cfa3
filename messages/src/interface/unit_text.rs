use rift_wire::{NetId, Text, layout};

/// Makes text rise from a unit in the way that damage and gold do. A client skips it if the unit
/// is out of sight, or if it is playing a replay.
#[layout(sent(server, events, reliable), command = ["1.0.0.124" => 28, "1.0.0.144" => 25])]
pub struct UnitText {
    /// The unit, which must be one that can be damaged.
    pub unit: NetId,
    /// The text's colour, size and motion.
    #[layout(width = ["1.0.0.124" => u8, "4.18" => u32])]
    pub style: UnitTextStyle,
    /// What goes into the gap of the text, if it has one.
    pub number: i32,
    /// The key of what it says.
    pub text: Text<128>,
}

/// The look of a [`UnitText`], named for what the client itself shows in it.
#[layout]
pub enum UnitTextStyle {
    /// A hit that could do no harm.
    #[layout(value = 0)]
    Invulnerable,
    /// A notice of no other kind.
    #[layout(value = next)]
    Special,
    /// Health that was restored.
    #[layout(value = next)]
    Heal,
    /// Mana that was restored.
    #[layout(value = next)]
    ManaHeal,
    /// Mana that was drained.
    #[layout(value = next)]
    ManaDamage,
    /// An attack that was dodged.
    #[layout(value = next)]
    Dodge,
    /// A critical strike of physical damage.
    #[layout(value = next)]
    PhysicalCritical,
    /// A critical strike of magic damage.
    #[layout(builds = "3.12..", value = next)]
    MagicCritical,
    /// A critical strike of true damage.
    #[layout(builds = "4.14..", value = next)]
    TrueCritical,
    /// Experience that was gained.
    #[layout(value = next)]
    Experience,
    /// Gold that was gained.
    #[layout(value = next)]
    Gold,
    /// A new level.
    #[layout(value = next)]
    Level,
    /// A stun, a silence or the like.
    #[layout(value = next)]
    Disable,
    /// A new quest.
    #[layout(value = next)]
    QuestReceived,
    /// A finished quest.
    #[layout(value = next)]
    QuestComplete,
    /// Points that were scored.
    #[layout(value = next)]
    Score,
    /// Physical damage.
    #[layout(value = next)]
    PhysicalDamage,
    /// Magic damage.
    #[layout(value = next)]
    MagicDamage,
    /// True damage.
    #[layout(value = next)]
    TrueDamage,
    /// An enemy's physical damage.
    #[layout(value = next)]
    EnemyPhysicalDamage,
    /// An enemy's magic damage.
    #[layout(value = next)]
    EnemyMagicDamage,
    /// An enemy's true damage.
    #[layout(value = next)]
    EnemyTrueDamage,
    /// An enemy's critical strike of physical damage.
    #[layout(value = next)]
    EnemyPhysicalCritical,
    /// An enemy's critical strike of magic damage.
    #[layout(builds = "4.14..", value = next)]
    EnemyMagicCritical,
    /// An enemy's critical strike of true damage.
    #[layout(builds = "4.14..", value = next)]
    EnemyTrueCritical,
    /// A number that counts down.
    #[layout(value = next)]
    Countdown,
    /// A player's signal that they are coming.
    #[layout(builds = "3.02..", value = next)]
    OnMyWay,
    /// Damage that a shield took.
    #[layout(builds = "3.12..", value = next)]
    Absorbed,
    /// Damage of no stated type.
    #[layout(value = ["1.0.0.124" => 22, "3.02" => 23, "3.9" => 24, "3.12" => 25, "4.1" => none])]
    Damage,
    /// A critical strike of no stated type.
    #[layout(builds = "..4.1", value = next)]
    Critical,
    /// Text for developers.
    #[layout(value = next)]
    Debug,
    /// Any other number.
    #[layout(other)]
    Other(u32),
}
