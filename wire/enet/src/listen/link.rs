//! The traffic between two addresses: one header form, and one connection after another.

use std::{collections::VecDeque, mem, net::SocketAddr};

use super::{
    connection::Connection,
    history::History,
    ledger::Ledger,
    report::Stamp,
    sighting::{OVERHEAD, SHORT_WAIT, Sighting},
};
use crate::datagram::HeaderForm;

/// Some datagrams read well in two forms. A form is chosen once it has fitted this many more.
const LEAD: usize = 2;
/// How many datagrams may wait for that.
const UNDECIDED: usize = 1024;
/// How many datagrams are gathered to judge whether a new connection has started.
const HEARING: usize = 32;

pub struct Link {
    ends: [SocketAddr; 2],
    pub first: Stamp,
    pub last: Stamp,
    /// How many datagrams have fitted each form, while none is chosen.
    votes: [usize; HeaderForm::ALL.len()],
    current: Option<Current>,
    /// Datagrams that wait for the choice of a form, or for the judgement of the first of them.
    backlog: VecDeque<Sighting<'static>>,
    backlog_bytes: usize,
}

struct Current {
    form: HeaderForm,
    connection: Connection,
    history: History,
}

impl Current {
    fn new(ends: [SocketAddr; 2], form: HeaderForm, stamp: Stamp) -> Self {
        Self {
            form,
            connection: Connection::new(ends, form, stamp),
            history: History::new(form, stamp.time),
        }
    }

    fn hear(&mut self, sighting: &Sighting<'_>, ledger: &mut Ledger) {
        if !self.history.is_foreign(sighting) {
            self.history.add(sighting);
            self.connection.hear(sighting, ledger);
        }
    }
}

impl Link {
    pub fn new(ends: [SocketAddr; 2], stamp: Stamp) -> Self {
        let (votes, current, backlog) = <_>::default();
        Self { ends, first: stamp, last: stamp, votes, current, backlog, backlog_bytes: 0 }
    }

    /// Whether it has a connection that fits a key, and that neither end has left.
    pub fn is_live(&self) -> bool {
        self.current
            .as_ref()
            .is_some_and(|it| it.connection.is_accepted() && !it.history.is_closed())
    }

    /// About how many bytes it holds.
    pub fn held(&self) -> usize {
        self.backlog_bytes + self.current.as_ref().map_or(0, |current| current.connection.held())
    }

    pub fn hear(&mut self, sighting: Sighting<'_>, ledger: &mut Ledger) {
        self.last = sighting.stamp;
        match &mut self.current {
            Some(current)
                if self.backlog.is_empty() && !current.history.is_challenged_by(&sighting) =>
            {
                return current.hear(&sighting, ledger);
            }
            Some(_) => {}
            None => {
                for (votes, form) in self.votes.iter_mut().zip(HeaderForm::ALL) {
                    *votes += usize::from(sighting.fits(form));
                }
            }
        }
        self.backlog_bytes += sighting.bytes.len() + OVERHEAD;
        self.backlog.push_back(sighting.into_owned());
        self.choose_form(if self.backlog.len() < UNDECIDED { LEAD } else { 0 }, ledger);
        self.work_off(|backlog| backlog.len() >= HEARING, ledger);
    }

    /// Stops waiting for what would have come by `now`.
    pub fn expire(&mut self, now: f64, ledger: &mut Ledger) {
        let is_due = |backlog: &VecDeque<Sighting<'_>>| {
            backlog.front().is_some_and(|first| now - first.stamp.time > SHORT_WAIT)
        };
        if is_due(&self.backlog) {
            self.choose_form(1, ledger);
            self.work_off(is_due, ledger);
        }
        if let Some(current) = self.current.as_mut().filter(|_| self.backlog.is_empty()) {
            current.connection.expire(now, ledger);
        }
    }

    /// Stops waiting for anything, and so holds nothing.
    pub fn give_up(&mut self, ledger: &mut Ledger) {
        self.choose_form(0, ledger);
        self.work_off(|_| true, ledger);
        if let Some(current) = &mut self.current {
            current.connection.give_up(ledger);
        }
    }

    /// Settles on the form with the most votes, if it has this `lead`.
    fn choose_form(&mut self, lead: usize, ledger: &Ledger) {
        if self.current.is_none() {
            let mut ranking = HeaderForm::ALL.map(|form| (self.votes[form as usize], form));
            ranking.sort_by_key(|(votes, form)| (usize::MAX - votes, ledger.form != Some(*form)));
            let [(most, form), (runner_up, _), _] = ranking;
            self.current =
                (most >= runner_up + lead).then(|| Current::new(self.ends, form, self.first));
        }
    }

    /// Passes on the backlog. It stops at a datagram that may start a new connection, unless it
    /// `can_judge` that by those behind it.
    fn work_off(
        &mut self,
        can_judge: impl Fn(&VecDeque<Sighting<'_>>) -> bool,
        ledger: &mut Ledger,
    ) {
        let Some(current) = &mut self.current else { return };
        while let Some(first) = self.backlog.front() {
            if current.history.is_challenged_by(first) {
                if !can_judge(&self.backlog) {
                    return;
                }
                let (stamp, has_new_id) = (first.stamp, current.history.is_foreign(first));
                let hearing = self.backlog.len().min(HEARING);
                let hearing = &self.backlog.make_contiguous()[..hearing];
                if current.history.is_ended_by(hearing) {
                    let mut old =
                        mem::replace(current, Current::new(self.ends, current.form, stamp));
                    // Where the session ids differ, stragglers can be told from the new traffic.
                    if has_new_id {
                        hearing.iter().for_each(|sighting| old.hear(sighting, ledger));
                    }
                    old.connection.give_up(ledger);
                }
            }
            if let Some(sighting) = self.backlog.pop_front() {
                self.backlog_bytes -= sighting.bytes.len() + OVERHEAD;
                current.hear(&sighting, ledger);
            }
        }
        self.backlog.shrink_to(HEARING);
    }
}
