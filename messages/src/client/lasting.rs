//! The state that the model keeps as the messages that set it.

use rift_wire::NetId;

use super::Client;
use crate::{
    Message,
    audience::Hearers,
    lasting::{follow_in_view, is_in_view},
    trace::Trace,
};

impl Client {
    /// What it has been told of a unit that still holds: effects, cooldowns, spell ranks and so on.
    /// Each is the message that would say so now. Shields, the model's layers and the gaze are in
    /// the object's [`view`](super::Object::view).
    #[must_use]
    pub fn lasting(&self, unit: NetId) -> Vec<Message> {
        self.world.get(unit).map(|unit| unit.record.messages(self.now)).unwrap_or_default()
    }

    /// Likewise for the match as a whole: camps, the score, locked controls and so on.
    #[must_use]
    pub fn announced(&self) -> Vec<Message> {
        self.board.messages(self.now)
    }

    /// Keeps what lasts of `message`, and follows the objects that only this part of the model has.
    pub(super) fn keep(&mut self, message: &Message) {
        match message.trace(&self.rules) {
            Trace::Passes | Trace::Modelled => {
                self.follow_motion(message);
                self.follow_ephemera(message);
                if let Message::Replication(it) = message {
                    self.replicate(it);
                }
                for (unit, part) in message.parts() {
                    self.keep_for(unit, part.trace(&self.rules), &part);
                }
            }
            trace => match (message.audience(), message) {
                (Some((unit, _)), _) => self.keep_for(unit, trace, message),
                (_, Message::SpellNumbers(it)) => self.keep_for(it.entries[0].unit, trace, message),
                _ => {
                    if let Message::CampMarker(it) = message {
                        self.mark_camp(it.camp.into(), it.at.ground());
                    }
                    self.board.apply(trace, message, Hearers::Holders, self.now);
                }
            },
        }
    }

    fn keep_for(&mut self, id: NetId, trace: Trace, message: &Message) {
        let Some(unit) = self.world.find(id) else { return };
        if is_in_view(message) {
            follow_in_view(unit.view.get_or_insert_default(), message, &self.rules);
        } else {
            unit.record.apply(trace, message, Hearers::Holders, self.now);
        }
    }
}
