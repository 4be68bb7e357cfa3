use rift_wire::{NetId, layout};

#[layout(command = bare)]
struct GameWithoutCommand;

#[layout(sent(both, chat, reliable), builds = "..1.0.0.152", command = 7)]
struct EarlyChatWithCommand;

#[layout(sent(server, roster, reliable), command = 300)]
struct TooLarge;

#[layout(sent(client, registration, reliable), command = 7)]
struct NoNetId {
    #[layout(header)]
    unit: NetId,
}

fn main() {}
