use rift_wire::{NetId, layout};

use crate::Side;

/// Lets a player start a vote to surrender, or stops them. Send it once the client has its menu:
/// an earlier one is not remembered.
#[layout(sent(server, events, reliable), builds = "3.9..", command = 270)]
#[layout(fields(u8 { allowed }))]
pub struct SurrenderAllowed {
    /// The player's champion.
    #[layout(header)]
    pub champion: NetId,
    /// Whether the player can start one.
    pub allowed: bool,
}

/// A player's yes or no to surrendering. The server shows it with [`SurrenderVoteCalled`].
///
/// Clients send either answer even when no vote is running. A yes then asks to start one.
#[layout(sent(client, requests, reliable), command = [
    "0.9.22.16" => 159, "0.9.25.36" => 157, "1.0.0.74" => 158, "1.0.0.82" => 162, "1.0.0.97" => 163,
    "1.0.0.98" => 164, "1.0.0.103" => 166, "1.0.0.104" => 172, "1.0.0.107" => 173,
    "1.0.0.109" => 174, "1.0.0.110" => 163, "1.0.0.111" => 164, "1.0.0.117" => 165,
    "1.0.0.119" => 166, "1.0.0.124" => 170, "1.0.0.125" => 171, "1.0.0.126" => 172,
    "1.0.0.132" => 173, "1.0.0.135" => 175, "1.0.0.136" => 173, "1.0.0.138" => 175,
    "1.0.0.139" => 174, "1.0.0.144" => 164, "1.0.0.150" => 161, "3.01" => 164, "4.1" => 163,
    "4.11" => 164,
])]
#[layout(fields(u8 { in_favour }))]
pub struct SurrenderVote {
    /// Whether the player wants to give up.
    pub in_favour: bool,
}

/// Shows that a player has voted on surrendering, with the count so far.
///
/// Only the voting side gets the panel with the count. Wait until a client has its champion and
/// its interface: before 1.0.0.58 it can fail without them, and later it ignores the message.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 160, "0.9.25.36" => 158, "1.0.0.74" => 159, "1.0.0.82" => 163, "1.0.0.97" => 164,
    "1.0.0.98" => 165, "1.0.0.103" => 167, "1.0.0.104" => 173, "1.0.0.107" => 174,
    "1.0.0.109" => 175, "1.0.0.110" => 199, "1.0.0.111" => 200, "1.0.0.117" => 201,
    "1.0.0.119" => 202, "1.0.0.123" => 203, "1.0.0.124" => 208, "1.0.0.125" => 209,
    "1.0.0.126" => 210, "1.0.0.132" => 211, "1.0.0.135" => 213, "1.0.0.136" => 211,
    "1.0.0.138" => 213, "1.0.0.139" => 212, "1.0.0.141" => 214, "1.0.0.144" => 201,
    "1.0.0.150" => 198, "3.01" => 201, "4.1" => 200, "4.11" => 201,
])]
#[layout(builds = "0.9.22.16..0.9.25.21", fields(u8 { _: 1, opens }, voter,
    in_favour, against, side))]
#[layout(builds = "0.9.25.21..", fields(u8 { voted_yes, opens }, voter,
    in_favour, against, voters, side, closes_in))]
pub struct SurrenderVoteCalled {
    /// Whether this player wants to give up.
    pub voted_yes: bool,
    /// Whether this is the first vote, which brings up the panel.
    pub opens: bool,
    /// The player's champion.
    pub voter: NetId,
    /// How many have said yes.
    pub in_favour: u8,
    /// How many have said no.
    pub against: u8,
    /// How many players have a vote.
    pub voters: u8,
    /// The side that would surrender.
    pub side: Side,
    /// Seconds left in which to vote.
    pub closes_in: f32,
}

/// Says how a vote to surrender ended, or why none can start. If it passed, the server still has
/// to send [`GameEnded`](crate::GameEnded).
///
/// As with [`SurrenderVoteCalled`], a client before 1.0.0.58 can fail if it does not yet have its
/// champion and its interface.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 162, "0.9.25.36" => 160, "1.0.0.74" => 161, "1.0.0.82" => 165, "1.0.0.97" => 166,
    "1.0.0.98" => 167, "1.0.0.103" => 169, "1.0.0.104" => 175, "1.0.0.107" => 176,
    "1.0.0.109" => 177, "1.0.0.110" => 164, "1.0.0.111" => 165, "1.0.0.117" => 166,
    "1.0.0.119" => 167, "1.0.0.124" => 171, "1.0.0.125" => 172, "1.0.0.126" => 173,
    "1.0.0.132" => 174, "1.0.0.135" => 176, "1.0.0.136" => 174, "1.0.0.138" => 176,
    "1.0.0.139" => 175, "1.0.0.144" => 165, "1.0.0.150" => 162, "3.01" => 165, "4.1" => 164,
    "4.11" => 165,
])]
#[layout(builds = "0.9.22.16..1.0.0.147")]
#[layout(builds = "1.0.0.147..4.18", fields(reason: u8, in_favour, against, side))]
#[layout(builds = "4.18..", fields(reason, in_favour, against, side: u16))]
pub struct SurrenderStatus {
    /// What happened, as a number whose meanings are only partly known.
    ///
    /// Before 1.0.0.127, 0 closes the vote on every client, 1 closes it on those of `side`, and
    /// anything over 4 is ignored. On 1.0.0.110, 2 refreshes the panel, while 3 and 4 are notices.
    /// A real 3.8.0.154 server sent 4 after four votes to one.
    pub reason: u32,
    /// How many said yes.
    pub in_favour: u8,
    /// How many said no.
    pub against: u8,
    /// The side whose vote it was. Replay readers for 4.20 expect two more bytes after it.
    pub side: Side,
}
