use rift_wire::{Text, layout};

#[layout(command = 7, fields(narrow: u16, name: 40, unbounded, after))]
struct Message {
    narrow: u8,
    name: Text<32>,
    unbounded: Vec<u8>,
    after: u8,
}

fn main() {}
