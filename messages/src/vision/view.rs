use rift_wire::{LongText, NetId, Vec3, layout};

use crate::{Motion, MovementState, SideMask};

/// How a unit that comes into sight looks, and where it is.
#[layout(builds = "..1.0.0.111", fields(movement))]
#[layout(builds = "1.0.0.111..")]
pub struct View {
    /// Its shields. `None` clears them.
    #[layout(has = u8)]
    pub shields: Option<Shields>,
    /// The layers of its model, applied first to last.
    #[layout(builds = "1.0.0.138..", len = u32)]
    pub appearance: Vec<Appearance>,
    /// Whether it can be targeted.
    #[layout(builds = "1.0.0.138..=1.0.0.142", default = true)]
    pub targetable: bool,
    /// The sides that can target it.
    #[layout(builds = "1.0.0.138..=1.0.0.142", width = u32)]
    pub targetable_by: SideMask,
    /// The object that it looks at, if any.
    #[layout(builds = "3.11..")]
    pub looking_at: NetId,
    /// What it looks at. Other tools read 0 as a direction, 1 as a place and 2 as a unit.
    #[layout(builds = "3.11..")]
    pub look_kind: u8,
    /// The direction of its look. Real 4.12 servers send a place here when `look_kind` is 1 or 2.
    #[layout(builds = "3.11..")]
    pub look: Vec3,
    /// Its lasting effects that are stacked more than once.
    #[layout(builds = "4.1..", len = u32)]
    pub effect_stacks: Vec<EffectStack>,
    /// Whether it is a champion.
    #[layout(builds = "4.1..")]
    pub is_champion: bool,
    /// Its place and motion. Champions and minions need it.
    #[layout(end = "1.0.0.111..")]
    pub movement: Option<MovementState>,
}

impl From<Motion> for View {
    /// The view of a plain unit that is doing `motion`.
    fn from(motion: Motion) -> Self {
        Self {
            movement: Some(MovementState { motion, ..Default::default() }),
            ..Default::default()
        }
    }
}

/// How much damage a unit's shields will take.
#[layout]
pub struct Shields {
    /// Of magic damage only.
    pub magic: f32,
    /// Of physical damage only.
    pub physical: f32,
    /// Of either kind.
    pub any: f32,
}

/// One layer of a unit's model.
#[layout(fields(asset, skin, u8 { override_spells, model_only, replace_package }, layer))]
pub struct Appearance {
    /// The art.
    #[layout(size = u32)]
    pub asset: LongText,
    /// Its skin.
    #[layout(builds = "3.6..")]
    pub skin: u32,
    /// Whether the unit's spells change too.
    pub override_spells: bool,
    /// Whether nothing but the model changes.
    pub model_only: bool,
    /// Whether all art and sound change.
    #[layout(builds = "4.1..")]
    pub replace_package: bool,
    /// The id by which a later message takes the layer off.
    pub layer: u32,
}

/// A lasting effect, and how often it is stacked.
#[layout]
pub struct EffectStack {
    /// The effect's slot.
    pub slot: u8,
    /// How many stacks it has.
    pub count: u32,
}
