//! What the probe prints: the visit as it goes, what is wrong, and what the client holds at the end.

use std::{collections::BTreeSet, fmt::Display, io, time::Duration};

use rift_messages::{
    Message, NetId,
    client::{Client, Finding, Kind, Level},
    live::{Cause, Guest, GuestError, GuestEvent, Parting, Step, Unanswered},
};

use crate::{
    args::Probe,
    findings::{Findings, Json, print_world},
    output::{DOUBTFUL, FAINT, Output},
};

pub struct Report<'a> {
    args: &'a Probe,
    output: &'a Output,
    findings: Findings<'a>,
    now: Duration,
    has_played: bool,
    /// The champions that are in sight.
    seen: BTreeSet<NetId>,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a Probe, output: &'a Output) -> Self {
        let findings = Findings::new(output, args.json);
        Self {
            args,
            output,
            findings,
            now: Duration::ZERO,
            has_played: false,
            seen: BTreeSet::new(),
        }
    }

    pub fn event(&mut self, now: Duration, event: GuestEvent, client: &Client) -> io::Result<()> {
        self.now = now;
        match event {
            GuestEvent::Registered(id) => self.tell(format_args!("registered as client {id}")),
            GuestEvent::Playing => {
                self.has_played = true;
                self.tell("in play")
            }
            GuestEvent::Heard(Message::Chat(line)) => {
                self.tell(format_args!("hears {:?}", line.text))
            }
            GuestEvent::Heard(Message::EnterSight(it)) => self.follow_sight(it.unit, client),
            GuestEvent::Heard(Message::LeaveSight(it)) => self.follow_sight(it.unit, client),
            GuestEvent::Finding(finding) => self.record(finding),
            GuestEvent::Unreadable { packet, channel, error } => {
                let channel = channel.number(self.args.build);
                let detail = format!("packet {packet}, on channel {channel}: {error}");
                self.fault("unreadable", Level::Error, packet, &detail)
            }
            _ => Ok(()),
        }
    }

    /// A step of the join that was given up on.
    pub fn unanswered(&self, it: Unanswered) -> io::Result<()> {
        self.error("unanswered", &format!("{it}{}", self.advice(it.step)))
    }

    pub fn silence(&self) -> io::Result<()> {
        self.error("disconnected", "the server has stopped acknowledging what it is sent")
    }

    /// The server has ended the visit.
    pub fn parting(&self, parting: &Parting, cause: Option<Cause>) -> io::Result<()> {
        match (parting, cause) {
            (Parting::Ended(_), _) if self.has_played => self.tell(parting),
            (Parting::WrongBuild(theirs), _) => {
                let own = self.args.build;
                self.error(
                    "refused",
                    &format!("the server refuses build {own}; its own is {theirs:?}"),
                )
            }
            (Parting::Disconnected(Some(step @ Step::Register)), Some(Cause::Remote(_))) => {
                let advice = self.advice(*step);
                self.error("refused", &format!("the server hung up on Register{advice}"))
            }
            (Parting::Disconnected(Some(step @ Step::Connect)), Some(Cause::Unanswered)) => {
                self.error("unanswered", &format!("{step}{}", self.advice(*step)))
            }
            (Parting::Disconnected(_), Some(cause)) => {
                self.error("disconnected", &format!("{parting} ({cause})"))
            }
            _ => self.error("disconnected", &format!("the probe had to leave: {parting}")),
        }
    }

    /// Something that a server usually answers, and need not.
    pub fn ignored(&self, detail: &str) -> io::Result<()> {
        self.fault("ignored", Level::Warning, 0, detail)
    }

    pub fn undone(&self, option: &str, error: &GuestError) -> io::Result<()> {
        self.error("unsent", &format!("{option} cannot be done: {error}"))
    }

    pub fn unsent(&self, error: &io::Error) -> io::Result<()> {
        let detail = format!("a datagram could not be sent to {}: {error}", self.args.server);
        self.fault("unsent", Level::Warning, 0, &detail)
    }

    pub fn flush(&self) -> io::Result<()> {
        self.output.flush()
    }

    pub fn finish(mut self, guest: &Guest) -> io::Result<()> {
        // Much of what stands at the end is only the lack of a start.
        if self.has_played {
            guest.finish().into_iter().try_for_each(|finding| self.record(finding))?;
        }
        if self.args.json || !self.has_played && self.findings.is_empty() {
            return Ok(());
        }
        self.output.line("")?;
        self.findings.print(|packet| format!("packet {packet}"))?;
        print_world(guest.client(), &format!("client {}", guest.client().id()), self.output)
    }

    /// The likely reasons why a step gets no answer.
    fn advice(&self, step: Step) -> String {
        let Probe { server, player, .. } = self.args;
        match step {
            Step::Connect => {
                format!(
                    "; check that one listens on {server}, and the build, which decides ENet's header"
                )
            }
            Step::Register => {
                format!(
                    "; the key is wrong, player {player} has no seat, or the build is not the server's"
                )
            }
            Step::Status => "; the server may be of another build".into(),
            Step::Spawn | Step::Start => {
                "; if the server waits for other players, see --wait".into()
            }
            _ => String::new(),
        }
    }

    fn follow_sight(&mut self, unit: NetId, client: &Client) -> io::Result<()> {
        match client.object(unit).filter(|it| it.kind == Kind::Champion) {
            Some(it) if it.sight.side && self.seen.insert(unit) => {
                self.tell(format_args!("sees {:?}", it.name))
            }
            Some(it) if !it.sight.side && self.seen.remove(&unit) => {
                self.tell(format_args!("loses sight of {:?}", it.name))
            }
            _ => Ok(()),
        }
    }

    fn tell(&self, news: impl Display) -> io::Result<()> {
        if self.args.json {
            return Ok(());
        }
        let time = format!("{:7.2}s", self.now.as_secs_f64());
        self.output.line(format_args!("{} {news}", self.output.paint(FAINT, time)))
    }

    fn record(&mut self, finding: Finding) -> io::Result<()> {
        let packet = finding.packet;
        self.findings.record(finding, None, packet)
    }

    fn error(&self, rule: &str, detail: &str) -> io::Result<()> {
        self.fault(rule, Level::Error, 0, detail)
    }

    /// Reports what is outside the client model. `line` is the packet at fault, or zero.
    fn fault(&self, rule: &str, level: Level, line: u64, detail: &str) -> io::Result<()> {
        if level == Level::Error {
            self.output.fail();
        }
        if self.args.json {
            let level = level.name();
            return self.output.json(&Json { rule, level, line, detail, ..Json::default() });
        } else if level == Level::Error {
            self.output.input_error(detail);
        } else {
            self.output.note(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {detail}"));
        }
        Ok(())
    }
}
