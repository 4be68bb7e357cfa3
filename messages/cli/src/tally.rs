//! What a command has met in its input, and the closing line that says so.

use std::{
    cell::RefCell,
    collections::BTreeSet,
    fmt::{self, Display},
    io,
};

use rift_capture::{Error, Flaw};
use rift_wire::{DecodeError, Sender};

use crate::{output::Output, set::Member};

/// How many connections are named in one line.
const NAMED: usize = 12;

/// The build is in doubt once so many packets do not decode, and at least one in so many.
const SUSPECT: u64 = 20;

pub struct Tally<'a> {
    output: &'a Output,
    /// The end whose messages come first in the closing line.
    sender: Sender,
    /// The messages from that end, and those from the other.
    near: Counts,
    far: Counts,
    bad: u64,
    /// How many of the bad ones were packets that do not decode.
    undecoded: u64,
    /// How often a stretch of the file was lost.
    losses: u64,
    /// The names of the server's messages that did not decode, since they were last taken.
    lost: RefCell<BTreeSet<&'static str>>,
    /// How many packets came on channels that the build lacks.
    strays: u64,
    /// The only connection to be read, if there is one, and how many packets the others had.
    picked: Option<u32>,
    unpicked: u64,
    connections: BTreeSet<u32>,
}

/// What is counted of one message.
#[derive(Clone, Copy)]
pub struct Good {
    pub sender: Sender,
    pub is_unknown: bool,
    pub has_trailing: bool,
}

impl Good {
    #[inline]
    pub fn of(message: &(impl Member + ?Sized), sender: Sender) -> Self {
        Self {
            sender,
            is_unknown: message.schema().is_none(),
            has_trailing: message.has_trailing(),
        }
    }
}

/// The messages of one sender.
#[derive(Default)]
struct Counts {
    messages: u64,
    unknown: u64,
    trailing: u64,
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} unknown, {} with trailing bytes", self.unknown, self.trailing)
    }
}

impl<'a> Tally<'a> {
    pub fn new(output: &'a Output, sender: Sender, picked: Option<u32>) -> Self {
        let (near, far, bad, undecoded, losses, strays, unpicked, connections) = Default::default();
        Self {
            output,
            sender,
            near,
            far,
            bad,
            undecoded,
            losses,
            lost: RefCell::default(),
            strays,
            picked,
            unpicked,
            connections,
        }
    }

    /// Reads only one connection: the first, unless another was picked.
    pub fn keep_to_one_connection(&mut self) {
        self.picked.get_or_insert(1);
    }

    /// Notes a packet of `connection`, and says whether it is to be read.
    #[inline]
    pub fn admits(&mut self, connection: u32) -> bool {
        if self.connections.last() != Some(&connection) {
            self.connections.insert(connection);
        }
        let is_picked = self.picked.is_none_or(|picked| picked == connection);
        self.unpicked += u64::from(!is_picked);
        is_picked
    }

    #[inline]
    pub fn count(&mut self, Good { sender, is_unknown, has_trailing }: Good) {
        let counts = if sender == self.sender { &mut self.near } else { &mut self.far };
        counts.messages += 1;
        counts.unknown += u64::from(is_unknown);
        counts.trailing += u64::from(has_trailing);
    }

    pub fn bad(&mut self, place: impl Display, error: impl Display) {
        self.bad += 1;
        self.output.input_error(format_args!("{place}: {error}"));
    }

    /// [`bad`](Self::bad), for a packet that does not decode.
    pub fn undecoded(&mut self, place: impl Display, sender: Sender, error: DecodeError) {
        self.undecoded += 1;
        if sender == Sender::Server {
            self.lost.get_mut().insert(error.message());
        }
        self.bad(place, error);
    }

    pub fn losses(&self) -> u64 {
        self.losses
    }

    /// Takes the name of a server's message that could not be decoded, while there is one.
    pub fn next_lost(&self) -> Option<&'static str> {
        self.lost.borrow_mut().pop_first()
    }

    /// Takes what a reader has to say of the file.
    pub fn report(&mut self, error: &Error) -> io::Result<()> {
        if matches!(error.flaw(), Flaw::NoChannel { .. }) {
            self.strays += 1;
            return Ok(());
        }
        self.losses += u64::from(error.is_loss());
        if error.is_gap() {
            self.output.input_note(error);
        } else {
            // If the output is closed, `Input` has ended early, and the file is not at fault.
            self.output.flush()?;
            self.bad += 1;
            self.output.input_error(error);
        }
        Ok(())
    }

    /// Ends the reading. It is an error if the picked connection never came.
    pub fn end_input(&self) -> io::Result<()> {
        self.output.flush()?;
        self.output.end_input();
        if let Some(picked) = self.picked.filter(|it| !self.connections.contains(it))
            && !self.connections.is_empty()
        {
            let there = listed(self.connections.iter());
            self.output.error(format_args!(
                "no packet is of connection {picked}; --connection can be {there}"
            ));
        }
        Ok(())
    }

    /// Prints the closing line. Many unknown or overlong packets point to a wrong build.
    pub fn close(self) -> io::Result<()> {
        self.output.flush()?;
        let Self { near, far, bad, strays, unpicked, .. } = &self;
        if self.undecoded >= SUSPECT.max((near.messages + far.messages) / SUSPECT) {
            self.output
                .note("note: so many packets do not fit that the build may be wrong; try `detect`");
        }
        let plural = if near.messages == 1 { "" } else { "s" };
        let mut parts = vec![format!("{} message{plural}: {near}; {bad} bad", near.messages)];
        if far.messages > 0 {
            let other = if self.sender == Sender::Server { Sender::Client } else { Sender::Server };
            parts.push(format!("{} more from the {}: {far}", far.messages, other.name()));
        }
        if *strays > 0 {
            parts.push(format!("{strays} more skipped on channels that the build lacks"));
        }
        let others = listed(self.connections.iter().filter(|it| Some(**it) != self.picked));
        if *unpicked > 0 {
            parts.push(format!("{unpicked} packet(s) skipped that are for --connection {others}"));
        } else if self.connections.len() > 1 {
            parts.push(format!("all connections together, of which --connection picks {others}"));
        }
        self.output.note(parts.join("; "));
        Ok(())
    }
}

/// `1, 2 or 3`.
fn listed<'a>(numbers: impl Iterator<Item = &'a u32>) -> String {
    let mut numbers: Vec<_> = numbers.map(u32::to_string).collect();
    if numbers.len() > NAMED {
        numbers.splice(NAMED - 2..numbers.len() - 1, ["…".into()]);
    }
    match numbers.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => numbers.concat(),
    }
}
