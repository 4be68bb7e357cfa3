//! Writing packets as hex lines.

use std::io;

use rift_wire::{Build, Family, Route, json::Envelope};

use crate::output::Output;

/// A line does not say how it came, so the plain lines are all of one route and one connection. Any
/// other packet becomes a comment that does say.
pub struct HexWriter<'a> {
    output: &'a Output,
    route: Route,
    /// The connection of the plain lines: the first that has a packet on their route.
    connection: Option<u32>,
    /// The keyframe that the latest packet was from.
    keyframe: Option<u32>,
    /// The build whose channel numbers the comments use.
    build: Build,
    /// How many packets became comments for their route, and how many more for their connection.
    other_routes: u64,
    other_connections: u64,
}

impl<'a> HexWriter<'a> {
    pub fn new(output: &'a Output, route: Route, build: Build) -> Self {
        let (connection, keyframe, other_routes, other_connections) = Default::default();
        Self { output, route, connection, keyframe, build, other_routes, other_connections }
    }

    /// Whether a packet belongs among the plain lines.
    pub fn takes(&mut self, route: Route, envelope: &Envelope) -> bool {
        let connection = envelope.connection.unwrap_or(1);
        self.is_alike(route) && *self.connection.get_or_insert(connection) == connection
    }

    fn is_alike(&self, route: Route) -> bool {
        let are_game = self.is_game(route) && self.is_game(self.route);
        route.sender == self.route.sender && (are_game || route.channel == self.route.channel)
    }

    fn is_game(&self, route: Route) -> bool {
        route.channel.family(self.build) == Family::Game
    }

    pub fn write(&mut self, route: Route, envelope: &Envelope, bytes: &[u8]) -> io::Result<()> {
        match (std::mem::replace(&mut self.keyframe, envelope.keyframe), envelope.keyframe) {
            (last, Some(id)) if last != Some(id) => {
                self.output.line(format_args!("# keyframe {id}"))?;
            }
            (Some(id), None) => self.output.line(format_args!("# end of keyframe {id}"))?,
            _ => {}
        }
        let is_taken = self.takes(route, envelope);
        // Readers pass over a blank line.
        if is_taken && !bytes.is_empty() {
            return self.output.hex(bytes);
        }
        if self.is_alike(route) && !is_taken {
            self.other_connections += 1;
        } else {
            self.other_routes += 1;
        }
        let connection = match envelope.connection.unwrap_or(1) {
            1 if self.connection.is_none_or(|plain| plain == 1) => String::new(),
            number => format!("connection {number}, "),
        };
        let (sender, hex) = (route.sender.name(), const_hex::display(bytes));
        if self.is_game(route) {
            self.output.line(format_args!("# {connection}from the {sender}: {hex}"))
        } else {
            let number = route.channel.number(self.build);
            self.output
                .line(format_args!("# {connection}from the {sender} on channel {number}: {hex}"))
        }
    }

    /// Says how many packets became comments, if any did.
    pub fn close(self) -> io::Result<()> {
        self.output.flush()?;
        if let count @ 1.. = self.other_routes {
            self.output.note(format_args!(
                "note: {count} packet(s) are in comments; --sender and --channel choose those that are not"
            ));
        }
        if let (count @ 1.., Some(plain)) = (self.other_connections, self.connection) {
            self.output.note(format_args!(
                "note: the plain lines are connection {plain}, and {count} packet(s) of other connections are in comments; --connection chooses"
            ));
        }
        Ok(())
    }
}
