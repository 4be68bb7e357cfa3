use std::{collections::BTreeMap, io, time::Duration};

use rift_capture::{Format, Keyframes, Place};
use rift_messages::{
    Build, ClientId, Message, Sender,
    client::{Client, Files, Finding, Kind, Level, Object, Rule},
};
use rift_wire::Family;
use serde::Serialize;

use crate::{
    args::Check,
    output::{BAD, DOUBTFUL, NAME, Output},
    session::{Routed, Session},
    set::SetOf,
    stop::Stop,
};

/// How many findings of one rule are shown, without `--json`.
const SHOWN: usize = 5;
/// Up to this many dead objects are listed. A whole match leaves thousands.
const SHOWN_DEAD: usize = 50;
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
        client: None,
        waiting: Vec::new(),
        clock: None,
        place: Place::Line(0),
        by_rule: BTreeMap::new(),
    };
    let mut heard = false;
    session.model_messages(build, |_, Routed { payload, route }, message| {
        if (route.sender, route.channel.family(build)) == (Sender::Server, Family::Game) {
            (heard, checker.place) = (true, payload.place);
            checker.hear(number_of(payload.place), payload.time, message)?;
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
    /// Which client this is, if the options or the file's format say.
    stated: Option<ClientId>,
    /// `None` until it is known which client this is.
    client: Option<Client>,
    waiting: Vec<(u64, Option<Duration>, Message)>,
    /// The time of the latest packet.
    clock: Option<Duration>,
    /// The latest place, for what kind of place this file has.
    place: Place,
    /// How many findings each rule has, and the first few.
    by_rule: BTreeMap<Rule, (u64, Vec<Finding>)>,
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
        #[derive(Serialize)]
        struct Json<'a> {
            rule: &'a str,
            level: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            chunk: Option<u32>,
            line: u64,
            message: &'a str,
            object: u32,
            detail: &'a str,
            effect: &'a str,
        }

        let Finding { rule, packet, message, object, ref detail, effect, .. } = finding;
        if rule.level() == Level::Error {
            self.output.fail();
        }
        if self.args.traffic.json {
            let (level, effect) = (rule.level().name(), effect.unwrap_or("not recorded"));
            let place = place_of(packet, self.place);
            return self.output.json(&Json {
                rule: rule.name(),
                level,
                chunk: if let Place::Chunk { id, .. } = place { Some(id) } else { None },
                line: place.number(),
                message,
                object: object.0,
                detail,
                effect,
            });
        }
        let (count, first) = self.by_rule.entry(rule).or_default();
        *count += 1;
        first.extend((first.len() < SHOWN).then_some(finding));
        Ok(())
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
        self.print_findings()?;
        print_world(&client, self.stated.is_none(), self.output)
    }

    fn print_findings(&self) -> io::Result<()> {
        let output = self.output;
        for (rule, (count, first)) in &self.by_rule {
            let style = match rule.level() {
                Level::Error => BAD,
                Level::Warning => DOUBTFUL,
                Level::Advice => NAME,
            };
            let heading = format_args!("{} {}", rule.level().name(), rule.name());
            output.line(format_args!(
                "{} ({count}): {}",
                output.paint(style, heading),
                rule.summary()
            ))?;
            for finding in first {
                output
                    .line(format_args!("  {}: {finding}", place_of(finding.packet, self.place)))?;
            }
            if *count > first.len() as u64 {
                output.line(format_args!(
                    "  and {} more, which --json lists",
                    count - first.len() as u64
                ))?;
            }
            output.line("")?;
        }
        if self.by_rule.is_empty() { output.line("No findings.\n") } else { Ok(()) }
    }
}

fn print_world(client: &Client, is_guess: bool, output: &Output) -> io::Result<()> {
    let who = match client.id() {
        ClientId::NONE if is_guess => "a spectator, since no champion came (see --client),".into(),
        ClientId::NONE => "a spectator".into(),
        id if is_guess => format!("client {id}, whose champion came first (see --client),"),
        id => format!("client {id}"),
    };
    let (objects, fog) =
        (client.objects(), if client.is_fog_drawn() { "drawn" } else { "not drawn" });
    output.line(format_args!(
        "At the end, {who} holds {} object(s) and {} region(s); the fog is {fog}.",
        objects.len(),
        client.regions().count()
    ))?;
    let mut rows = vec![
        ["id", "kind", "side", "name", "asset", "place", "owner", "sight", "drawn", ""]
            .map(String::from),
    ];
    let is_corpse = |object: &&Object| object.dead && object.kind != Kind::Champion;
    let unlisted =
        Some(objects.iter().copied().filter(is_corpse).count()).filter(|it| *it > SHOWN_DEAD);
    let listed = objects.into_iter().filter(|object| unlisted.is_none() || !is_corpse(object));
    rows.extend(listed.map(|object| row(object, client)));
    if rows.len() > 1 {
        output.table("  ", &rows)?;
    }
    unlisted.map_or(Ok(()), |count| output.line(format_args!("  and {count} dead objects")))
}

fn row(object: &Object, client: &Client) -> [String; 10] {
    let words = |words: &[(bool, &str)]| {
        words.iter().filter(|word| word.0).map(|word| word.1).collect::<Vec<_>>().join(", ")
    };
    let text = |text: &rift_messages::LongText| {
        if text.is_empty() { String::new() } else { format!("{text:?}") }
    };
    let is_own = client.own_champion().is_some_and(|own| own.id == object.id);
    [
        object.id.to_string(),
        format!("{:?}", object.kind),
        object.side.map(|side| format!("{side:?}")).unwrap_or_default(),
        text(&object.name),
        text(&object.asset),
        object.at.map(|at| format!("{:.0}, {:.0}", at.x, at.z)).unwrap_or_default(),
        object.owner.map(|owner| owner.to_string()).unwrap_or_default(),
        words(&[(object.sight.side, "side"), (object.sight.local, "local")]),
        object.drawn.map_or("not recorded", |drawn| if drawn { "yes" } else { "no" }).into(),
        words(&[(is_own, "own"), (object.dead, "dead"), (object.rival.is_some(), "id shared")]),
    ]
}
