//! What a message's header should name, where the client takes the id from the body.

use rift_wire::NetId;

use super::{Client, Rule};
use crate::{
    CharacterPreload, FogSet, FogToggled, MapPropChanged, Message, ParticleEnterTeamSight,
    ParticleLeaveTeamSight, RegionAdded, RegionMoved, RegionRemoved, SpawnBot, SpawnMarker,
    SpawnTurret,
};

impl Client {
    pub(super) fn check_header(&mut self, message: &Message) {
        // Zero passes everywhere, since real servers send it for most of these.
        let (subject, named) = match message {
            Message::CreateChampion(message) => (message.subject, message.champion),
            Message::MapProp(message) => (message.subject, message.prop),
            Message::CreateNeutral(message) => (message.subject.unwrap_or_default(), message.unit),
            Message::CreateTurret(message) => (message.subject.unwrap_or_default(), message.turret),
            Message::TeamChanged(message) => (message.subject.unwrap_or_default(), message.unit),
            Message::GoldGained(message) => (message.subject.unwrap_or_default(), message.source),
            Message::SpawnFromBarracks(message)
                if self.rules.minions.header_names_minion == Some(true) =>
            {
                (message.subject.unwrap_or_default(), message.unit)
            }
            Message::SpawnBot(SpawnBot { subject, .. })
            | Message::SpawnTurret(SpawnTurret { subject, .. })
            | Message::SpawnMarker(SpawnMarker { subject, .. })
            | Message::CharacterPreload(CharacterPreload { subject, .. })
            | Message::MapPropChanged(MapPropChanged { subject, .. })
            | Message::ParticleEnterTeamSight(ParticleEnterTeamSight { subject, .. })
            | Message::ParticleLeaveTeamSight(ParticleLeaveTeamSight { subject, .. })
            | Message::RegionAdded(RegionAdded { subject, .. })
            | Message::RegionMoved(RegionMoved { subject, .. })
            | Message::RegionRemoved(RegionRemoved { subject, .. })
            | Message::FogSet(FogSet { subject, .. })
            | Message::FogToggled(FogToggled { subject, .. }) => (*subject, NetId::NONE),
            _ => return,
        };
        if subject != NetId::NONE && subject != named {
            let is_ignored = matches!(message, Message::CreateChampion(_) | Message::MapProp(_));
            let detail = format!("its header names {subject} where {named} belongs");
            self.report(
                Rule::WrongHeader,
                subject,
                detail,
                is_ignored.then_some("goes by the body"),
            );
        }
    }
}
