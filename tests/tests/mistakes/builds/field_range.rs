use rift_wire::layout;

#[layout(builds = "4.1..", command = 7)]
#[layout(builds = "..4.18", fields(early, left_out))]
#[layout(builds = "4.18..", fields(early))]
struct Message {
    #[layout(builds = "3.01..")]
    early: u8,
    #[layout(builds = "4.10..")]
    left_out: u8,
    nowhere: u8,
}

fn main() {}
