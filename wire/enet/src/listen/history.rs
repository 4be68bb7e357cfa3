//! Whether two addresses have connected anew.
//!
//! A connect does not show it: the network may deliver one late or twice, and every client picks the
//! same session id. What shows it is that the numbers of the packets that follow start again.

use rustc_hash::FxHashMap;

use super::sighting::{LONG_WAIT, Sighting, fingerprint};
use crate::datagram::{Action, Command, HeaderForm};

/// How many of each series' first packets are remembered.
const REMEMBERED: u16 = 32;
/// For this many milliseconds, copies of a connection's first datagrams may still be on their way.
const YOUTH: f64 = 2000.0;
/// A number that is further back than this is taken to have gone round.
const RECENT: u16 = 4096;

/// Packets that are numbered together: those of one end, of one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Series {
    Reliable {
        end: usize,
        channel: u8,
    },
    /// Only those before the channel's first reliable packet.
    Unreliable {
        end: usize,
        channel: u8,
    },
    Unsequenced {
        end: usize,
    },
}

/// The series of `command`, and its place there from 1.
#[inline]
fn place(end: usize, command: &Command<'_>) -> Option<(Series, u16)> {
    let Command { channel, sequence, .. } = *command;
    match command.action {
        Action::Acknowledge { .. }
        | Action::Connect { .. }
        | Action::Verify(_)
        | Action::Disconnect(_) => None,
        Action::Unreliable { count, .. } => {
            (sequence == 0).then_some((Series::Unreliable { end, channel }, count))
        }
        Action::Unsequenced { group, .. } => Some((Series::Unsequenced { end }, group)),
        Action::Reliable(_) | Action::Fragment(..) => {
            Some((Series::Reliable { end, channel }, sequence))
        }
        // The connect or the verify has number 1.
        _ => Some((Series::Reliable { end, channel }, sequence.wrapping_sub(1))),
    }
}

fn is_handshake(command: &Command<'_>) -> bool {
    matches!(command.action, Action::Connect { .. } | Action::Verify(_))
}

/// What one connection has sent so far.
pub struct History {
    form: HeaderForm,
    session: Option<u32>,
    began: f64,
    latest: f64,
    /// Where each end was first heard.
    interfaces: [Option<u64>; 2],
    is_closed: bool,
    /// The furthest number of each series that is in use.
    used: FxHashMap<Series, u16>,
    /// A fingerprint of each of the first packets.
    firsts: FxHashMap<(Series, u16), u64>,
    /// Whether numbers have gone so far that low ones may be of their next round.
    may_wrap: bool,
}

impl History {
    pub fn new(form: HeaderForm, began: f64) -> Self {
        let (session, interfaces, used, firsts) = <_>::default();
        Self {
            form,
            session,
            began,
            latest: began,
            interfaces,
            is_closed: false,
            used,
            firsts,
            may_wrap: false,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn add(&mut self, sighting: &Sighting<'_>) {
        if self.session.is_none() && sighting.fits(self.form) {
            self.session = sighting.session(self.form);
        }
        self.latest = sighting.stamp.time;
        self.interfaces[sighting.end].get_or_insert(sighting.interface);
        for command in sighting.commands(self.form).flatten() {
            self.is_closed |= matches!(command.action, Action::Disconnect(_));
            if let Some((series, number)) = place(sighting.end, &command) {
                let furthest = self.used.entry(series).or_insert(number);
                if number.wrapping_sub(*furthest).cast_signed() > 0 {
                    *furthest = number;
                }
                self.may_wrap |= number > u16::MAX / 2;
                if number <= REMEMBERED {
                    self.firsts
                        .entry((series, number))
                        .or_insert_with(|| fingerprint(command.action));
                }
            }
        }
    }

    /// Whether `sighting` has another session id, so that a receiver would drop it.
    pub fn is_foreign(&self, sighting: &Sighting<'_>) -> bool {
        self.session.is_some_and(|own| sighting.session(self.form) != Some(own))
            && sighting.fits(self.form)
    }

    /// Whether `sighting` may be the start of another connection.
    pub fn is_challenged_by(&self, sighting: &Sighting<'_>) -> bool {
        let challenges = |command| {
            is_handshake(&command) && !self.used.is_empty()
                || self.contradicts(sighting.end, &command)
        };
        self.is_foreign(sighting)
            || self.was_silent_until(sighting)
            || sighting.commands(self.form).flatten().any(challenges)
    }

    /// Whether another connection starts with `sightings`, the first of which is the challenge.
    pub fn is_ended_by(&self, sightings: &[Sighting<'_>]) -> bool {
        let Some(first) = sightings.first() else { return false };
        if self.is_foreign(first) {
            let session = first.session(self.form);
            let followers = sightings.iter().filter(|it| it.session(self.form) == session).count();
            return followers > 1 && 2 * followers > sightings.len();
        }

        // For each series that was in use, whether it starts again.
        let mut restarts = FxHashMap::default();
        let mut has_begun = false;
        let was_silent = self.was_silent_until(first);
        let commands = sightings
            .iter()
            .flat_map(|it| it.commands(self.form).flatten().map(|command| (it.end, command)));
        for (end, command) in commands {
            if self.contradicts(end, &command) || was_silent && self.repeats(end, &command) {
                return true;
            } else if has_begun && matches!(command.action, Action::Connect { .. }) {
                // That is the next challenge, which is judged by itself.
                break;
            } else if let Some((series, number)) = place(end, &command) {
                has_begun = true;
                if self.used.contains_key(&series) {
                    *restarts.entry(series).or_default() |= number == 1;
                }
            }
        }

        let is_early = (first.stamp.time - self.began).abs() < YOUTH;
        let is_young = self.latest - self.began < YOUTH && !self.is_closed;
        let is_elsewhere = self.interfaces[first.end].is_some_and(|it| it != first.interface);
        let restarted = restarts.values().filter(|restarts: &&bool| **restarts).count();
        if is_early && (is_young || is_elsewhere) {
            false
        } else {
            2 * restarted > restarts.len() || self.is_closed && has_begun
        }
    }

    /// Whether nothing was heard for longer than a connection survives. Either it has ended or the
    /// capture was paused, and in neither case is an earlier packet sent again.
    fn was_silent_until(&self, sighting: &Sighting<'_>) -> bool {
        sighting.stamp.time - self.latest > LONG_WAIT
    }

    /// Whether `command` has a number that its series has reached already.
    fn repeats(&self, end: usize, command: &Command<'_>) -> bool {
        place(end, command).is_some_and(|(series, number)| {
            self.used.get(&series).is_some_and(|furthest| furthest.wrapping_sub(number) <= RECENT)
        })
    }

    /// Whether `command` has the number of an earlier one, and says something else.
    #[inline]
    fn contradicts(&self, end: usize, command: &Command<'_>) -> bool {
        let early =
            place(end, command).filter(|(_, number)| *number <= REMEMBERED && !self.may_wrap);
        let known = early.and_then(|place| self.firsts.get(&place));
        known.is_some_and(|known| *known != fingerprint(command.action))
    }
}
