use rift_wire::layout;

#[layout(builds = "4.1..")]
struct Late {
    level: u8,
}

#[layout(builds = "3.01..", command = 7)]
struct Message {
    late: Late,
}

fn main() {}
