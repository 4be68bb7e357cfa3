//! The replicated values that a client has of each unit.

use super::{Client, Kind, Object};
use crate::{Replication, UnitKind, UnitValues, ValueTable, movement::is_behind, value};

#[derive(Clone, Debug, Default)]
pub(super) struct Replica {
    values: UnitValues,
    sync_ids: GroupSyncIds,
}

/// The sync id of the latest update of each group of one unit's values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupSyncIds([Option<u32>; 6]);

impl GroupSyncIds {
    /// Whether an update of `group` counts, which it does unless the group's last sync id
    /// `overtakes` it. If so, `sync_id` becomes the last.
    #[inline]
    pub(crate) fn admit(
        &mut self,
        group: usize,
        sync_id: u32,
        overtakes: impl Fn(u32) -> bool,
    ) -> bool {
        let is_fresh = !self.0[group].is_some_and(overtakes);
        if is_fresh {
            self.0[group] = Some(sync_id);
        }
        is_fresh
    }
}

impl Object {
    /// Its replicated values, once some have come on a build that has a table of them.
    #[must_use]
    pub fn values(&self) -> Option<&UnitValues> {
        self.replica.as_ref().map(|replica| &replica.values)
    }
}

impl Kind {
    /// Which table its values are read by.
    #[inline]
    pub(crate) fn value_kind(self) -> Option<UnitKind> {
        Some(match self {
            Self::Champion => UnitKind::Champion,
            Self::Minion | Self::Unit | Self::Monster | Self::Pet => UnitKind::Minion,
            Self::Turret => UnitKind::Turret,
            Self::Prop => UnitKind::Prop,
            Self::Nexus | Self::Inhibitor | Self::SpawnPoint | Self::Shop | Self::MapObject => {
                UnitKind::Building
            }
            Self::Follower | Self::Marker => return None,
        })
    }
}

impl Client {
    /// A unit that is not held is no mistake here, since this message can overtake a creation.
    pub(super) fn replicate(&mut self, message: &Replication) {
        let (sync_id, mut new) = (message.sync_id, UnitValues::new());
        let overtakes = |last| last == sync_id || is_behind(sync_id, last);
        for update in &message.units {
            let id = self.world.first_id(update.unit);
            let Some(unit) = self.world.objects.get_mut(&id) else { continue };
            let table = unit.kind.value_kind().map(|kind| ValueTable::new(kind, self.build));
            let Some(Ok(table)) = table else { continue };
            let replica = unit.replica.get_or_insert_default();
            let is_fresh = |group| replica.sync_ids.admit(group, sync_id, overtakes);
            new.retain(|_| false);
            if table.read_each(update, is_fresh, |name, word| new.agree(name, word)).is_ok() {
                replica.values.merge(&new);
                take_health(unit, &new, self.rules.sight.clamps_health == Some(true));
            }
        }
    }
}

fn take_health(unit: &mut Object, new: &UnitValues, clamps: bool) {
    if let Some(vitals) = &mut unit.vitals {
        vitals.max_health = new.get(value::MAX_HEALTH).unwrap_or(vitals.max_health);
        if let Some(health) = new.get(value::HEALTH).filter(|_| !unit.dead || unit.zombie) {
            vitals.health = if clamps { health.min(vitals.max_health).max(0.0) } else { health };
        }
    }
}
