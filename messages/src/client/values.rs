//! The replicated values that a client has of each unit.

use super::{Client, Kind, Object};
use crate::{
    ReplicatedUnit, Replication, UnitKind, UnitValues, ValueTable, movement::is_behind, value,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Replica {
    values: UnitValues,
    /// The sync id of the latest update of each group.
    sync_ids: [Option<u32>; 6],
}

impl Object {
    /// Its replicated values, once some have come on a build that has a table of them.
    #[must_use]
    pub fn values(&self) -> Option<&UnitValues> {
        self.replica.as_ref().map(|replica| &replica.values)
    }

    fn value_kind(&self) -> Option<UnitKind> {
        Some(match self.kind {
            Kind::Champion => UnitKind::Champion,
            Kind::Turret => UnitKind::Turret,
            Kind::Prop => UnitKind::Prop,
            kind if kind.walks() => UnitKind::Minion,
            kind if kind.is_building() => UnitKind::Building,
            _ => return None,
        })
    }
}

impl Client {
    /// A unit that is not held is no mistake here, since this message can overtake a creation.
    pub(super) fn replicate(&mut self, message: &Replication) {
        for update in &message.units {
            let id = self.world.first_id(update.unit);
            if let Some(unit) = self.world.objects.get_mut(&id)
                && let Some(Ok(table)) = unit.value_kind().map(|it| ValueTable::new(it, self.build))
            {
                take(
                    unit,
                    table,
                    message.sync_id,
                    update,
                    self.rules.sight.clamps_health == Some(true),
                );
            }
        }
    }
}

fn take(unit: &mut Object, table: ValueTable, sync_id: u32, update: &ReplicatedUnit, clamps: bool) {
    let replica = unit.replica.get_or_insert_default();
    let mut fresh = None;
    for (group, run) in update.runs().into_iter().enumerate() {
        match (run, replica.sync_ids[group]) {
            (None, _) => {}
            (_, Some(last)) if last == sync_id || is_behind(sync_id, last) => {
                *fresh.get_or_insert_with(|| update.clone()).runs_mut()[group] = None;
            }
            _ => replica.sync_ids[group] = Some(sync_id),
        }
    }
    let Ok(new) = table.read(fresh.as_ref().unwrap_or(update)) else { return };
    replica.values.merge(&new);
    if let Some(vitals) = &mut unit.vitals {
        vitals.max_health = new.get(value::MAX_HEALTH).unwrap_or(vitals.max_health);
        if let Some(health) = new.get(value::HEALTH).filter(|_| !unit.dead || unit.zombie) {
            vitals.health = if clamps { health.min(vitals.max_health).max(0.0) } else { health };
        }
    }
}
