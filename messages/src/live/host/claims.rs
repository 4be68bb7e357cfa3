//! The fields in which a client names itself.

use rift_wire::{ClientId, NetId};

use crate::Message;

/// Overwrites those fields with the client and champion that the connection belongs to, so that no
/// client can act as another. The header is overwritten earlier, as the message is decoded.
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
