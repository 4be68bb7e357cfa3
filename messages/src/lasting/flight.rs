//! What later messages do to a missile's state.

use crate::{Message, MissileState};

/// Changes `state` as `message` changes the missile's flight.
pub(crate) fn follow_in_flight(state: &mut MissileState, message: &Message) {
    match message {
        Message::MissileState(it) => return state.clone_from(it),
        Message::MissileRetarget(it) => (state.end_at, state.cast.target_end) = (it.to, it.to),
        Message::MissileSpeed(it) => state.speed = it.speed,
        Message::BounceMissile(it) => (state.at, state.bounced) = (it.from, true),
        _ => return,
    }
    let (x, z) = (state.end_at.x - state.at.x, state.end_at.z - state.at.z);
    let scale = state.speed / x.hypot(z);
    if scale.is_finite() {
        (state.velocity.x, state.velocity.z) = (x * scale, z * scale);
    }
}
