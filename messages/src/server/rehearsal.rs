//! Trying a call on a model client before any real one hears of it.

use rift_wire::ClientId;
use rustc_hash::FxHashMap;

use super::{Seat, Server, ServerError, Unit, secrecy::censored, unit::Tracked};
use crate::{
    HeldItem, Message,
    client::{Client, Level},
};

impl Server {
    /// Shows `unit` to a client that holds nothing else, and then tells it `news` of the unit.
    /// Returns the items that the unit has after that.
    pub(super) fn rehearse(
        &self,
        unit: &Unit,
        news: Option<&Message>,
    ) -> Result<Vec<HeldItem>, ServerError> {
        let (id, viewer) = (unit.id, ClientId::NONE);
        let mut tracked = Tracked::new(unit.clone(), 0);
        if let Some(Message::SpawnUnit(creation)) = &mut tracked.unit.creation {
            creation.only_visible_to = rift_wire::NetId::NONE;
        }
        let mut sent = Vec::new();
        Seat::new(unit.side).catch_up(
            viewer,
            &tracked,
            &FxHashMap::default(),
            &self.rules,
            &mut sent,
        );
        let news = news.map(|news| censored(news, &self.used_ids, |named| named == id));

        let mut client = Client::new(self.build(), viewer);
        for message in sent.into_iter().map(|delivery| delivery.message).chain(news) {
            let mut findings = client.receive(&message, 0).into_iter();
            if let Some(finding) = findings.find(|finding| finding.rule.level() != Level::Advice) {
                return Err(ServerError::Finding(Box::new(finding)));
            }
        }
        let Some(object) = client.object(id) else { return Ok(Vec::new()) };
        let is_lane_minion = matches!(unit.creation, Some(Message::SpawnFromBarracks(_)));
        if is_lane_minion
            && !self.units.contains_key(&id)
            && object.side.is_some_and(|side| side != unit.side)
        {
            return Err(ServerError::WrongSpawnPoint(id));
        }
        Ok(object.items.clone())
    }
}
