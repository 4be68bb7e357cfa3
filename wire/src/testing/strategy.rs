//! The proptest strategies.

use std::rc::Rc;

use proptest::{prelude::*, sample::select};

use super::{
    dice::{Dice, Taped},
    generate::Generator,
    leaves::Style,
    search::record,
};
use crate::{
    base::{Build, Route},
    decl::{Catalog, Message},
    packet::Packet,
};

/// Packets of `message` on `build`. They reach full-width text, extreme numbers, empty and long
/// lists, every ending and every arm of a union.
///
/// # Panics
/// If `build` lacks the message.
pub fn packets(message: &'static Message, build: Build, style: Style) -> BoxedStrategy<Vec<u8>> {
    let sender = message.sent(build).expect("the build has the message").route().sender;
    let make = move |dice: &mut Dice| {
        let (hints, due) = <_>::default();
        Generator { dice, build, style, sender, record, nesting: 0, hints, due }.packet(message)
    };
    Taped { make: Rc::new(make), name: message.name() }.boxed()
}

/// Values of a message, or of any message of a set, that `build` can carry.
///
/// # Panics
/// If `build` has none of them.
pub fn values<P: Packet + 'static>(build: Build) -> BoxedStrategy<P> {
    let routed = |message| Some((message, route_in(P::CATALOG, message, build)?));
    let decoded = move |(message, route)| {
        packets(message, build, Style::Clean).prop_map(move |bytes| {
            P::decode_on(&bytes, build, route).expect("the packet follows the schema")
        })
    };
    let messages: Vec<_> = P::CATALOG.messages().into_iter().filter_map(routed).collect();
    select(messages).prop_flat_map(decoded).boxed()
}

/// The route of `message` on `build`, unless it is not there or `catalog` gives its command to
/// another.
pub(super) fn route_in(catalog: Catalog, message: &Message, build: Build) -> Option<Route> {
    let (command, sent) = message.on(build)?;
    let found = catalog.find(build, sent.route(), command)?;
    (found.name() == message.name()).then_some(sent.route())
}
