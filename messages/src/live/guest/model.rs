//! Keeping the model of the client in step with the join.

use rift_wire::{Channel, ClientId, Family, NetId, Packet};

use super::{Guest, GuestEvent};
use crate::{
    Message,
    behaviour::Behaviour,
    client::{Client, Files, Finding, Rule},
};

impl Guest {
    pub(super) fn renew_model(&mut self, id: ClientId) {
        let files = Files { origin: self.progress.origin, ..self.settings.files.clone() };
        self.client = Client::with_files(self.build, id, files);
    }

    /// Reports what is wrong with `message`, and says whether the client takes it in at all.
    pub(super) fn show_model(&mut self, channel: Channel, message: &Message) -> bool {
        if self.is_too_early(channel, message) {
            let effect = Some("drops the message");
            self.find(Rule::TooEarly, message.name(), "it comes before CharacterSelected", effect);
            return false;
        }
        let findings = self.client.receive(message, self.packets);
        self.events.extend(findings.into_iter().map(GuestEvent::Finding));
        true
    }

    fn is_too_early(&self, channel: Channel, message: &Message) -> bool {
        let is_exempt = matches!(
            message,
            Message::VersionSync(_)
                | Message::QueryStatusAnswer(_)
                | Message::MatchIdentity(_)
                | Message::SeatLoadProgress(_)
                | Message::GameEnded(_)
        );
        !self.progress.has_selected()
            && !is_exempt
            && channel.family(self.build) == Family::Game
            && Behaviour::of(self.build).joining.waits_for_selection == Some(true)
    }

    pub(super) fn find(
        &mut self,
        rule: Rule,
        message: &'static str,
        detail: impl Into<String>,
        effect: Option<&'static str>,
    ) {
        let (packet, object, detail) = (self.packets, NetId::NONE, detail.into());
        let finding = Finding { rule, packet, message, object, detail, effect };
        self.events.push_back(GuestEvent::Finding(finding));
    }
}
