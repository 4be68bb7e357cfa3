//! What later messages do to a missile's state.

use crate::{Message, MissileState};

/// The seconds for which a missile is taken to fly at the most, if its speed does not get it there.
const LONGEST_FLIGHT: f32 = 30.0;

/// The seconds until a missile reaches its goal.
pub(crate) fn flight_time(state: &MissileState) -> f64 {
    let way = state.at.ground().distance(state.end_at.ground());
    (way / state.speed.abs()).min(LONGEST_FLIGHT).into()
}

/// Changes `state` as `message` changes the missile's flight.
pub(crate) fn follow_in_flight(state: &mut MissileState, message: &Message) {
    match message {
        Message::MissileState(it) => return state.clone_from(it),
        Message::MissileRetarget(it) => (state.end_at, state.cast.target_end) = (it.to, it.to),
        Message::MissileSpeed(it) => state.speed = it.speed,
        Message::BounceMissile(it) => (state.at, state.bounced) = (it.from, true),
        _ => return,
    }
    let way = (state.end_at - state.at).ground();
    let scale = state.speed / way.length();
    if scale.is_finite() {
        (state.velocity.x, state.velocity.z) = (way.x * scale, way.z * scale);
    }
}
