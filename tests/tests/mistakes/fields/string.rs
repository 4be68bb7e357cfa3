use rift_wire::layout;

#[layout(command = 7)]
struct Message {
    name: String,
}

fn main() {}
