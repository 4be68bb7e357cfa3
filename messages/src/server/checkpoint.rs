//! Learning which creations have arrived, from a later reliable message that the client answers.
//!
//! Receipts show that only for units that walk or have values. With checkpoints,
//! [`resume`](Server::resume) need not guess about the others.

use rift_wire::ClientId;

use super::Server;

impl Server {
    /// Marks this point in what the client has been sent.
    pub(crate) fn checkpoint(&mut self, client: ClientId) -> u64 {
        let Ok(place) = self.seat_place(client) else { return 0 };
        let seat = &mut self.seats[place];
        seat.awaited += 1;
        seat.checkpoint = seat.awaited;
        seat.checkpoint
    }

    /// Whether another checkpoint would show more than the latest.
    pub(crate) fn needs_checkpoint(&self, client: ClientId) -> bool {
        self.seat_place(client).is_ok_and(|place| {
            let seat = &self.seats[place];
            seat.held.values().any(|told| !told.arrived && told.created_after >= seat.checkpoint)
        })
    }

    /// Notes that the client has all that was sent reliably before `checkpoint`.
    pub(crate) fn pass_checkpoint(&mut self, client: ClientId, checkpoint: u64) {
        let Ok(place) = self.seat_place(client) else { return };
        let seat = &mut self.seats[place];
        seat.rebuilt_after.take_if(|after| *after < checkpoint);
        for told in seat.held.values_mut() {
            told.arrived |= told.created_after < checkpoint;
        }
    }
}
