//! Where each kind of unit has each value, build by build.
//!
//! A cell is `group.bit`, or `-` for none. A range of bits is a run of values, the first of which
//! names the row. A value that is sent in two places has two rows.

use rift_wire::{Build, Builds, builds};

#[allow(clippy::wildcard_imports, reason = "the tables name them all")]
use super::value::*;
use super::{UnitKind, ValueName};

/// A value, and its cell in each column.
pub(super) type Row = (ValueName, &'static str);

/// The builds of each column. The tables changed in the gaps, in ways that are not recorded.
#[rustfmt::skip]
pub(super) const COLUMNS: [Builds; 8] = [
    builds!("0.9.25.24"),            // A
    builds!("1.0.0.25..1.0.0.61"),   // B
    builds!("1.0.0.96..1.0.0.127"),  // C
    builds!("1.0.0.136"),            // D, worked out from real traffic
    builds!("1.0.0.140"),            // E
    builds!("3.8.0.154, 3.10"),      // F
    builds!("4.1..4.18"),            // G
    builds!("4.18.."),               // H
];

/// The values that only some builds of a column have, with all the builds where their cells hold.
#[rustfmt::skip]
const NARROWED: [(UnitKind, ValueName, Builds); 8] = [
    (UnitKind::Champion, NEUTRAL_KILLS.name(),           builds!("1.0.0.110..")),
    (UnitKind::Champion, BONUS_ARMOR_PENETRATION.name(), builds!("4.5..")),
    (UnitKind::Champion, BONUS_MAGIC_PENETRATION.name(), builds!("4.5..")),
    (UnitKind::Champion, BASE_HEALTH_REGEN.name(),       builds!("4.20")),
    (UnitKind::Champion, BASE_RESOURCE_REGEN.name(),     builds!("4.20")),
    (UnitKind::Prop,     HEALTH.name(),                  builds!("..4.1, 4.17, 4.20")),
    (UnitKind::Prop,     HEALTH_AGAIN.name(),            builds!("..4.1, 4.17")),
    (UnitKind::Prop,     MAX_HEALTH.name(),              builds!("4.20")),
];

/// Of column C, only the last build has a table for props.
const PROPS: Builds = builds!("1.0.0.126..");

/// The builds on which a minion's resource is known to have a second placement.
pub(super) const SECOND_PLACEMENT: Builds = builds!("3.10, 4.17");

pub(super) fn rows(kind: UnitKind) -> &'static [Row] {
    match kind {
        UnitKind::Champion => CHAMPION,
        UnitKind::Minion => MINION,
        UnitKind::Turret => TURRET,
        UnitKind::Building => BUILDING,
        UnitKind::Prop => PROP,
    }
}

/// Whether the row of `name` holds on `build`, which is in one of the columns.
pub(super) fn holds(kind: UnitKind, name: ValueName, build: Build) -> bool {
    let narrowed = NARROWED.iter().find(|row| (row.0, row.1) == (kind, name));
    narrowed.is_none_or(|row| row.2.contains(build))
        && (kind != UnitKind::Prop || PROPS.contains(build))
}

macro_rules! table {
    ($($key:ident $([$first:literal])? $cells:literal)*) => {
        &[$(($key$([$first])?.name(), $cells)),*]
    };
}

