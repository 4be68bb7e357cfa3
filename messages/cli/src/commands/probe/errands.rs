//! What the probe has been asked to do in play.

use std::{io, time::Duration};

use rift_messages::{ChatAudience, LongText, Message, Packet, Vec2, live::Guest};

use super::report::Report;
use crate::args::Probe;

pub struct Errands<'a> {
    walks: Schedule<'a, Vec2>,
    lines: Schedule<'a, LongText>,
    /// Whether the latest order has yet to bring a path.
    awaits_path: bool,
    /// The lines that the server has not passed back yet.
    unechoed: Vec<&'a LongText>,
}

impl<'a> Errands<'a> {
    pub fn new(args: &'a Probe) -> Self {
        Self {
            walks: Schedule::new(&args.walk, args.play),
            lines: Schedule::new(&args.say, args.play),
            awaits_path: false,
            unechoed: Vec::new(),
        }
    }

    /// Does those that are due after this much play.
    pub fn run(
        &mut self,
        played: Duration,
        guest: &mut Guest,
        report: &mut Report<'_>,
    ) -> io::Result<()> {
        while let Some(&point) = self.walks.take_due(played) {
            match guest.walk_to(point) {
                Ok(()) => self.awaits_path = true,
                Err(error) => report.undone("--walk", &error)?,
            }
        }
        while let Some(line) = self.lines.take_due(played) {
            match guest.chat(ChatAudience::Everyone, line.clone()) {
                Ok(()) => self.unechoed.push(line),
                Err(error) => report.undone("--say", &error)?,
            }
        }
        Ok(())
    }

    pub fn hear(&mut self, message: &Message, guest: &Guest) {
        match message {
            Message::Chat(chat) => {
                if let Some(index) = self.unechoed.iter().position(|line| **line == chat.text) {
                    self.unechoed.remove(index);
                }
            }
            Message::Path(_)
            | Message::PathWithSpeed(_)
            | Message::WaypointGroup(_)
            | Message::WaypointGroupAtSpeed(_) => {
                let own = guest.client().own_champion();
                self.awaits_path &= !own.is_some_and(|own| message.mentions(own.id));
            }
            _ => {}
        }
    }

    pub fn are_answered(&self) -> bool {
        !self.awaits_path && self.unechoed.is_empty()
    }

    pub fn report_unanswered(&self, report: &mut Report<'_>) -> io::Result<()> {
        if self.awaits_path {
            report.ignored("no path for its champion has answered MoveOrder")?;
        }
        self.unechoed.iter().try_for_each(|line| {
            report.ignored(&format!("the server has not passed back the line {line:?}"))
        })
    }
}

/// Things that are due at even intervals, the first at once.
struct Schedule<'a, T> {
    left: &'a [T],
    next: Duration,
    interval: Duration,
}

impl<'a, T> Schedule<'a, T> {
    fn new(all: &'a [T], over: Duration) -> Self {
        let interval = u32::try_from(all.len()).ok().and_then(|count| over.checked_div(count));
        Self { left: all, next: Duration::ZERO, interval: interval.unwrap_or_default() }
    }

    fn take_due(&mut self, now: Duration) -> Option<&'a T> {
        let (first, rest) = self.left.split_first().filter(|_| now >= self.next)?;
        (self.left, self.next) = (rest, self.next + self.interval);
        Some(first)
    }
}
