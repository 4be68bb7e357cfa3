//! Capture points, before and after they became units in 1.0.0.124.

use rift_wire::{NetId, field::Plain, layout};

use crate::{Side, other_sign::OtherSign};

/// Ties a capture point to a unit.
///
/// From then on the client reads the point's state off that unit. The point belongs to the unit's
/// side, so [`TeamChanged`](crate::TeamChanged) hands it over, and the capture is as far along as
/// the unit's resource bar is full.
///
/// This message is also what makes points exist: every one from zero to `point`, whatever `change`
/// says. Only the mode `ODIN` draws them. Wait until the match has started, since many builds drop
/// the message before that.
///
/// From 1.0.0.135 to 1.0.0.140, the command and layout are inferred from their neighbours.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.124" => 218, "1.0.0.125" => 219, "1.0.0.126" => 220, "1.0.0.132" => 221,
    "1.0.0.135" => 223, "1.0.0.136" => 221, "1.0.0.138" => 223, "1.0.0.139" => 222,
    "1.0.0.141" => 224, "1.0.0.144" => 211, "1.0.0.150" => 208, "3.01" => 211, "4.1" => 210,
    "4.11" => 211,
])]
#[layout(builds = "..4.18", fields(point, unit, resource, side: i32, change))]
#[layout(builds = "4.18..")]
pub struct CapturePointChanged {
    /// The point's number, from zero. It must not be 255 from 1.0.0.132.
    pub point: u8,
    /// The unit. Nothing is tied unless the client already holds it and it can be attacked.
    pub unit: NetId,
    /// The resource that measures the capture. If the unit has another, the point shows no
    /// progress.
    pub resource: CaptureResource,
    /// The side that is attacking. A client does nothing with this.
    #[layout(as = ["1.0.0.124" => OtherSign, "4.18" => Plain])]
    pub side: Side,
    /// Whether to tie the two together.
    pub change: CapturePointAction,
}

/// What a [`CapturePointChanged`] does with its unit.
#[layout]
pub enum CapturePointAction {
    /// Ties it to the point.
    #[layout(value = 0)]
    Bind,
    /// Nothing.
    #[layout(value = 1)]
    Ignored,
    /// Any other number, which does nothing either.
    #[layout(other)]
    Other(u8),
}

/// The kind of resource bar on a capture point's unit. The list is known only as far as `Heat` on
/// 3.11, and as far as `Rage` from 4.18.
#[layout]
pub enum CaptureResource {
    /// Mana.
    #[layout(value = 0)]
    Mana,
    /// Energy.
    #[layout(value = 1)]
    Energy,
    /// Souls.
    #[layout(builds = "..3.01", value = 2)]
    Souls,
    /// No resource.
    #[layout(builds = "3.01..", value = 2)]
    None,
    /// A shield.
    #[layout(value = 3)]
    Shield,
    /// Battle fury.
    #[layout(builds = "3.01..", value = next)]
    BattleFury,
    /// Dragon fury.
    #[layout(builds = "3.01..", value = next)]
    DragonFury,
    /// Rage.
    #[layout(builds = "3.01..", value = next)]
    Rage,
    /// Heat.
    #[layout(builds = "3.01..4.18", value = next)]
    Heat,
    /// Gnar's fury.
    #[layout(builds = "4.11..4.18", value = next)]
    GnarFury,
    /// Ferocity.
    #[layout(builds = "3.01..3.11, 3.12..4.18", value = next)]
    Ferocity,
    /// The blood well.
    #[layout(builds = "3.7..3.11, 3.12..4.18", value = next)]
    BloodWell,
    /// Wind.
    #[layout(builds = "3.15..4.18", value = next)]
    Wind,
    /// The client's own catch-all, for a resource that is none of these.
    #[layout(builds = "..3.11, 3.12..4.18", value = next)]
    Generic,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}

/// States a capture point's owner and progress, on the builds where a point is not yet a unit. A
/// client needs to have its panel of capture points on screen, or it drops the message.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.110" => 208, "1.0.0.111" => 209, "1.0.0.117" => 210, "1.0.0.119" => 211,
    "1.0.0.123" => 212, "1.0.0.124" => none,
])]
pub struct CapturePointValue {
    /// The progress, from -100 when Chaos has all of it to 100 when Order does.
    pub value: f32,
    /// How much `value` moves in a second. The client keeps it moving between messages.
    pub rate: f32,
    /// The side that owns the point, which can be [`Side::Neutral`].
    pub side: Side,
    /// The point's number. Any points below it that the client lacks come into being too.
    pub point: u8,
    /// A multiplier to write on the point in place of its name, or zero for the name.
    pub multiplier: u8,
}