const CHAMPION: &[Row] = table! {
    //                         A       B       C       D       E       F       G       H
    GOLD                      "0.1     0.1     0.1     0.0     0.0     0.0     0.0     0.0"
    GOLD_EARNED               "-       -       -       -       -       0.1     0.1     0.1"
    CASTABLE                  "0.2     0.2     0.2     0.1     0.1     0.2     0.2     0.2"
    CASTABLE_HIGH             "-       -       -       -       -       -       -       0.3"
    SUMMONER_CASTABLE         "0.3     -       0.3     0.2     0.2     0.3     0.3     0.4"
    SUMMONER_CASTABLE_HIGH    "-       -       -       -       -       -       -       0.5"
    EVOLVE_POINTS             "-       -       -       -       -       0.4     0.4     0.6"
    EVOLVED                   "-       -       -       -       -       0.5     0.5     0.7"
    SPELL_COST[0]             "0.4-7   0.3-6   0.4-7   0.3-6   0.3-6   0.6-9   0.6-9   0.8-11"
    EXTRA_COST[0]             "0.8-11  0.7-14  0.8-15  0.7-14  0.7-14  0.10-25 0.10-25 0.12-27"
    SUMMONER_COST[0]          "0.12-13 0.15-16 0.16-17 0.15-16 0.15-16 -       -       -"
    ACTION_STATE              "1.4     1.0     1.0     1.0     1.0     1.0     1.0     1.0"
    MAGIC_IMMUNE              "1.5     1.1     1.1     1.1     1.1     1.1     1.1     1.1"
    MAGIC_IMMUNE              "2.1     2.1     2.1     2.1     -       -       -       -"
    INVULNERABLE              "1.6     1.2     1.2     1.2     1.2     1.2     1.2     1.2"
    PHYSICAL_IMMUNE           "1.8     1.4     1.5     1.3     1.3     1.3     1.3     1.3"
    PHYSICAL_IMMUNE           "2.0     2.0     2.0     2.0     -       -       -       -"
    LIFESTEAL_IMMUNE          "-       -       -       -       -       -       1.4     1.4"
    BASE_DAMAGE               "2.2     1.5     1.6     1.4     1.4     1.4     1.5     1.5"
    BASE_ABILITY_POWER        "2.3     1.6     1.7     1.5     1.5     1.5     1.6     1.6"
    DODGE                     "2.4     1.7     1.8     1.6     1.6     1.6     1.7     1.7"
    CRITICAL                  "2.6     1.8     1.9     1.7     1.7     1.7     1.8     1.8"
    ARMOR                     "2.7     1.9     1.10    1.8     1.8     1.8     1.9     1.9"
    MAGIC_RESIST              "2.8     1.10    1.11    1.9     1.9     1.9     1.10    1.10"
    HEALTH_REGEN              "2.9     1.11    1.12    1.10    1.10    1.10    1.11    1.11"
    RESOURCE_REGEN            "2.10    1.12    1.13    1.11    1.11    1.11    1.12    1.12"
    ATTACK_RANGE              "2.12    1.13    1.14    1.12    1.12    1.12    1.13    1.13"
    FLAT_DAMAGE               "2.13    1.14    1.15    1.13    1.13    1.13    1.14    1.14"
    PERCENT_DAMAGE            "2.14    1.15    1.16    1.14    1.14    1.14    1.15    1.15"
    FLAT_ABILITY_POWER        "2.15    1.16    1.17    1.15    1.15    1.15    1.16    1.16"
    PERCENT_ABILITY_POWER     "2.16    -       -       -       -       -       -       -"
    FLAT_MAGIC_REDUCTION      "2.17    1.17    1.18    1.16    1.16    1.16    1.17    1.17"
    PERCENT_MAGIC_REDUCTION   "2.18    1.18    1.19    1.17    1.17    1.17    1.18    1.18"
    ATTACK_SPEED              "2.19    1.19    1.20    1.18    1.18    1.18    1.19    1.19"
    CAST_RANGE                "2.20    1.20    1.21    1.19    1.19    1.19    1.20    1.20"
    COOLDOWN_MODIFIER         "2.21    1.21    1.22    1.20    1.20    1.20    1.21    1.21"
    PASSIVE_READY_AT          "-       -       -       -       -       1.21    1.22    1.22"
    PASSIVE_COOLDOWN          "-       -       -       -       -       1.22    1.23    1.23"
    FLAT_ARMOR_PENETRATION    "-       -       1.23    1.21    1.21    1.23    1.24    1.24"
    PERCENT_ARMOR_PENETRATION "-       -       1.24    1.22    1.22    1.24    1.25    1.25"
    FLAT_MAGIC_PENETRATION    "-       -       1.25    1.23    1.23    1.25    1.26    1.26"
    PERCENT_MAGIC_PENETRATION "-       -       1.26    1.24    1.24    1.26    1.27    1.27"
    LIFE_STEAL                "-       -       1.27    1.25    1.25    1.27    1.28    1.28"
    SPELL_VAMP                "-       -       1.28    1.26    1.26    1.28    1.29    1.29"
    TENACITY                  "-       -       -       -       -       1.29    1.30    1.30"
    BONUS_ARMOR_PENETRATION   "-       -       -       -       -       -       2.0     2.0"
    BONUS_MAGIC_PENETRATION   "-       -       -       -       -       -       2.1     2.1"
    BASE_HEALTH_REGEN         "-       -       -       -       -       -       -       2.2"
    BASE_RESOURCE_REGEN       "-       -       -       -       -       -       -       2.3"
    HEALTH                    "1.0     3.0     3.0     3.0     3.0     3.0     3.0     3.0"
    RESOURCE                  "1.1     3.1     3.1     3.1     3.1     3.1     3.1     3.1"
    MAX_HEALTH                "1.2     3.2     3.2     3.2     3.2     3.2     3.2     3.2"
    MAX_RESOURCE              "1.3     3.3     3.3     3.3     3.3     3.3     3.3     3.3"
    EXPERIENCE                "0.0     0.0     0.0     3.4     3.4     3.4     3.4     3.4"
    LIFETIME                  "-       -       -       -       -       3.5     3.5     3.5"
    MAX_LIFETIME              "-       -       -       -       -       3.6     3.6     3.6"
    LIFETIME_TICKS            "-       -       -       -       -       3.7     3.7     3.7"
    FLAT_SIGHT                "3.1     3.4     3.4     3.5     3.5     3.8     3.8     3.8"
    PERCENT_SIGHT             "3.0     3.5     3.5     3.6     3.6     3.9     3.9     3.9"
    MOVE_SPEED                "2.11    3.6     3.6     3.7     3.7     3.10    3.10    3.10"
    SIZE                      "2.5     3.7     3.7     3.8     3.8     3.11    3.11    3.11"
    PATHING_RADIUS            "-       -       -       -       -       3.12    3.12    3.12"
    LEVEL                     "3.2     3.8     3.8     3.9     3.9     3.13    3.13    3.13"
    NEUTRAL_KILLS             "-       -       3.9     3.10    3.10    3.14    3.14    3.14"
    TARGETABLE                "1.7     1.3     1.3     -       -       3.15    3.15    3.15"
    TARGETABLE_TO_TEAM        "-       -       1.4     -       -       3.16    3.16    3.16"
};

