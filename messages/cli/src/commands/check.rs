use std::{io, time::Duration};

use rift_capture::{Format, Keyframes, Place};
use rift_messages::{
    Build, ClientId, Message, PlayerId, Sender,
    client::{Client, Files, Finding},
};
use rift_wire::Family;

use crate::{
    args::Check,
    findings::{Findings, print_world},
    output::Output,
    session::{Routed, Session},
    set::SetOf,
    stop::Stop,
};

/// How many messages may wait for the champion that says which client this is.
const PATIENCE: usize = 10_000;

pub fn run(args: &Check, output: &Output) -> Result<(), Stop> {
    let traffic = &args.traffic;
    let mut session = Session::open(&traffic.source, traffic.build, Keyframes::Skip, output)?;
    session.note_idle_route(traffic.source.hex);
    let build = session.build(&SetOf::<Message>::default(), "--build")?;
    let is_spectator = args.spectator || session.capture.format() == Format::Rofl;
    let mut checker = Checker {
        args,
        output,
        build,
        stated: args.client.or(is_spectator.then_some(ClientId::NONE)),
        player: None,
        client: None,
        waiting: Vec::new(),
        clock: None,
        place: Place::Line(0),
        findings: Findings::new(output, traffic.json),
    };
    let mut heard = false;
    session.model_messages(build, |_, Routed { payload, route }, message| {
        if (route.sender, route.channel.family(build)) == (Sender::Server, Family::Game) {
            (heard, checker.place) = (true, payload.place);
            checker.hear(number_of(payload.place), payload.time, message)?;
        } else {
            checker.follow_registration(message);
        }
        Ok(())
    })?;
    if heard {
        checker.finish()?;
    } else {
        output.error("there is no message from the server to check on the game channels");
    }
    session.close()
}

struct Checker<'a> {
    args: &'a Check,
    output: &'a Output,
    build: Build,
    /// Which client this is, if the options, the file's format or the registration say.
    stated: Option<ClientId>,
    /// The player that the client registered as.
    player: Option<PlayerId>,
    /// `None` until it is known which client this is.
    client: Option<Client>,
    waiting: Vec<(u64, Option<Duration>, Message)>,
    /// The time of the latest packet.
    clock: Option<Duration>,
    /// The latest place, for what kind of place this file has.
    place: Place,
    findings: Findings<'a>,
}

/// A place as the one number that the model keeps for a packet.
fn number_of(place: Place) -> u64 {
    match place {
        Place::Chunk { id, packet } => u64::from(id) << 32 | u64::from(packet),
        other => other.number(),
    }
}

/// The inverse of [`number_of`], in the file that has the place `like`.
fn place_of(number: u64, like: Place) -> Place {
    match like {
        #[expect(clippy::cast_possible_truncation, reason = "it takes the two halves")]
        Place::Chunk { .. } => Place::Chunk { id: (number >> 32) as u32, packet: number as u32 },
        Place::Record(_) => Place::Record(number),
        Place::Frame(_) => Place::Frame(number),
        _ => Place::Line(number),
    }
}

fn first_player(message: &Message) -> Option<ClientId> {
    match message {
        Message::CreateChampion(champion) => {
            Some(champion.client_id).filter(|id| *id != ClientId::NONE)
        }
        other => other.carried().iter().find_map(first_player),
    }
}

impl Checker<'_> {
    /// A file with both directions shows which client it is of.
    fn follow_registration(&mut self, message: &Message) {
        match message {
            Message::Register(it) => self.player = Some(it.player),
            Message::Registered(it) if self.player == Some(it.player) && self.client.is_none() => {
                self.stated.get_or_insert(it.client_id);
            }
            _ => {}
        }
    }

    fn hear(&mut self, line: u64, time: Option<Duration>, message: &Message) -> io::Result<()> {
        if self.client.is_none() {
            let Some(id) = self
                .stated
                .or(first_player(message))
                .or((self.waiting.len() == PATIENCE).then_some(ClientId::NONE))
            else {
                // All that matters of an unknown message is that it came.
                let kept = if let Message::Unknown(_) = message {
                    Message::default()
                } else {
                    message.clone()
                };
                self.waiting.push((line, time, kept));
                return Ok(());
            };
            self.start(id)?;
        }
        let Some(client) = &mut self.client else { return Ok(()) };
        if let Some(time) = time {
            let last = self.clock.unwrap_or(time);
            client.advance(time.saturating_sub(last).as_secs_f64());
            self.clock = Some(time.max(last));
        }
        client.receive(message, line).into_iter().try_for_each(|finding| self.record(finding))
    }

    fn start(&mut self, id: ClientId) -> io::Result<()> {
        let files = Files { origin: self.args.map, ..Files::default() };
        self.client = Some(Client::with_files(self.build, id, files));
        std::mem::take(&mut self.waiting)
            .into_iter()
            .try_for_each(|(line, time, message)| self.hear(line, time, &message))
    }

    fn record(&mut self, finding: Finding) -> io::Result<()> {
        let place = place_of(finding.packet, self.place);
        let chunk = if let Place::Chunk { id, .. } = place { Some(id) } else { None };
        self.findings.record(finding, chunk, place.number())
    }

    fn finish(mut self) -> io::Result<()> {
        if self.client.is_none() {
            self.start(ClientId::NONE)?;
        }
        let Some(client) = self.client.take() else { return Ok(()) };
        client.finish().into_iter().try_for_each(|finding| self.record(finding))?;
        if self.args.traffic.json {
            return Ok(());
        }
        self.findings.print(|packet| place_of(packet, self.place))?;
        let is_guess = self.stated.is_none();
        let who = match client.id() {
            ClientId::NONE if is_guess => {
                "a spectator, since no champion came (see --client),".into()
            }
            ClientId::NONE => "a spectator".into(),
            id if is_guess => format!("client {id}, whose champion came first (see --client),"),
            id => format!("client {id}"),
        };
        print_world(&client, &who, self.output)
    }
}
