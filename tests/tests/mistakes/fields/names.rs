use rift_wire::layout;

#[layout(command = 7, fields(unit, sied, unit, len(items): u8, width(items): u8))]
struct Message {
    unit: u32,
    side: u8,
    items: Vec<u8>,
    residue: u8,
}

fn main() {}
