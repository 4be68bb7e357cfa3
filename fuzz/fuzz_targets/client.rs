//! The client model takes any messages, each behind its size as a `u16`, without a panic.
#![no_main]

use rift_messages::{ClientId, Message, Packet, client::Client};
use rift_wire::testing::fuzz::Input;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(Input { build, route, mut bytes, .. }) = Input::parse(input) else { return };
    let mut client = Client::new(build, ClientId(0));
    while let Some((size, rest)) = bytes.split_first_chunk()
        && let Some((packet, rest)) = rest.split_at_checked(u16::from_le_bytes(*size).into())
    {
        match Message::decode_on(packet, build, route) {
            Ok(message) => _ = client.receive(&message, 0),
            Err(_) if packet.is_empty() => client.advance(3.0),
            Err(_) => client.soft_reconnect(packet[0].into()),
        }
        bytes = rest;
    }
    for finding in client.finish() {
        assert!(client.object(finding.object).is_some());
    }
});
