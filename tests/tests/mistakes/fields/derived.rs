use rift_wire::layout;

#[layout(command = 7, fields(late, len(late): u8, has(plain): u8, plain))]
struct Message {
    late: Vec<u8>,
    plain: u8,
}

fn main() {}
