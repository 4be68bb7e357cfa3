//! The messages of joining, chat, orders, casts, replication and events.

mod captures;
mod facts;
mod meaning;
mod models;
mod names;
mod samples;

use std::sync::LazyLock;

use rift_messages::{Build, Channel, Message, Packet, Route, Sender, wire};
use rift_tests::{json, through_json};
use serde_json::Value;

/// The messages that `conformance` has no cases for, and so leaves to this module.
pub static MESSAGES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let cases: Vec<_> = include_str!("../conformance/variants.jsonl").lines().map(json).collect();
    let names = Message::CATALOG.messages().into_iter().map(wire::schema::Message::name);
    names.filter(|name| cases.iter().all(|case| case["message"] != *name)).collect()
});

/// The route that a line of a `.jsonl` sample gives.
fn route_of(line: &Value, build: Build) -> Route {
    let sender = if line["sender"] == "client" { Sender::Client } else { Sender::Server };
    let number = line["channel"].as_u64().unwrap().try_into().unwrap();
    Route::new(sender, Channel::from_number(number, build).unwrap())
}

/// The message in `bytes`, which must come back exactly, also by way of JSON.
#[track_caller]
fn exact(bytes: &[u8], build: Build, route: Route) -> Message {
    let at = format!("on {build}, {}", const_hex::display(bytes));
    let message =
        Message::decode_on(bytes, build, route).unwrap_or_else(|error| panic!("{at}: {error}"));
    for copy in [&message, &through_json(&message)] {
        let again = copy.encode(build).unwrap_or_else(|error| panic!("{at}: {error}"));
        assert_eq!(const_hex::encode(again), const_hex::encode(bytes), "{} {at}", copy.name());
    }
    assert_eq!(wire::explain(Message::CATALOG, bytes, build, route)[0].error, None, "{at}");
    message
}
