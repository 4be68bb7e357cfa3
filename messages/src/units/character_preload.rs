use rift_wire::{Text, field::CutShort, layout};

/// Has a client load a character before it is needed.
#[layout(sent(server, events, reliable), command = ["4.6" => 137, "4.11" => 138])]
pub struct CharacterPreload {
    /// The skin to load.
    pub skin: i32,
    /// The character to load.
    #[layout(as = ["4.20" => CutShort])]
    pub character: Text<64>,
}
