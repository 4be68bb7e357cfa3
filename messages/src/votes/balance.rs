use rift_wire::{NetId, layout};

use crate::{Side, other_sign::OtherSign};

/// A player's yes or no to helping the side that is behind. It answers a [`BalanceVote`], and from
/// 3.6 the chat command `/equalize` also sends it.
#[layout(sent(client, requests, reliable), command = ["3.01" => 251, "4.1" => 250, "4.11" => 251])]
#[layout(fields(u8 { in_favour }))]
pub struct BalanceVoteAnswer {
    /// Whether the player agrees to the help.
    pub in_favour: bool,
}

/// The no that a player gives with the chat command `/noequalize`.
///
/// The command needs [`balance_vote_commands`](crate::MatchFeatures::balance_vote_commands), and
/// does not work in the tutorial. The body is shaped like a [`BalanceVote`] but carries nothing.
#[layout(sent(client, requests, reliable), command = ["3.5" => 250, "4.1" => 249, "4.11" => 250])]
#[layout(fields(flags, voter, _: 23))]
pub struct BalanceVoteRefused {
    /// Zero, except that the high bits can be junk from 4.18.
    pub flags: u8,
    /// Left zero, so only the connection shows who voted.
    pub voter: NetId,
}

/// Shows that a player has voted on helping the side that is behind, with the count so far.
///
/// Each player gives one [`BalanceVoteAnswer`]. A client that has no champion ignores the vote.
/// This and [`BalanceResult`] may also exist on 3.01 and 3.02, but are not recorded there.
#[layout(sent(server, events, reliable), command = ["3.03" => 250, "4.1" => 249, "4.11" => 250])]
#[layout(fields(u8 { voted_yes, opens }, voter,
    in_favour, against, voters, side, closes_in, grant))]
pub struct BalanceVote {
    /// Whether this player agrees to the help.
    pub voted_yes: bool,
    /// Whether this is the first vote. Only then does a client take `voters` and `closes_in`.
    pub opens: bool,
    /// The player's champion.
    pub voter: NetId,
    /// How many have said yes.
    pub in_favour: u8,
    /// How many have said no.
    pub against: u8,
    /// How many players have a vote.
    pub voters: u8,
    /// The side that decides.
    #[layout(as = OtherSign, width = i32)]
    pub side: Side,
    /// Seconds left in which to vote.
    pub closes_in: f32,
    /// The help that is proposed.
    pub grant: BalanceGrant,
}

/// Says how a [`BalanceVote`] ended, or why none can start.
#[layout(sent(server, events, reliable), command = ["3.03" => 252, "4.1" => 251, "4.11" => 252])]
pub struct BalanceResult {
    /// Whether it passed, failed or was not allowed.
    pub result: BalanceOutcome,
    /// How many said yes.
    pub in_favour: u8,
    /// How many said no.
    pub against: u8,
    /// The side that decided.
    #[layout(as = OtherSign, width = i32)]
    pub side: Side,
    /// The help that was given.
    pub grant: BalanceGrant,
}

/// What the side that is behind gets if a [`BalanceVote`] passes.
#[layout]
pub struct BalanceGrant {
    /// An amount of gold.
    pub gold: f32,
    /// Points of experience.
    pub experience: i32,
    /// A number of turrets.
    pub turrets: i32,
}

/// What came of a [`BalanceVote`], or of asking for one.
#[layout]
pub enum BalanceOutcome {
    /// Too few said yes.
    #[layout(value = 0)]
    Failed,
    /// It is too early in the match to vote.
    #[layout(value = 1)]
    NotYet,
    /// The side does not have a lead in gold.
    #[layout(value = 2)]
    NotAheadInGold,
    /// The side does not have a lead in levels.
    #[layout(value = 3)]
    NotAheadInLevels,
    /// Not enough time has passed since the previous vote.
    #[layout(value = 4)]
    TooSoon,
    /// The player has had their say.
    #[layout(value = 5)]
    AlreadyVoted,
    /// The vote passed.
    #[layout(value = 6)]
    Agreed,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
