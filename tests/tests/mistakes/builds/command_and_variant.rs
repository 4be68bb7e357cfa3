use rift_wire::layout;

#[layout(command = ["4.1" => 7])]
#[layout(builds = "4.1..4.18", fields(a))]
struct NoVariant {
    a: u8,
}

#[layout(command = ["4.1" => 7, "4.18" => none])]
#[layout(builds = "4.1..=4.20", fields(a))]
struct NoCommand {
    a: u8,
}

fn main() {}
