use rift_wire::layout;

/// A filler with no body, found in replays. Spectators pass over it.
///
/// It is recorded on 3.8.0.154 and from 3.15, and assumed for the builds between.
#[layout(sent(server, events, reliable), builds = "3.8.0.154..", command = 0)]
pub struct Empty {}

/// A message with no body and no known purpose, named for its command. A player notices nothing
/// when it arrives.
#[layout(sent(server, events, reliable), builds = "3.14..", command = 286)]
pub struct Unhandled286 {}
