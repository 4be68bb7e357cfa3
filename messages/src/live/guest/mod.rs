//! The client's end.

mod answers;
mod event;
mod joining;
mod model;
mod orders;

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

pub use event::{GuestEvent, GuestOutput, Parting, Step, Unanswered};
use joining::Progress;
use rift_enet::Cipher;
use rift_wire::{
    Build, Channel, ClientId, EncodeError, Frames, LongText, Packet, Route, Sender, Target,
};

use super::{
    Comeback,
    conduct::Conduct,
    outbox::{Outbox, Written},
};
use crate::{
    Chat, ChatAudience, Exit, Message, PlayerId,
    client::{Client, Files, Finding},
};

/// How a [`Guest`] behaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GuestSettings {
    /// How long it pretends to load. One second by default.
    pub load_time: Duration,
    /// What its files hold. Without an origin, it takes that of the map which the server names.
    pub files: Files,
    /// Whether each payload is also given as a [`GuestEvent::Payload`]. Off by default.
    pub records: bool,
}

impl Default for GuestSettings {
    fn default() -> Self {
        Self { load_time: Duration::from_secs(1), files: Files::default(), records: false }
    }
}

/// Why a [`Guest`] did not send a message.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum GuestError {
    #[error("the guest is not connected")]
    NotConnected,
    #[error("the guest has no champion")]
    NoChampion,
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

/// A client without a screen: it joins a server as its build's client would, and judges what it is
/// told.
///
/// The transport calls [`connected`](Self::connected), [`receive`](Self::receive) and
/// [`disconnected`](Self::disconnected), and carries out [`poll_output`](Self::poll_output);
/// [`GuestLink`](super::GuestLink) does all that. Times count from any origin. See the
/// [module](super) for an example.
#[derive(Debug)]
pub struct Guest {
    build: Build,
    conduct: Conduct,
    cipher: Cipher,
    player: PlayerId,
    settings: GuestSettings,

    now: Duration,
    is_connected: bool,
    /// When each unanswered step was taken.
    asked: BTreeMap<Step, Duration>,
    progress: Progress,
    client: Client,
    packets: u64,

    /// An entry without a payload closes the connection.
    outbox: Outbox<Option<Written>>,
    events: VecDeque<GuestEvent>,
}

impl Guest {
    /// A client of `build` that is launched with this key and player id.
    #[must_use]
    pub fn new(build: Build, cipher: Cipher, player: PlayerId) -> Self {
        Self {
            build,
            conduct: Conduct::of(build),
            cipher,
            player,
            settings: GuestSettings::default(),
            now: Duration::ZERO,
            is_connected: false,
            asked: BTreeMap::new(),
            progress: Progress::default(),
            client: Client::new(build, ClientId::NONE),
            packets: 0,
            outbox: Outbox::new(Sender::Client),
            events: VecDeque::new(),
        }
    }

    /// How it behaves. Set this before it connects.
    pub fn settings_mut(&mut self) -> &mut GuestSettings {
        &mut self.settings
    }

    /// Its build.
    #[must_use]
    pub fn build(&self) -> Build {
        self.build
    }

    /// What it holds and sees, with its client id and its champion.
    #[must_use]
    pub fn client(&self) -> &Client {
        &self.client
    }

    /// What its own messages are encoded for: its build, and its map's origin once that is known.
    pub fn target(&self) -> Target {
        let target = Target::new(self.build);
        self.progress.origin.map_or(target, |origin| target.with_origin(origin))
    }

    /// Whether it is connected and in play.
    #[must_use]
    pub fn is_playing(&self) -> bool {
        self.is_connected && self.progress.is_playing()
    }

    /// Whether the server has paused the match.
    #[must_use]
    pub fn is_paused(&self) -> bool {
        self.progress.is_paused
    }

    /// The match's time by its own clock, once the server has set that.
    #[must_use]
    pub fn clock(&self) -> Option<Duration> {
        self.progress.clock
    }

    /// The earliest step that the server has yet to answer.
    #[must_use]
    pub fn unanswered(&self) -> Option<Unanswered> {
        self.all_unanswered().next()
    }

    /// Every such step, in the order of the join. A client plays on without some answers.
    pub fn all_unanswered(&self) -> impl Iterator<Item = Unanswered> {
        let since = |asked| self.now.saturating_sub(asked);
        self.asked.iter().map(move |(&step, &asked)| Unanswered { step, waited: since(asked) })
    }

    /// The findings that stand if nothing more comes. None of them has been an event.
    #[must_use]
    pub fn finish(&self) -> Vec<Finding> {
        self.client.finish()
    }

    /// Notes that the transport has given up any earlier connection, and is opening one.
    pub fn connecting(&mut self, now: Duration) {
        self.pass_time(now);
        self.hang_up();
        self.outbox.clear();
        self.ask(Step::Connect);
    }

    /// Registers on a new connection. If it lost the last one in play, it keeps its world and says
    /// so, where its build [can](Comeback). Otherwise it joins from the start.
    pub fn connected(&mut self, now: Duration) {
        self.connecting(now);
        self.asked.clear();
        if !self.progress.has_started() || self.conduct.comeback == Comeback::Restart {
            self.restart();
        }
        self.is_connected = true;
        self.register();
    }

