//! The steps that a client takes, into play and out of it.

use std::time::Duration;

use rift_wire::{ClientId, NetId, Origin};

use super::{Guest, GuestEvent, Parting, Step};
use crate::{
    Camera, CameraLock, CharacterSelected, ClientFinished, ClientReady, ClientVersion, Exit,
    GameOptions, JoinSide, KickAction, LoadingProgress, Message, PlayerId, QueryStatus,
    ReconnectStage, ReconnectedInMatch, Register, Side, StatsRequest, Tip, Verdict, VersionSync,
    client::Rule,
    live::identity::{self, LAST_CLIENT},
    map,
};

const REPORT_EVERY: Duration = Duration::from_millis(500);
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// The number of the one view that it reports.
const VIEW: u8 = 1;

/// What a running client knows of its match. It outlasts a connection.
#[derive(Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "a server may do these in any order")]
pub(super) struct Progress {
    stage: Stage,
    /// When the message that this stage repeats is next due.
    repeat_at: Duration,
    reports: u16,
    /// Whether the seats list it, so that it expects a champion.
    plays: bool,
    has_spawned: bool,
    may_start: bool,
    /// Whether it has connected again by itself.
    pub has_returned: bool,
    pub is_paused: bool,
    pub clock: Option<Duration>,
    /// Its estimate of the delay from the server, in seconds.
    pub allowance: f32,
    pub origin: Option<Origin>,
    tip: Tip,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Registering,
    Querying,
    Checking,
    Loading {
        since: Duration,
    },
    Selected,
    Ready,
    /// It was in play, and waits for its world to be restated.
    Returning,
    Playing,
}

impl Progress {
    pub fn is_playing(&self) -> bool {
        self.stage == Stage::Playing
    }

    pub fn has_started(&self) -> bool {
        self.stage >= Stage::Returning
    }

    pub fn has_selected(&self) -> bool {
        self.stage >= Stage::Selected
    }

    pub fn quit(&mut self) {
        self.stage = Stage::Registering;
    }
}

impl Guest {
    pub(super) fn register(&mut self) {
        let (player, version) = (self.player, identity::number(self.build));
        let proof = identity::proof(&self.cipher, player);
        self.say(&Register { player, version, proof, ..Register::default() });
        self.ask(Step::Register);
        if self.progress.has_started() {
            (self.progress.stage, self.progress.has_returned) = (Stage::Returning, true);
            self.ask(Step::Return);
        }
        if self.conduct.greets_early {
            self.greet();
        }
    }

    fn greet(&mut self) {
        let loading = !self.progress.has_started();
        if !loading || self.conduct.always_greets {
            self.say(&ReconnectedInMatch { loading, ..ReconnectedInMatch::default() });
        }
    }

    /// Notes what `message` means for the join.
    pub(super) fn follow(&mut self, message: &Message) {
        match message {
            Message::Registered(it) if it.player == self.player => self.take_id(it.client_id),
            Message::QueryStatusAnswer(it) if it.ready && self.tick_off(Step::Status) => {
                let (client_id, text) = (self.client.id(), identity::text(self.build));
                self.say(&ClientVersion { client_id, text, ..ClientVersion::default() });
                self.enter(Stage::Checking, Step::Version);
            }
            Message::VersionSync(it) if self.tick_off(Step::Version) => self.take_terms(it),
            Message::Roster(_) => _ = self.tick_off(Step::Roster),
            Message::SpawnStart(_) if self.progress.has_returned => self.start_over(),
            Message::SpawnEnd(_) => {
                self.progress.has_spawned = true;
                // An early client takes a whole spawn run for the restatement of its world.
                self.finish_return();
            }
            Message::StartGame(_) => self.progress.may_start = true,
            Message::SoftReconnect(it) if it.stage != ReconnectStage::Mark => self.finish_return(),
            Message::ResyncEnded(_) => self.finish_return(),
            Message::CameraAck(it) if it.sync_id == VIEW => _ = self.tick_off(Step::Camera),
            Message::Paused(it) if it.time_left > 0 => self.progress.is_paused = true,
            Message::Resumed(it) if !it.after_countdown => self.progress.is_paused = false,
            Message::GameEnded(it) => {
                if self.progress.has_started() {
                    self.say(&ClientFinished::default());
                }
                self.part(Parting::Ended(it.winner));
            }
            Message::Shutdown(_) => self.obey(),
            Message::BotKick(it) if it.action == KickAction::Leave => self.obey(),
            _ => {}
        }
    }

    /// Takes the next step, or repeats one, if that is due.
    pub(super) fn go_on(&mut self) {
        if !self.is_connected {
            return;
        }
        if let Stage::Loading { since } = self.progress.stage
            && self.now.saturating_sub(since) >= self.settings.load_time
        {
            self.say(&CharacterSelected::default());
            self.enter(Stage::Selected, Step::Spawn);
        }
        if self.progress.stage == Stage::Selected && self.progress.has_spawned {
            self.get_ready();
        }
        if self.progress.stage == Stage::Ready && self.progress.may_start {
            self.tick_off(Step::Start);
            self.start_playing();
        }
        if self.now >= self.progress.repeat_at {
            self.repeat();
        }
    }

