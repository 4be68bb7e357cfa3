use rift_wire::layout;

#[layout(build = "4.1..", command = 7, sent(sever))]
struct Message {
    #[layout(length = u8)]
    items: Vec<u8>,
    #[layout(default)]
    level: u8,
}

#[layout(command = 8)]
fn misplaced() {}

fn main() {}
