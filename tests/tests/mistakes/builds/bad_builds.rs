use rift_wire::layout;

#[layout(command = ["1.0.0.x" => 1, "4.2" => 2, "4.1" => 3])]
struct AllAtOnce {
    #[layout(builds = "4.12..4.3")]
    reversed: u8,
    #[layout(builds = "..=5.1")]
    out_of_span: u8,
    #[layout(builds = "3.16..")]
    no_such_patch: u8,
    #[layout(builds = "1.0.0.137..")]
    unlisted: u8,
    #[layout(builds = 4.20)]
    unquoted: u8,
}

// Its users hear nothing of all that.
fn main() {
    let message = AllAtOnce { reversed: 1, ..Default::default() };
    let _ = rift_wire::Packet::encode(&message, rift_wire::build!("4.20"));
    let _ = rift_wire::build!("4.21");
}