    /// Forgets the match and its connection without a word, as a client that crashed.
    pub fn restart(&mut self) {
        self.hang_up();
        self.progress = Progress::default();
        self.renew_model(ClientId::NONE);
    }

    /// Takes a deciphered payload, which may be a batch.
    pub fn receive(&mut self, now: Duration, channel: Channel, payload: &[u8]) {
        self.pass_time(now);
        if !self.is_connected {
            return;
        }
        self.packets += 1;
        let route = Route::new(Sender::Server, channel);
        if self.settings.records {
            self.events.push_back(GuestEvent::Payload { time: now, route, bytes: payload.into() });
        }
        for frame in Frames::new(payload, self.build, route) {
            match frame.and_then(|frame| Message::decode_frame(&frame)) {
                Ok(message) => self.hear(channel, message),
                Err(error) => {
                    let packet = self.packets;
                    self.events.push_back(GuestEvent::Unreadable { packet, channel, error });
                }
            }
        }
    }

    /// Notes that the connection is gone, or could not be made.
    pub fn disconnected(&mut self, now: Duration) {
        self.pass_time(now);
        let step = self.unanswered().map(|it| it.step);
        if self.is_connected || step.is_some() {
            self.hang_up();
            self.outbox.clear();
            self.events.push_back(GuestEvent::Left(Parting::Disconnected(step)));
        }
    }

    /// Does what has come due. Call it at least ten times a second.
    pub fn advance(&mut self, now: Duration) {
        self.pass_time(now);
        self.go_on();
    }

    /// Sends a message of the player's, such as a [`MoveOrder`](crate::MoveOrder), just as it is.
    ///
    /// # Errors
    /// If it is not connected, or the [`target`](Self::target) cannot carry the message.
    pub fn send(&mut self, message: &impl Packet) -> Result<(), GuestError> {
        self.send_for(message, self.target())
    }

    /// Says a line in chat. The oldest build knows no audience, and says it to everyone.
    ///
    /// # Errors
    /// If it is not connected.
    pub fn chat(&mut self, audience: ChatAudience, text: LongText) -> Result<(), GuestError> {
        let line = Chat { speaker: self.client.id(), audience, text, ..Chat::default() };
        self.send_for(&line, self.target().lossy())
    }

    /// Says [`Exit`] and closes the connection.
    pub fn leave(&mut self) {
        self.say(&Exit::default());
        self.part(Parting::Quit);
    }

    /// The next thing that its user should know.
    pub fn poll_event(&mut self) -> Option<GuestEvent> {
        self.events.pop_front()
    }

    /// The next thing that the transport should do.
    pub fn poll_output(&mut self) -> Option<GuestOutput<'_>> {
        let written = self.outbox.pop()?;
        Some(written.map_or(GuestOutput::Close, |it| GuestOutput::Send(self.outbox.read(&it))))
    }

    pub(super) fn cipher(&self) -> &Cipher {
        &self.cipher
    }

    fn hear(&mut self, channel: Channel, message: Message) {
        if self.is_connected && self.show_model(channel, &message) {
            let ahead_of_its_effects = self.events.len();
            self.answer(&message);
            self.follow(&message);
            self.events.insert(ahead_of_its_effects, GuestEvent::Heard(message));
            self.go_on();
        }
    }

    fn pass_time(&mut self, now: Duration) {
        let passed = now.saturating_sub(self.now);
        self.now += passed;
        if !self.progress.is_paused {
            self.client.advance(passed.as_secs_f64());
            self.progress.clock = self.progress.clock.map(|clock| clock.saturating_add(passed));
        }
    }

    fn ask(&mut self, step: Step) {
        self.asked.entry(step).or_insert(self.now);
    }

    /// Says whether `step` was waiting for an answer.
    fn tick_off(&mut self, step: Step) -> bool {
        self.asked.remove(&step).is_some()
    }

    fn hang_up(&mut self) {
        self.is_connected = false;
        self.asked.clear();
    }

    /// Ends the program, so that the next connection starts anew.
    fn part(&mut self, why: Parting) {
        if self.is_connected || !self.asked.is_empty() {
            self.hang_up();
            self.progress.quit();
            self.outbox.push(None);
            self.events.push_back(GuestEvent::Left(why));
        }
    }

    fn send_for(&mut self, message: &impl Packet, target: Target) -> Result<(), GuestError> {
        if !self.is_connected {
            return Err(GuestError::NotConnected);
        }
        if let Some(written) = self.outbox.write(message, target)? {
            self.post(written);
        }
        Ok(())
    }

    /// Sends as much of `message` as the build has.
    fn say(&mut self, message: &impl Packet) {
        self.say_on(None, message);
    }

    fn say_on(&mut self, channel: Option<Channel>, message: &impl Packet) {
        if self.is_connected
            && let Some(mut written) = self.outbox.write_own(message, self.build)
        {
            written.channel = channel.unwrap_or(written.channel);
            self.post(written);
        }
    }

    fn post(&mut self, mut written: Written) {
        if self.conduct.pads {
            self.outbox.pad(&mut written, Cipher::BLOCK);
        }
        if self.settings.records {
            let route = Route::new(Sender::Client, written.channel);
            let bytes = self.outbox.read(&written).payload.into();
            self.events.push_back(GuestEvent::Payload { time: self.now, route, bytes });
        }
        self.outbox.push(Some(written));
    }
}
