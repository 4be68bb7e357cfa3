//! Learning which creations have arrived, from the client's reply to a later `ClockSync`.
//!
//! That travels reliably behind the creations, so the reply shows that they have arrived too. The
//! acknowledgements of paths and values show that only for the units that have some.

use std::time::Duration;

use rift_wire::ClientId;

use super::{Server, seat::Seat};
use crate::ClockSync;

/// A client that answers at all is never this many replies behind.
const MAX_UNANSWERED: usize = 128;

impl Server {
    /// The `ClockSync` that sets a client's clock to `elapsed`. Send it after all that the server
    /// has returned so far, and give the reply to [`acknowledge`](Self::acknowledge).
    ///
    /// The server then knows which units the client holds. Before 1.0.0.143,
    /// [`resume`](Self::resume) otherwise has to guess which creations were lost.
    #[must_use = "the client is counted as having been sent it"]
    pub fn clock_sync(&mut self, client: ClientId, elapsed: Duration) -> ClockSync {
        let sync = ClockSync { elapsed: elapsed.as_secs_f32(), ..ClockSync::default() };
        if let Ok(place) = self.seat_place(client) {
            self.seats[place].set_checkpoint(sync.elapsed);
        }
        sync
    }

    /// Whether a client has been sent a creation that it has not confirmed, and no
    /// [`clock_sync`](Self::clock_sync) since.
    #[cfg(feature = "live")]
    pub(crate) fn needs_clock_sync(&self, client: ClientId) -> bool {
        self.seat(client).is_some_and(|seat| {
            seat.held.values().any(|told| !told.arrived && told.created_after >= seat.checkpoint)
        })
    }
}

impl Seat {
    fn set_checkpoint(&mut self, elapsed: f32) {
        self.awaited += 1;
        self.checkpoint = self.awaited;
        if self.open_checkpoints.len() < MAX_UNANSWERED {
            self.open_checkpoints.push((elapsed.to_bits(), self.checkpoint));
        }
    }

    /// Whether its paths and values are held back for a proof that it has not been asked for.
    pub(super) fn awaits_checkpoint(&self) -> bool {
        self.is_present() && self.rebuilt_after.is_some_and(|after| self.checkpoint <= after)
    }

    /// Notes that the client has all that was sent reliably before the `ClockSync` of `elapsed`.
    pub(super) fn pass_checkpoint(&mut self, elapsed: f32) {
        let open = &mut self.open_checkpoints;
        let Some(found) = open.iter().position(|it| it.0 == elapsed.to_bits()) else { return };
        let (_, checkpoint) = open[found];
        open.drain(..=found);
        self.rebuilt_after.take_if(|after| *after < checkpoint);
        for told in self.held.values_mut() {
            told.arrived |= told.created_after < checkpoint;
        }
    }
}
