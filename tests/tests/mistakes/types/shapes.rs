use rift_wire::{Text, layout};

#[layout(command = 7, fields(narrow: u16, unbounded, after))]
struct Message {
    narrow: u8,
    unbounded: Vec<u8>,
    after: u8,
}

#[layout(command = 8, fields(name: 40))]
struct Named {
    name: Text<32>,
}

#[layout(command = 9)]
struct Nested {
    #[layout(len = u8)]
    lists: Vec<Vec<u8>>,
}

fn main() {}