const MINION: &[Row] = table! {
    //                       A     B     C     D     E     F     G     H
    HEALTH                  "1.0   1.0   1.0   1.0   1.0   1.0   1.0   1.0"
    MAX_HEALTH              "1.1   1.2   1.2   1.2   1.2   1.1   1.1   1.1"
    LIFETIME                "-     -     -     -     -     1.2   1.2   1.2"
    MAX_LIFETIME            "-     -     -     -     -     1.3   1.3   1.3"
    LIFETIME_TICKS          "-     -     -     -     -     1.4   1.4   1.4"
    MAX_RESOURCE            "-     1.3   1.3   1.3   1.3   1.5   1.5   1.5"
    RESOURCE                "-     1.1   1.1   1.1   1.1   1.6   1.6   1.6"
    ACTION_STATE            "1.4   1.4   1.4   1.4   1.4   1.7   1.7   1.7"
    MAGIC_IMMUNE            "1.3   1.5   1.5   1.5   1.5   1.8   1.8   1.8"
    MAGIC_IMMUNE            "1.5   -     -     -     -     -     -     -"
    INVULNERABLE            "1.6   1.6   1.6   1.6   1.6   1.9   1.9   1.9"
    PHYSICAL_IMMUNE         "1.2   1.8   1.9   1.7   1.7   1.10  1.10  1.10"
    PHYSICAL_IMMUNE         "1.8   -     -     -     -     -     -     -"
    LIFESTEAL_IMMUNE        "-     -     -     -     -     -     1.11  1.11"
    BASE_DAMAGE             "1.9   1.9   1.10  1.8   1.8   1.11  1.12  1.12"
    ARMOR                   "1.10  1.10  1.11  1.9   1.9   1.12  1.13  1.13"
    MAGIC_RESIST            "1.11  1.11  1.12  1.10  1.10  1.13  1.14  1.14"
    ATTACK_SPEED            "1.13  1.12  1.13  1.11  1.11  1.14  1.15  1.15"
    FLAT_DAMAGE             "1.15  1.13  1.14  1.12  1.12  1.15  1.16  1.16"
    PERCENT_DAMAGE          "1.16  1.14  1.15  1.13  1.13  1.16  1.17  1.17"
    FLAT_ABILITY_POWER      "1.17  1.15  1.16  1.14  1.14  1.17  1.18  1.18"
    PERCENT_ABILITY_POWER   "1.18  -     -     -     -     -     -     -"
    HEALTH_REGEN            "1.19  1.16  1.17  1.15  1.15  1.18  1.19  1.19"
    RESOURCE_REGEN          "1.20  1.17  1.18  1.16  1.16  1.19  1.20  1.20"
    FLAT_MAGIC_REDUCTION    "-     -     1.19  1.17  1.17  1.20  1.21  1.21"
    PERCENT_MAGIC_REDUCTION "-     -     1.20  1.18  1.18  1.21  1.22  1.22"
    FLAT_SIGHT              "3.1   3.0   3.0   3.0   3.0   3.0   3.0   3.0"
    PERCENT_SIGHT           "3.0   3.1   3.1   3.1   3.1   3.1   3.1   3.1"
    MOVE_SPEED              "1.12  3.2   3.2   3.2   3.2   3.2   3.2   3.2"
    SIZE                    "1.14  3.3   3.3   3.3   3.3   3.3   3.3   3.3"
    TARGETABLE              "1.7   1.7   1.7   -     -     3.4   3.4   3.4"
    TARGETABLE_TO_TEAM      "-     -     1.8   -     -     3.5   3.5   3.5"
};

