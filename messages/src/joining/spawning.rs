use rift_wire::layout;

/// Says that the client has loaded the map and can take the objects on it. Despite the name, it
/// selects nothing.
///
/// The server answers with [`SpawnStart`], the objects, and [`SpawnEnd`]. It must not do so
/// sooner: from 3.10 a client drops nearly everything that arrives before it has sent this.
#[layout(sent(client, requests, reliable), command = [
    "0.8.13.26" => 15, "1.0.0.110" => 189, "1.0.0.111" => 190, "1.0.0.117" => 191,
    "1.0.0.119" => 192, "1.0.0.124" => 196, "1.0.0.125" => 197, "1.0.0.126" => 198,
    "1.0.0.132" => 199, "1.0.0.135" => 201, "1.0.0.136" => 199, "1.0.0.138" => 201,
    "1.0.0.139" => 200, "1.0.0.141" => 202, "1.0.0.144" => 190, "1.0.0.150" => 187, "3.01" => 190,
    "4.1" => 189, "4.11" => 190,
])]
pub struct CharacterSelected {}

/// Opens the run of messages that fills a joining client's world with champions, turrets and props.
///
/// The counts of bots let the client work out the size of each side, and with it the set of
/// starting places that [`CreateChampion`](crate::CreateChampion) picks from.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 5, "1.0.0.110" => 96, "1.0.0.117" => 97, "1.0.0.119" => 98, "1.0.0.124" => 101,
    "1.0.0.132" => 102, "1.0.0.138" => 104, "1.0.0.144" => 98, "1.0.0.150" => 95, "3.01" => 97,
    "4.11" => 98,
])]
pub struct SpawnStart {
    /// A number that no client is known to use. Leave it zero.
    #[layout(builds = "..1.0.0.104")]
    pub count: u8,
    /// How many bots play for [`Side::Order`](crate::Side::Order).
    #[layout(builds = "1.0.0.104..")]
    pub order_bots: u8,
    /// How many play for [`Side::Chaos`](crate::Side::Chaos).
    #[layout(builds = "1.0.0.104..")]
    pub chaos_bots: u8,
}

/// Closes the run that [`SpawnStart`] opened, which must have created the client's own champion.
/// [`ClientReady`](crate::ClientReady) follows within a few seconds.
#[layout(sent(server, events, reliable), command = [
    "0.8.13.26" => 12, "1.0.0.110" => 18, "1.0.0.144" => 17,
])]
pub struct SpawnEnd {}

/// Takes a returning client out of the catching-up mode that
/// [`Reconnected`](crate::Reconnected) put it in. While in that mode, it ignores messages that
/// would create a minion or monster that it already holds.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 119, "1.0.0.63" => 122, "1.0.0.74" => 123, "1.0.0.82" => 127, "1.0.0.97" => 128,
    "1.0.0.103" => 130, "1.0.0.107" => 131, "1.0.0.109" => 132, "1.0.0.110" => 69,
    "1.0.0.117" => 70, "1.0.0.119" => 71, "1.0.0.124" => 73, "1.0.0.132" => 74, "1.0.0.138" => 75,
    "1.0.0.143" => none,
])]
pub struct ResyncEnded {}
