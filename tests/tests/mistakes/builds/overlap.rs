use rift_wire::layout;

#[layout(builds = "4.1..", command = 7)]
#[layout(builds = "4.1..=4.11", fields(a, b))]
#[layout(builds = "4.11..", fields(b, a))]
struct Variants {
    a: u8,
    b: u8,
}

#[layout(builds = "1.0.0.110..=1.0.0.121", command = 205)]
#[layout(builds = "1.0.0.120..", command = 206)]
struct Commands;

fn main() {}
