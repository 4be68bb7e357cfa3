use rift_wire::layout;

/// Sets whether the fog of war is drawn. What the client can see stays as it is.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.98" => 135, "1.0.0.103" => 137, "1.0.0.107" => 138, "1.0.0.109" => 139,
    "1.0.0.110" => 171, "1.0.0.111" => 172, "1.0.0.117" => 173, "1.0.0.119" => 174,
    "1.0.0.124" => 178, "1.0.0.125" => 179, "1.0.0.126" => 180, "1.0.0.132" => 181,
    "1.0.0.135" => 183, "1.0.0.136" => 181, "1.0.0.138" => 183, "1.0.0.139" => 182,
    "1.0.0.144" => 171, "1.0.0.150" => 168, "3.01" => 171, "4.1" => 170, "4.11" => 171,
])]
#[layout(builds = "..1.0.0.147", fields(drawn))]
#[layout(builds = "1.0.0.147..", fields(u8 { drawn }))]
pub struct FogSet {
    /// Whether to draw it.
    #[layout(builds = "1.0.0.104..", default = true)]
    pub drawn: bool,
}