    fn repeat(&mut self) {
        let wait = match self.progress.stage {
            Stage::Querying => {
                self.say(&QueryStatus::default());
                self.conduct.query_every
            }
            Stage::Loading { .. } | Stage::Selected | Stage::Ready => {
                self.report_progress();
                REPORT_EVERY
            }
            Stage::Playing if self.asked.contains_key(&Step::Camera) => {
                let client = self.client.id();
                self.say(&Camera { client, sync_id: VIEW, ..Camera::default() });
                // The allowance settles at half a round trip.
                let two_trips = Duration::try_from_secs_f32(4.0 * self.progress.allowance);
                two_trips.unwrap_or_default().saturating_add(FRAME)
            }
            _ => return,
        };
        self.progress.repeat_at = self.now.saturating_add(wait);
    }

    fn report_progress(&mut self) {
        let whole = self.settings.load_time;
        let left = match self.progress.stage {
            Stage::Loading { since } => whole.saturating_sub(self.now.saturating_sub(since)),
            _ => Duration::ZERO,
        };
        let loaded = left.is_zero();
        self.progress.reports = self.progress.reports.wrapping_add(1);
        self.say(&LoadingProgress {
            client_id: self.client.id(),
            player: PlayerId::NONE,
            percent: if loaded { 100.0 } else { 100.0 * (1.0 - left.div_duration_f32(whole)) },
            seconds_left: left.as_secs_f32(),
            steps: self.progress.reports,
            loaded,
            ..LoadingProgress::default()
        });
    }

    fn enter(&mut self, stage: Stage, step: Step) {
        (self.progress.stage, self.progress.repeat_at) = (stage, self.now);
        self.ask(step);
    }

    fn take_id(&mut self, id: ClientId) {
        if !self.tick_off(Step::Register) {
            return;
        } else if id.0 > LAST_CLIENT {
            return self.part(Parting::BadId(id));
        }
        self.events.push_back(GuestEvent::Registered(id));
        if !self.conduct.greets_early {
            self.greet();
        }
        if !self.progress.has_started() {
            self.renew_model(id);
            self.enter(Stage::Querying, Step::Status);
        } else if id != self.client.id() {
            let detail = format!("it gives the id {id} to what was client {}", self.client.id());
            self.find(Rule::BadValue, "Registered", detail, None);
        }
    }

    fn take_terms(&mut self, terms: &VersionSync) {
        if !self.is_accepted(terms.verdict) {
            return self.part(Parting::WrongBuild(Box::new(terms.server_build)));
        }
        // The oldest build sends no map, and has only the first.
        let of_map = terms.map.max(1).try_into().ok().and_then(map::origin);
        self.progress.origin = self.settings.files.origin.or(of_map);
        self.progress.plays = terms.seats.iter().any(|seat| seat.player == self.player);
        self.progress.tip = terms.tip.clone();
        let client_id = self.client.id();
        self.renew_model(client_id);
        self.say(&JoinSide { client_id, side: Side::Order, ..JoinSide::default() });
        self.enter(Stage::Loading { since: self.now }, Step::Roster);
    }

    fn is_accepted(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Accepted || verdict != Verdict::Refused && self.conduct.takes_any_yes
    }

    fn get_ready(&mut self) {
        self.tick_off(Step::Spawn);
        let champion = self.champion();
        if champion == NetId::NONE && self.progress.plays {
            self.find(
                Rule::NotHeld,
                "SpawnEnd",
                "the client's own champion is not in the run",
                None,
            );
        }
        self.say(&GameOptions { champion, auto_attack: true, ..GameOptions::default() });
        self.say(&ClientReady { tip: self.progress.tip.clone(), ..ClientReady::default() });
        self.enter(Stage::Ready, Step::Start);
    }

    fn start_playing(&mut self) {
        if self.conduct.asks_for_stats {
            self.say(&StatsRequest { champion: self.champion(), ..StatsRequest::default() });
        }
        self.say(&CameraLock { client: self.client.id(), ..CameraLock::default() });
        if self.progress.clock.is_none() {
            self.ask(Step::Clock);
        }
        self.enter(Stage::Playing, Step::Camera);
        self.events.push_back(GuestEvent::Playing);
    }

    fn finish_return(&mut self) {
        if self.tick_off(Step::Return) {
            self.progress.stage = Stage::Playing;
            self.events.push_back(GuestEvent::Playing);
        }
    }

    fn start_over(&mut self) {
        if self.conduct.spawn_run_ends_play && self.progress.has_started() {
            let effect = Some("drops out of play until the next StartGame");
            self.find(Rule::Restated, "SpawnStart", "the client has reconnected by itself", effect);
            self.tick_off(Step::Return);
            self.tick_off(Step::Camera);
            self.progress.may_start = false;
            self.enter(Stage::Ready, Step::Start);
        }
    }

    fn obey(&mut self) {
        self.say(&Exit::default());
        self.part(Parting::Dismissed);
    }

    fn champion(&self) -> NetId {
        self.client.own_champion().map_or(NetId::NONE, |champion| champion.id)
    }
}
