use rift_wire::{NetId, Vec2, layout};

/// The terms of a forced movement.
#[layout(builds = "..1.0.0.110, 1.0.0.111..")]
#[layout(
    builds = "1.0.0.110",
    fields(speed, gravity, from, follows, follow_distance, follow_back_distance, keep_facing)
)]
pub struct SpeedParams {
    /// World units a second, in place of the unit's own speed.
    pub speed: f32,
    /// Bends the path into an arc through the air; zero keeps to the ground.
    pub gravity: f32,
    /// Where it starts, in world units.
    pub from: Vec2,
    /// Whether it stays turned as it was.
    #[layout(builds = "1.0.0.108..")]
    pub keep_facing: bool,
    /// The unit that it chases, if any.
    #[layout(builds = "1.0.0.110..")]
    pub follows: NetId,
    /// How far from that unit it stays, in world units.
    #[layout(builds = "1.0.0.110..")]
    pub follow_distance: f32,
    /// How far behind that unit it aims, in world units.
    #[layout(builds = "1.0.0.110..")]
    pub follow_back_distance: f32,
    /// If above zero, the seconds in which it must reach that unit, whatever `speed` says.
    #[layout(builds = "1.0.0.111..")]
    pub follow_time: f32,
}
