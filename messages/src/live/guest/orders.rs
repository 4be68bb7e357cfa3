//! What the player has its champion do.

use rift_wire::{Vec2, Vec3};

use super::{Guest, GuestError};
use crate::{MoveOrder, Movement, OrderKind};

impl Guest {
    /// Orders its champion to walk to a point, as a click on open ground does. Where the build's
    /// order proposes a path, that is a straight line from where the champion was last placed.
    ///
    /// # Errors
    /// If it is not connected, or has no champion.
    pub fn walk_to(&mut self, to: Vec2) -> Result<(), GuestError> {
        let champion = self.client.own_champion().ok_or(GuestError::NoChampion)?;
        let (unit, line) = (champion.id, [champion.at.unwrap_or(to), to]);
        let is_on_grid = |point| self.progress.origin.and_then(|it| it.to_grid(point)).is_some();
        let path = if line.into_iter().all(is_on_grid) { line.to_vec() } else { Vec::new() };
        let order = MoveOrder {
            unit,
            kind: OrderKind::Move,
            at: Vec3::new(to.x, 0.0, to.z),
            movement: Movement { unit, path: path.into(), ..Movement::default() },
            ..MoveOrder::default()
        };
        self.send_for(&order, self.target().lossy())
    }
}
