use rift_wire::layout;

#[layout(builds = "4.1..", command = 7)]
struct First;

#[layout(builds = "4.18..", command = 7)]
struct Second;

#[layout(sent(client), command = 7)]
struct OtherSender;

#[layout(set)]
enum Set {
    First,
    OtherSender,
    Second,
}

fn main() {}
