//! Trying a call on a model client before any real one hears of it.

use rift_wire::{ClientId, NetId, Packet};

use super::{
    Server, ServerError, Unit,
    field::{Field, USUAL_BYTES},
    seat::{Presence, Seat},
    secrecy::Censor,
    tracked::Tracked,
};
use crate::{
    HeldItem, Message,
    client::{Client, Level},
    lasting::Record,
};

impl Server {
    /// `message` as the build has it; `None` if a lossy target drops all of it.
    pub(super) fn fit(&mut self, message: &Message) -> Result<Option<Message>, ServerError> {
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        for loss in message.encode_with(self.field.target, &mut bytes)? {
            if !self.dropped.contains(&loss) && self.dropped.len() < super::MAX_DROPPED {
                self.dropped.push(loss);
            }
        }
        Ok((!bytes.is_empty()).then(|| Message::decode(&bytes, self.build())).transpose()?)
    }

    /// As [`fit`](Self::fit), but it is an error if the build lacks the message, even for a lossy
    /// target.
    pub(super) fn fit_whole(&mut self, message: &Message) -> Result<Message, ServerError> {
        if message.header(self.build()).is_err() {
            message.encode(self.build())?;
        }
        self.fit(message)?.ok_or(ServerError::NotCreation(message.name()))
    }

    /// Drops from the state of `unit` what the build cannot carry, and checks that a client would
    /// accept the rest.
    pub(super) fn fit_state(&mut self, unit: &mut Unit) -> Result<(), ServerError> {
        if unit.walks() && unit.state.view.movement.is_none() {
            return Err(ServerError::NoMovement(unit.id));
        }
        let mut sight = unit.state.enter_sight(unit.id);
        let states_items = self.field.rules.sight.states_items == Some(true);
        if !states_items {
            sight.items.clear();
        }
        if let Message::EnterSight(fitted) = self.fit_whole(&sight.into())? {
            unit.state.view = fitted.view.unwrap_or_default();
            if states_items {
                unit.state.items = fitted.items;
            }
        }
        self.rehearse(Some(unit), None).map(drop)
    }

    /// Shows `unit` to a client that holds nothing else, and then tells it `news`. Returns the
    /// items that the unit has after that.
    pub(super) fn rehearse(
        &self,
        unit: Option<&Unit>,
        news: Option<&Message>,
    ) -> Result<Vec<HeldItem>, ServerError> {
        let field = Field::new(self.field.target, &self.field.rules);
        let mut seat = Seat::new(ClientId::NONE, unit.map(|unit| unit.side), Record::default());
        let mut sent = Vec::with_capacity(3);
        seat.presence = Presence::Playing;
        // A follower or a bound particle cannot be shown without its unit. Its only possible
        // mistake is that unit, which `check_anchor` has checked.
        if let Some(unit) = unit.filter(|unit| unit.anchor == NetId::NONE) {
            let mut tracked = Tracked::new(unit.clone(), 0, 0.0);
            if let Some(Message::SpawnUnit(creation)) = &mut tracked.unit.creation {
                creation.only_visible_to = NetId::NONE;
            }
            seat.catch_up(&tracked, &field, &mut sent);
        } else if unit.is_some() {
            return Ok(Vec::new());
        }
        let censor = Censor { seat: &seat, field: &self.field };
        let news = news.map(|news| censor.message(news.clone()));

        let mut client = Client::new(self.build(), ClientId::NONE);
        for message in sent.iter().map(|delivery| &delivery.message).chain(&news) {
            let mut findings = client.receive(message, 0).into_iter();
            if let Some(finding) = findings.find(|finding| finding.rule.level() != Level::Advice) {
                return Err(ServerError::Finding(Box::new(finding)));
            }
        }
        let Some((unit, object)) = unit.and_then(|unit| Some((unit, client.object(unit.id)?)))
        else {
            return Ok(Vec::new());
        };
        if matches!(unit.creation, Some(Message::SpawnFromBarracks(_)))
            && !self.field.units.contains_key(&unit.id)
            && object.side.is_some_and(|side| side != unit.side)
        {
            return Err(ServerError::WrongSpawnPoint(unit.id));
        }
        Ok(object.items.clone())
    }
}
