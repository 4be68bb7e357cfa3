use rift_wire::layout;

#[layout(command = 7, fields(forgotten, end, optional, required))]
struct Message {
    forgotten: Option<u8>,
    optional: Option<u8>,
    required: u8,
}

fn main() {}
