use rift_wire::layout;

#[layout(command = 7, fields(u8 { slot: 7, first, second }, u8 { count }))]
struct Message {
    slot: u8,
    first: bool,
    #[layout(builds = "4.1..")]
    second: bool,
    count: u8,
}

fn main() {}