const TURRET: &[Row] = table! {
    //                     A     B     C     D     E     F     G     H
    MAX_RESOURCE          "-     -     -     -     -     -     1.0   1.0"
    RESOURCE              "-     -     -     -     -     -     1.1   1.1"
    ACTION_STATE          "-     1.10  1.10  1.10  1.2   1.2   1.2   1.2"
    MAGIC_IMMUNE          "-     1.11  1.11  1.11  1.3   1.3   1.3   1.3"
    INVULNERABLE          "-     1.12  1.12  1.12  1.4   1.4   1.4   1.4"
    PHYSICAL_IMMUNE       "-     1.14  1.15  1.13  1.5   1.5   1.5   1.5"
    LIFESTEAL_IMMUNE      "-     -     -     -     -     -     1.6   1.6"
    BASE_DAMAGE           "1.0   1.0   1.0   1.0   1.6   1.6   1.7   1.7"
    ARMOR                 "1.1   1.1   1.1   1.1   1.7   1.7   1.8   1.8"
    MAGIC_RESIST          "1.2   1.2   1.2   1.2   1.8   1.8   1.9   1.9"
    ATTACK_SPEED          "1.4   1.3   1.3   1.3   1.9   1.9   1.10  1.10"
    FLAT_DAMAGE           "1.6   1.4   1.4   1.4   1.10  1.10  1.11  1.11"
    PERCENT_DAMAGE        "1.7   1.5   1.5   1.5   1.11  1.11  1.12  1.12"
    FLAT_ABILITY_POWER    "1.8   1.6   1.6   1.6   1.12  1.12  1.13  1.13"
    PERCENT_ABILITY_POWER "1.9   -     -     -     -     -     -     -"
    HEALTH_REGEN          "1.10  1.7   1.7   1.7   1.13  1.13  1.14  1.14"
    RESOURCE_REGEN        "1.11  -     -     -     -     -     -     -"
    HEALTH                "1.12  1.8   1.8   1.8   1.0   1.0   3.0   3.0"
    MAX_HEALTH            "1.13  1.9   1.9   1.9   1.1   1.1   3.1   3.1"
    FLAT_SIGHT            "3.1   3.0   3.0   3.0   3.0   3.0   3.2   3.2"
    PERCENT_SIGHT         "3.0   3.1   3.1   3.1   3.1   3.1   3.3   3.3"
    MOVE_SPEED            "1.3   3.2   3.2   3.2   3.2   3.2   3.4   3.4"
    SIZE                  "1.5   3.3   3.3   3.3   3.3   3.3   3.5   3.5"
    TARGETABLE            "-     1.13  1.13  -     -     5.0   5.0   5.0"
    TARGETABLE_TO_TEAM    "-     -     1.14  -     -     5.1   5.1   5.1"
};

const BUILDING: &[Row] = table! {
    //                  A     B     C     D     E     F     G     H
    HEALTH             "1.2   1.0   1.0   1.0   1.0   1.0   1.0   1.0"
    INVULNERABLE       "1.0   1.1   1.1   1.1   1.1   1.1   1.1   1.1"
    TARGETABLE         "1.1   1.2   1.2   -     -     5.0   5.0   5.0"
    TARGETABLE_TO_TEAM "-     -     1.3   -     -     5.1   5.1   5.1"
};

const PROP: &[Row] = table! {
    //                  A     B     C     D     E     F     G     H
    HEALTH             "-     -     1.0   -     1.0   1.0   1.0   1.0"
    HEALTH_AGAIN       "-     -     1.1   -     1.1   1.1   1.1   1.1"
    MAX_HEALTH         "-     -     -     -     -     -     -     1.1"
    INVULNERABLE       "-     -     1.2   -     1.2   1.2   1.2   1.2"
    FLAT_SIGHT         "-     -     3.0   -     3.0   3.0   3.0   3.0"
    PERCENT_SIGHT      "-     -     3.1   -     3.1   3.1   3.1   3.1"
    MOVE_SPEED         "-     -     3.2   -     3.2   3.2   3.2   3.2"
    SIZE               "-     -     3.3   -     3.3   3.3   3.3   3.3"
    TARGETABLE         "-     -     1.3   -     -     3.4   3.4   3.4"
    TARGETABLE_TO_TEAM "-     -     1.4   -     -     3.5   3.5   3.5"
};
