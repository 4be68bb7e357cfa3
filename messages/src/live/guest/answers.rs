//! The messages that a client must answer.

use std::time::Duration;

use rift_wire::{Channel, NetId};

use super::{Guest, Step};
use crate::{ClockReply, Message, Relocation, TransientAck, WaypointAck, map};

impl Guest {
    pub(super) fn answer(&mut self, message: &Message) {
        match message {
            Message::ClockSync(it) => self.set_clock(it.elapsed),
            Message::ClockConvergence(it) if it.round_trip.is_finite() => {
                self.progress.allowance = 0.8 * self.progress.allowance + 0.1 * it.round_trip;
            }
            Message::Replication(it) if it.units.iter().all(|it| self.holds(it.unit)) => {
                self.say(&TransientAck { sync_id: it.sync_id, ..TransientAck::default() });
            }
            Message::WaypointGroup(it) => {
                let tokens = it.movements.iter().map(|it| (it.unit, it.teleport_token));
                self.confirm_group(it.sync_id, tokens);
            }
            Message::WaypointGroupAtSpeed(it) => {
                let tokens = it.movements.iter().map(|it| (it.unit, it.teleport_token));
                self.confirm_group(it.sync_id, tokens);
            }
            Message::Path(it) => self.confirm_path(it.sync_id),
            Message::PathWithSpeed(it) => self.confirm_path(it.sync_id),
            _ => {}
        }
    }

    fn holds(&self, unit: NetId) -> bool {
        // The model learns of the map's objects only as messages name them.
        let may_be_maps = self.settings.files.objects.is_none() && map::is_object_id(unit);
        may_be_maps || self.client.object(unit).is_some()
    }

    fn set_clock(&mut self, server_said: f32) {
        let client_said = server_said + self.progress.allowance;
        self.progress.clock = Some(Duration::try_from_secs_f32(client_said).unwrap_or_default());
        self.tick_off(Step::Clock);
        let client_id = self.client.id();
        self.say(&ClockReply { client_id, server_said, client_said, ..ClockReply::default() });
    }

    fn confirm_group(&mut self, sync_id: u32, tokens: impl Iterator<Item = (NetId, Option<u8>)>) {
        let relocation = |(unit, token): (_, Option<u8>)| {
            Some(Relocation { unit, token: token?, ..Relocation::default() })
        };
        let listed: Vec<_> = tokens.filter_map(relocation).take(u8::MAX.into()).collect();
        let relocations = (!listed.is_empty()).then_some(listed);
        self.say(&WaypointAck { sync_id, relocations, ..WaypointAck::default() });
    }

    fn confirm_path(&mut self, sync_id: u32) {
        self.say_on(Some(Channel::Transient), &WaypointAck { sync_id, ..WaypointAck::default() });
    }
}
