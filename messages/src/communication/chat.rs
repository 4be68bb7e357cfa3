use rift_wire::{ClientId, LongText, NetId, Text, field::Terminated, layout};

use crate::other_sign::OtherSign;

/// A line of chat. The speaker sends it to the server, which sends it on to each listener.
#[layout(sent(both, chat, reliable), command = ["0.8.13.26" => bare, "1.0.0.152" => 104])]
#[layout(builds = "..0.9.22.14", fields(text as Terminated))]
// The last byte is a zero that the size leaves out. Most clients read up to it.
#[layout(builds = "0.9.22.14..3.02", fields(speaker, unit, is_key, audience,
    size(text): u32, text, _: 1))]
#[layout(builds = "3.02..", fields(speaker, unit, is_key, audience,
    _: u32 = len(argument), size(text): u32, argument, text, _: 1))]
pub struct Chat {
    /// The client that speaks.
    pub speaker: ClientId,
    /// The unit that the line is put down to, if `speaker` is nobody.
    #[layout(builds = "1.0.0.152..")]
    pub unit: NetId,
    /// Whether `text` is a key, which the listener looks up in its own language.
    #[layout(builds = "1.0.0.152..")]
    pub is_key: bool,
    /// Who is to read it.
    #[layout(as = ["1.0.0.152" => OtherSign], width = ["1.0.0.152" => i32])]
    pub audience: ChatAudience,
    /// What goes into the gap of a text that was looked up.
    pub argument: Text<32>,
    /// The line.
    pub text: LongText,
}

/// Who is to read a line of chat.
#[layout]
pub enum ChatAudience {
    /// Both sides.
    #[layout(value = 0)]
    Everyone,
    /// The speaker's side.
    #[layout(value = 1)]
    Team,
    /// Any other number, which a client shows as said to everyone.
    #[layout(other)]
    Other(u32),
}

/// Writes a line of the server's own in a client's chat.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.154" => 244, "3.01" => 247, "4.1" => 246, "4.11" => 247,
])]
pub struct SystemMessage {
    /// The unit that the line is put down to, if any. Clients ignore it from 4.17.
    pub source: NetId,
    /// The line, in UTF-8.
    pub text: Text<512>,
}

/// Shows a player under a chat restriction how much more they may say.
#[layout(sent(server, events, reliable), command = ["3.02" => 249, "4.1" => 248, "4.11" => 249])]
pub struct ChatAllowance {
    /// How many more lines they may send. The client prints the number even if it is negative.
    pub lines_left: i32,
}
