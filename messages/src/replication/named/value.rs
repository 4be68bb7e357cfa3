//! The key of each replicated value.
//!
//! No unit has them all. [`ValueTable::names`](crate::ValueTable::names) lists those that one kind
//! has on one build. As text, and in JSON, a value is called by its key's name in lower case.

use super::{
    ActionState, SpellMask, ValueKey,
    types::{Sort, Word},
};
use crate::SideMask;

/// Declares a key for each value, and numbers the costs after them.
macro_rules! values {
    ($($(#[$doc:meta])* $key:ident: $ty:ty = $name:literal;)* [$($cost:literal)*]) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "they are the keys")]
        enum Index {
            $($key,)*
            FirstCost,
        }

        $($(#[$doc])* pub const $key: ValueKey<$ty> = ValueKey::at(Index::$key as u8);)*

        /// The name and type of each value, at the index that its key holds.
        pub(super) const CATALOG: &[(&str, Sort)] =
            &[$(($name, <$ty>::SORT),)* $(($cost, Sort::Float),)*];
    };
}

values! {
    /// Its health. A building's is not kept up to date from 4.1: servers leave an inhibitor at 4000
    /// (3000 on map 10) and a nexus at 5500, and both at zero on map 12.
    HEALTH: f32 = "health";
    /// Its health when it is unhurt. A building has none, and a prop only on 4.20.
    MAX_HEALTH: f32 = "max_health";
    /// A prop's health once more, which is sent until 4.20 puts [`MAX_HEALTH`] in its place.
    HEALTH_AGAIN: f32 = "health_again";
    /// The health that it regains each second.
    HEALTH_REGEN: f32 = "health_regen";
    /// The part of [`HEALTH_REGEN`] that is not from bonuses.
    BASE_HEALTH_REGEN: f32 = "base_health_regen";
    /// How much it has of what its spells cost, such as mana or energy.
    RESOURCE: f32 = "resource";
    /// The most of that which it can have.
    MAX_RESOURCE: f32 = "max_resource";
    /// The resource that it regains each second.
    RESOURCE_REGEN: f32 = "resource_regen";
    /// The part of [`RESOURCE_REGEN`] that is not from bonuses.
    BASE_RESOURCE_REGEN: f32 = "base_resource_regen";
    /// How much life is left to a unit that expires, such as a ward.
    LIFETIME: f32 = "lifetime";
    /// How much it began with.
    MAX_LIFETIME: f32 = "max_lifetime";
    /// That life as a count.
    LIFETIME_TICKS: f32 = "lifetime_ticks";

    /// The gold that a champion can spend.
    GOLD: f32 = "gold";
    /// All the gold that it has had, counting what it started with.
    GOLD_EARNED: f32 = "gold_earned";
    /// Its experience points in all.
    EXPERIENCE: f32 = "experience";
    /// Its level, from 1.
    LEVEL: u32 = "level";
    /// How many monsters it has killed.
    NEUTRAL_KILLS: u32 = "neutral_kills";

    /// Which of a champion's own spells can be cast.
    CASTABLE: SpellMask = "castable";
    /// From 4.18, the upper half of that mask. Servers send zero.
    CASTABLE_HIGH: u32 = "castable_high";
    /// Which of its summoner spells can be cast. The two are slots 0 and 1, or from 4.18, 4 and 5.
    SUMMONER_CASTABLE: SpellMask = "summoner_castable";
    /// From 4.18, the upper half of that mask. Servers send zero.
    SUMMONER_CASTABLE_HIGH: u32 = "summoner_castable_high";
    /// How many more spells it may evolve now.
    EVOLVE_POINTS: u32 = "evolve_points";
    /// The spells that it has evolved.
    EVOLVED: SpellMask = "evolved";
    /// The world units that are added to the range of its spells.
    CAST_RANGE: f32 = "cast_range";
    /// The fraction by which its cooldowns are longer: -0.4 makes them 40% shorter.
    COOLDOWN_MODIFIER: f32 = "cooldown_modifier";
    /// When its passive can next be used, in seconds on the match's clock.
    PASSIVE_READY_AT: f32 = "passive_ready_at";
    /// The full length of the passive's cooldown, in seconds.
    PASSIVE_COOLDOWN: f32 = "passive_cooldown";

    /// Whether it may attack, cast and move, and what ails it.
    ACTION_STATE: ActionState = "action_state";
    /// Whether it takes no damage at all.
    INVULNERABLE: bool = "invulnerable";
    /// Whether it takes no physical damage.
    PHYSICAL_IMMUNE: bool = "physical_immune";
    /// Whether it takes no magic damage.
    MAGIC_IMMUNE: bool = "magic_immune";
    /// Whether attackers steal no life from it.
    LIFESTEAL_IMMUNE: bool = "lifesteal_immune";
    /// Whether it can be targeted at all.
    TARGETABLE: bool = "targetable";
    /// The sides that can target it, such as [`SideMask::EVERYONE`].
    TARGETABLE_TO_TEAM: SideMask = "targetable_to_team";

    /// Its attack damage without bonuses.
    BASE_DAMAGE: f32 = "base_damage";
    /// The points of attack damage that bonuses add.
    FLAT_DAMAGE: f32 = "flat_damage";
    /// Its proportional bonus to attack damage.
    PERCENT_DAMAGE: f32 = "percent_damage";
    /// Its ability power without bonuses.
    BASE_ABILITY_POWER: f32 = "base_ability_power";
    /// The points of ability power that bonuses add.
    FLAT_ABILITY_POWER: f32 = "flat_ability_power";
    /// Its proportional bonus to ability power.
    PERCENT_ABILITY_POWER: f32 = "percent_ability_power";
    /// How fast it attacks, as a multiple of its character's base rate.
    ATTACK_SPEED: f32 = "attack_speed";
    /// How far its attacks reach, in world units.
    ATTACK_RANGE: f32 = "attack_range";
    /// Its chance of a critical strike, where 1 is certainty.
    CRITICAL: f32 = "critical";
    /// The fraction of its attacks' damage that heals it.
    LIFE_STEAL: f32 = "life_steal";
    /// The fraction of its spells' damage that heals it.
    SPELL_VAMP: f32 = "spell_vamp";
    /// The points of a target's armour that it ignores.
    FLAT_ARMOR_PENETRATION: f32 = "flat_armor_penetration";
    /// The fraction of a target's armour that still counts, so 1 means no penetration.
    PERCENT_ARMOR_PENETRATION: f32 = "percent_armor_penetration";
    /// The fraction of a target's bonus armour that still counts.
    BONUS_ARMOR_PENETRATION: f32 = "bonus_armor_penetration";
    /// The points of a target's magic resistance that it ignores.
    FLAT_MAGIC_PENETRATION: f32 = "flat_magic_penetration";
    /// The fraction of a target's magic resistance that still counts, so 1 means no penetration.
    PERCENT_MAGIC_PENETRATION: f32 = "percent_magic_penetration";
    /// The fraction of a target's bonus magic resistance that still counts.
    BONUS_MAGIC_PENETRATION: f32 = "bonus_magic_penetration";

    /// Its points of armour.
    ARMOR: f32 = "armor";
    /// Its points of magic resistance.
    MAGIC_RESIST: f32 = "magic_resist";
    /// Its flat magic reduction.
    FLAT_MAGIC_REDUCTION: f32 = "flat_magic_reduction";
    /// Its proportional magic reduction.
    PERCENT_MAGIC_REDUCTION: f32 = "percent_magic_reduction";
    /// Its chance of dodging an attack, where 1 is certainty.
    DODGE: f32 = "dodge";
    /// The fraction that is taken off the time for which it is disabled.
    TENACITY: f32 = "tenacity";

    /// How fast it walks, in world units a second.
    MOVE_SPEED: f32 = "move_speed";
    /// The world units that are added to how far it sees.
    FLAT_SIGHT: f32 = "flat_sight";
    /// Its proportional bonus to how far it sees.
    PERCENT_SIGHT: f32 = "percent_sight";
    /// How large its model is drawn, where 1 is normal. In the 1.0 builds this meaning is inferred.
    SIZE: f32 = "size";
    /// The radius that it takes up when paths are found.
    PATHING_RADIUS: f32 = "pathing_radius";

    // The costs, whose keys are the arrays below.
    [
        "spell_cost_0" "spell_cost_1" "spell_cost_2" "spell_cost_3"
        "summoner_cost_0" "summoner_cost_1"
        "extra_cost_0" "extra_cost_1" "extra_cost_2" "extra_cost_3"
        "extra_cost_4" "extra_cost_5" "extra_cost_6" "extra_cost_7"
        "extra_cost_8" "extra_cost_9" "extra_cost_10" "extra_cost_11"
        "extra_cost_12" "extra_cost_13" "extra_cost_14" "extra_cost_15"
    ]
}

/// The resource that each of a champion's four spells costs. As text they are `spell_cost_0` to
/// `spell_cost_3`.
pub const SPELL_COST: [ValueKey<f32>; 4] = costs(0);

/// The same for its two summoner spells, on the builds before 3.8.
pub const SUMMONER_COST: [ValueKey<f32>; 2] = costs(4);

/// The same for its extra spell slots, for which servers send zero. There are four on 0.9.25.24,
/// eight in the 1.0 builds, and sixteen later.
///
/// The first is slot 41 up to 1.0.0.96; 42 on 1.0.0.110, 1.0.0.126, 1.0.0.140 and 3.10; 43 on 4.4;
/// and 44 on 4.17.
pub const EXTRA_COST: [ValueKey<f32>; 16] = costs(6);

/// The keys of `N` costs in a row, from the one at `first` in their list.
const fn costs<const N: usize>(first: u8) -> [ValueKey<f32>; N] {
    let (mut keys, mut at) = ([ValueKey::at(0); N], 0);
    while (at as usize) < N {
        keys[at as usize] = ValueKey::at(Index::FirstCost as u8 + first + at);
        at += 1;
    }
    keys
}
