//! The fields in which a client names itself.

use rift_wire::{ClientId, NetId};

use crate::Message;

/// Makes each such field of a request's body true. Its header is seen to as it is read.
pub(super) fn correct(message: &mut Message, client: ClientId, champion: NetId) {
    match message {
        Message::Camera(it) => it.client = client,
        Message::CameraLock(it) => it.client = client,
        Message::SelectObject(it) => it.client = client,
        Message::MapPing(it) => it.client_id = client,
        Message::MoveOrder(it) => it.movement.unit = it.unit,
        Message::DrawPath(it) => (it.subject, it.unit) = (None, champion),
        Message::BalanceVoteRefused(it) => it.voter = champion,
        _ => {}
    }
}
