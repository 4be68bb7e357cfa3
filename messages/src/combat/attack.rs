//! Starting and stopping basic attacks, and the limits on their rate.

use rift_wire::{
    Build, Loss, NetId, Vec3,
    codec::Out,
    field::{Ground, Number, Plain},
    layout,
    schema::Meaning,
};

use self::form::Hundredths;

/// Starts a unit's basic attack from wherever the client has the unit.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 57, "0.9.22.14" => 53, "1.0.0.74" => 54, "1.0.0.82" => 57, "1.0.0.97" => 58,
    "1.0.0.103" => 59, "1.0.0.107" => 60, "1.0.0.110" => 13, "1.0.0.144" => 12,
])]
pub struct Attack {
    /// The unit that attacks.
    #[layout(header)]
    pub attacker: NetId,
    /// Its target and timing.
    pub strike: Strike,
}

/// An [`Attack`] that also says where the attacker stands.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 58, "0.9.22.14" => 54, "1.0.0.74" => 55, "1.0.0.82" => 58, "1.0.0.97" => 59,
    "1.0.0.103" => 60, "1.0.0.107" => 61, "1.0.0.110" => 28, "1.0.0.124" => 29, "1.0.0.144" => 26,
])]
#[layout(builds = "..1.0.0.61", fields(strike, from))]
#[layout(builds = "1.0.0.61..1.0.0.79", fields(strike, _: 4, from))]
#[layout(builds = "1.0.0.79..", fields(strike, from as Ground))]
pub struct AttackFrom {
    /// The unit that attacks.
    #[layout(header)]
    pub attacker: NetId,
    /// Its target and timing.
    pub strike: Strike,
    /// Where it stands, with no height from 1.0.0.79. Clients before 1.0.0.128 correct their own
    /// idea of this only when they are more than 400 world units out.
    pub from: Vec3,
}

/// One basic attack.
#[layout(builds = "..1.0.0.79", fields(target, timing, missile, slot))]
#[layout(builds = "1.0.0.79..4.18", fields(target, target_at, timing: u8, missile, slot))]
#[layout(builds = "4.18..", fields(target, timing: u8, missile, slot, target_on_grid))]
pub struct Strike {
    /// The unit under attack. From 4.18 there can be none, and the attack is then on a point.
    pub target: NetId,
    /// Where the target is, in world units. The attack homes on the unit whatever this says.
    #[layout(builds = "4.17")]
    pub target_at: Vec3,
    /// The point that is aimed at. `x` and `z` are whole numbers on the grid of a
    /// [`GridPoint`](crate::GridPoint), and `y` is a height in world units.
    pub target_on_grid: Vec3,
    /// An offset in seconds between the message's arrival and the swing, which carries over to the
    /// next swing. From 1.0.0.79 it must be a multiple of 0.01 in `-1.28..=1.27`, so round it
    /// with `(seconds * 100.0).round() / 100.0`.
    #[layout(as = ["0.8.13.26" => Plain, "1.0.0.79" => Hundredths])]
    pub timing: f32,
    /// The id that the attack's missile is to have, if it has one.
    pub missile: NetId,
    /// The slot of the attack, since a unit can have several. Real servers start at 64.
    #[layout(builds = "0.9.22.14..")]
    pub slot: u8,
}

mod form {
    /// Sends seconds as hundredths of a second, with 128 for zero.
    #[derive(Debug)]
    pub enum Hundredths {}
}

impl Number<Hundredths> for f32 {
    const MEANING: Meaning = <u8 as Number>::MEANING;

    #[inline]
    fn from_raw(raw: i128, build: Build) -> Self {
        (Self::from(<u8 as Number>::from_raw(raw, build)) - 128.0) / 100.0
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is checked")]
    #[expect(clippy::float_cmp, reason = "it must be exact")]
    fn to_raw(&self, out: Out<'_>) -> i128 {
        let raw = i128::from((self * 100.0 + 128.5) as u8);
        if <Self as Number<Hundredths>>::from_raw(raw, out.build()) != *self {
            out.lose(Loss::Custom(format!("{self} is not a multiple of 0.01 in -1.28..=1.27")));
        }
        raw
    }
}

/// Interrupts the attack or cast that a unit is in the middle of.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 48, "1.0.0.74" => 49, "1.0.0.82" => 52, "1.0.0.97" => 53, "1.0.0.103" => 54,
    "1.0.0.107" => 55, "1.0.0.110" => 54, "1.0.0.117" => 55, "1.0.0.119" => 56, "1.0.0.124" => 57,
    "1.0.0.144" => 54, "1.0.0.150" => 51, "4.11" => 52,
])]
#[layout(builds = "..0.9.22.14", fields(keep_animating, force_cast))]
#[layout(builds = "0.9.22.14..4.18", fields(missile,
    u8 { keep_animating, force_cast, force_stop, summoner_spell, destroy_missile }))]
#[layout(builds = "4.18..", fields(
    u8 { keep_animating, force_cast, force_stop, summoner_spell, destroy_missile }, missile))]
pub struct StopAttack {
    /// The unit that is interrupted.
    #[layout(header)]
    pub unit: NetId,
    /// Whether to let its animation finish.
    pub keep_animating: bool,
    /// Whether an attack that is still winding up goes off before the unit stops.
    pub force_cast: bool,
    /// Whether to stop on the spot, which overrides `keep_animating` and `force_cast`.
    pub force_stop: bool,
    /// Whether it is a summoner spell that is interrupted.
    pub summoner_spell: bool,
    /// Whether the attack's missile disappears too.
    pub destroy_missile: bool,
    /// The object that `destroy_missile` removes.
    #[layout(builds = "3.8..")]
    pub missile: NetId,
}

/// Overrides the limits on a unit's attack speed.
#[layout(sent(server, events, reliable), builds = "4.4..", command = 288)]
#[layout(builds = "..4.18")]
#[layout(builds = "4.18..", fields(u8 { sets_ceiling, sets_floor }, ceiling, floor))]
pub struct AttackSpeedBounds {
    /// The unit whose limits change.
    #[layout(header)]
    pub unit: NetId,
    /// Whether `ceiling` counts. If not, the upper limit stays as it is.
    pub sets_ceiling: bool,
    /// Whether `floor` counts.
    pub sets_floor: bool,
    /// The most attacks a second. Send -1, or anything up to 0.00001, to end the override.
    pub ceiling: f32,
    /// The fewest attacks a second.
    pub floor: f32,
}
