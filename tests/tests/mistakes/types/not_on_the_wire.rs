use rift_wire::layout;

#[layout(command = 7)]
struct Message {
    letter: char,
}

fn main() {}
