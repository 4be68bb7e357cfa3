//! Replicated values: setting them, and who may have them.

use rift_wire::NetId;

use super::{Deliveries, MAX_DROPPED, Server, ServerError, seat::beliefs_about, tracked::Values};
use crate::{Message, Replication, UnitKind, UnitValues, ValueError, ValueTable, value};

impl Server {
    /// Sets some of a unit's replicated values, and leaves the rest as they are.
    ///
    /// Each [`tick`](Self::tick) sends a client those that it lacks of the units that it sees,
    /// until it acknowledges them. A champion's gold and spell costs go only to its own client, and
    /// to spectators. `HEALTH` and `MAX_HEALTH` also set the unit's vitals, and `MOVE_SPEED` its
    /// pace.
    ///
    /// # Errors
    /// If the build has no [table](ValueTable) for this kind of unit, or that has no place for one
    /// of the values. A lossy target lists either in [`dropped_values`](Self::dropped_values)
    /// instead, and without a table it still sends the vitals.
    pub fn set_values(&mut self, unit: NetId, values: &UnitValues) -> Result<(), ServerError> {
        let table = match self.table_of(unit) {
            Err(ServerError::Values(error)) => {
                self.drop_value(error)?;
                None
            }
            table => Some(table?),
        };
        let mut kept = values.clone();
        if let Some(table) = table {
            for name in values.names().filter(|name| !table.names().contains(*name)) {
                let (kind, build) = (table.kind(), table.build());
                self.drop_value(ValueError::NoPlace { unit, kind, build, name })?;
                kept.remove(name);
            }
            self.store_values(unit, table, &kept);
        }

        let tracked = self.field.get_mut(unit)?;
        tracked.speed = values.get(value::MOVE_SPEED).unwrap_or(tracked.speed);
        let vitals = &mut tracked.unit.state.vitals;
        let old = vitals.clone();
        vitals.health = values.get(value::HEALTH).unwrap_or(old.health);
        vitals.max_health = values.get(value::MAX_HEALTH).unwrap_or(old.max_health);
        if table.is_none() && *vitals != old {
            for told in beliefs_about(unit, &mut self.seats) {
                told.old_vitals = true;
            }
        }
        Ok(())
    }

    /// Lists what a lossy target leaves out, and refuses it for any other.
    fn drop_value(&mut self, mut error: ValueError) -> Result<(), ServerError> {
        if !self.field.target.is_lossy() {
            return Err(error.into());
        }
        if let ValueError::NoPlace { unit, .. } = &mut error {
            *unit = NetId::NONE;
        }
        if !self.dropped_values.contains(&error) && self.dropped_values.len() < MAX_DROPPED {
            self.dropped_values.push(error);
        }
        Ok(())
    }

    pub(super) fn table_of(&self, unit: NetId) -> Result<ValueTable, ServerError> {
        let kind = match &self.field.get(unit)?.unit.creation {
            None => UnitKind::Building,
            Some(Message::PlaceTurret(_)) => UnitKind::Turret,
            Some(creation) => match UnitKind::created_by(creation) {
                Some((_, kind)) => kind,
                None => return Err(ServerError::WrongKind(unit, "have replicated values")),
            },
        };
        Ok(ValueTable::new(kind, self.build())?)
    }

    /// `table` is the unit's, and has a place for each of `new`.
    pub(super) fn store_values(&mut self, unit: NetId, table: ValueTable, new: &UnitValues) {
        let change = self.field.next_change();
        let Ok(tracked) = self.field.get_mut(unit) else { return };
        let empty = || Box::new(Values { table, now: UnitValues::new(), changed: Vec::new() });
        let values = tracked.values.get_or_insert_with(empty);
        let changed = values.now.merge(new);
        if changed.is_empty() {
            return;
        }
        values.changed.retain(|(name, _)| !changed.contains(*name));
        for name in changed.clone() {
            values.changed.push((name, change));
        }
        for told in beliefs_about(unit, &mut self.seats) {
            changed.clone().for_each(|name| told.old_values.insert(name));
            told.values_due = 0.0;
        }
    }

    /// Keeps the replicated health, if the game has set one, from contradicting the vitals.
    pub(super) fn copy_vitals_to_values(&mut self, unit: NetId) {
        let Ok(tracked) = self.field.get(unit) else { return };
        let Some(values) = &tracked.values else { return };
        let vitals = &tracked.unit.state.vitals;
        let mut new = UnitValues::new();
        for (key, amount) in
            [(value::HEALTH, vitals.health), (value::MAX_HEALTH, vitals.max_health)]
        {
            if values.now.get(key).is_some() {
                new.set(key, amount);
            }
        }
        self.store_values(unit, values.table, &new);
    }

    /// Sets the values that `message` carries, and sends each client what it is due at once.
    pub(super) fn tell_values(&mut self, message: &Replication) -> Result<Deliveries, ServerError> {
        let (mut read, mut sent) = (Vec::new(), Vec::new());
        for unit in &message.units {
            read.push((unit.unit, self.table_of(unit.unit)?.read(unit)?));
        }
        for (unit, values) in &read {
            self.set_values(*unit, values)?;
        }
        for place in 0..self.seats.len() {
            self.send_values(place, &self.seats[place].owed(), &mut sent);
        }
        Ok(sent)
    }
}
