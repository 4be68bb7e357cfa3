//! Sorting what a seated client sends.

use rift_wire::{Channel, ClientId, Family, Frames, LongText, NetId, Packet, Route, Sender};

use super::{
    Departure, Host, HostEvent, Misstep, Phase, Presence, claims,
    seat::{Once, Seat},
};
use crate::{CameraAck, Chat, ChatAudience, Message, QueryStatusAnswer, live::identity};

/// `Err(OutOfTurn)` unless `is_due`.
pub(super) fn in_turn(is_due: bool) -> Result<(), Misstep> {
    if is_due { Ok(()) } else { Err(Misstep::OutOfTurn) }
}

impl Host {
    pub(super) fn hear(&mut self, client: ClientId, channel: Channel, payload: &[u8]) {
        if let Err(misstep) = self.try_to_hear(client, channel, payload)
            && self.seat_mut(client).is_first(Once::Report(misstep))
        {
            self.events.push_back(HostEvent::Dropped(client, misstep));
        }
    }

    fn try_to_hear(
        &mut self,
        client: ClientId,
        channel: Channel,
        payload: &[u8],
    ) -> Result<(), Misstep> {
        if payload.len() > self.settings.longest_payload {
            return Err(Misstep::TooLong);
        }
        let (champion, presence) = (self.champion(client), self.presence(client));
        let message = self.decode(channel, payload, champion.unwrap_or_default());
        // There are as many receipts as the game sends updates, and none is answered.
        if let Some(receipt @ (Message::TransientAck(_) | Message::WaypointAck(_))) = &message {
            if presence >= Presence::Spawned {
                self.server.acknowledge(client, receipt);
            }
            return Ok(());
        }
        let (rate, now) = (self.settings.payloads, self.now);
        if !self.seat_mut(client).payloads.spend(rate, now) {
            return Err(Misstep::TooMany);
        }
        match message {
            Some(Message::ClientVersion(it)) => self.check_version(client, it.text.as_bytes()),
            // Another build's `ClientVersion` reads as something else here, or as nothing.
            _ if presence == Presence::Registered
                && channel == Channel::Requests
                && identity::text_in(payload).is_some() =>
            {
                self.refuse_build(client, identity::text_in(payload).and_then(identity::named));
                Ok(())
            }
            Some(message) => self.act_on(client, champion.unwrap_or_default(), message),
            None => Err(Misstep::Unreadable),
        }
    }

    /// The one message in `payload`, as if its header named `champion`.
    fn decode(&self, channel: Channel, payload: &[u8], champion: NetId) -> Option<Message> {
        let mut frames = Frames::new(payload, self.build, Route::new(Sender::Client, channel));
        let mut frame = frames.next()?.ok().filter(|_| frames.next().is_none())?;
        let named = frame.header.subject;
        if frame.header.family == Family::Game {
            frame.header.subject = champion;
        }
        let mut message = Message::decode_frame(&frame).ok()?;
        match &mut message {
            Message::MissileReport(report) => report.missile = named,
            Message::Unknown(_) if frame.header.family != Family::Game => return None,
            _ => {}
        }
        Some(message)
    }

    fn act_on(
        &mut self,
        client: ClientId,
        champion: NetId,
        mut message: Message,
    ) -> Result<(), Misstep> {
        let (presence, plays) = (self.presence(client), self.seat(client).plays());
        let needed = match &message {
            Message::Register(_) => return Err(Misstep::OutOfTurn),
            Message::QueryStatus(_) => {
                self.say(client, &QueryStatusAnswer { ready: true, ..<_>::default() });
                return Ok(());
            }
            Message::ReconnectedInMatch(it) => {
                if !it.loading {
                    self.take_back(client);
                }
                return Ok(());
            }
            Message::Exit(_) => {
                self.send_away(client, Departure::Quit);
                return Ok(());
            }
            Message::JoinSide(_) => return self.show_roster(client),
            Message::LoadingProgress(it) => return self.share_progress(client, it),
            Message::CharacterSelected(_) => return self.note_loaded(client),
            Message::ClientReady(_) => return self.note_ready(client),
            Message::ClockReply(it) => return self.converge(client, it),
            Message::Pause(_) => return self.grant_pause(client),
            Message::Resume(_) => return self.grant_resume(client),
            Message::ClientFinished(_) => return self.note_finished(client),
            Message::Chat(it) => return self.relay_chat(client, champion, it),

            Message::StreamRequest(_) if plays => return Err(Misstep::NotAllowed),
            Message::StreamRequest(_) => Presence::Registered,
            Message::GameOptions(_) => Presence::Loading,
            Message::Camera(it) if presence >= Presence::Spawned => {
                self.say(client, &CameraAck { sync_id: it.sync_id, ..CameraAck::default() });
                Presence::Spawned
            }
            Message::CameraLock(_) | Message::StatsRequest(_) => Presence::Spawned,
            _ if !plays => return Err(Misstep::NotAllowed),
            _ => Presence::Playing,
        };
        in_turn(presence >= needed && self.phase < Phase::Ended)?;
        claims::correct(&mut message, client, champion);
        self.events.push_back(HostEvent::Request { client, champion, message });
        Ok(())
    }

    /// Spectators hear what is said to everyone, and only spectators hear them.
    fn relay_chat(&mut self, client: ClientId, unit: NetId, line: &Chat) -> Result<(), Misstep> {
        in_turn(self.presence(client) >= Presence::Loading)?;
        let said = line.text.as_bytes();
        if said.len() > self.conduct.longest_chat {
            return Err(Misstep::TooLong);
        }
        let (rate, now) = (self.settings.chat, self.now);
        if !self.seat_mut(client).chat.spend(rate, now) {
            return Err(Misstep::TooMany);
        }
        // A copy, so that nothing that came with the text travels on.
        let text = LongText::from_bytes(said).map_err(|_| Misstep::Unreadable)?;
        let is_for_team = line.audience == ChatAudience::Team;
        let audience = if is_for_team { ChatAudience::Team } else { ChatAudience::Everyone };
        let line = Chat { speaker: client, unit, audience, text, ..Chat::default() };
        if self.settings.relays_chat {
            self.follow_sides();
            let side = self.seat(client).side;
            let hears = |seat: &Seat| seat.side == side || side.is_some() && !is_for_team;
            self.say_to_all(Presence::Registered, hears, &line);
        }
        self.events.push_back(HostEvent::Chat { client, audience, text: line.text });
        Ok(())
    }
}
