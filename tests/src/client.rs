//! What must hold of the client model after any messages. The `client` fuzz target checks it, and
//! so does the suite.

use std::collections::BTreeSet;

use rift_messages::{
    ClientId, Message, NetId, Packet, UnitKind,
    client::{Client, Finding, Kind, Rule},
    map,
    wire::testing::fuzz::Input,
};

use crate::sized_packets;

/// Plays a fuzzer's input to a client, and returns its findings.
///
/// The input has packets, each behind its size as a `u16`. An empty one lets three seconds pass,
/// and any other that does not decode is a stage of a soft reconnect.
#[must_use]
pub fn check(input: &[u8]) -> Vec<Finding> {
    let Some(input) = Input::parse(input) else { return Vec::new() };
    let mut client = Client::new(input.build, ClientId(0));
    let findings = play(&mut client, input);
    client.restart();
    assert_eq!((client.objects().len(), client.regions().count()), (0, 0), "after a restart");
    assert_eq!(play(&mut client, input), findings, "a restarted client remembers something");
    findings
}

fn play(client: &mut Client, Input { build, route, bytes, .. }: Input<'_>) -> Vec<Finding> {
    let (mut findings, mut now) = (Vec::new(), 0.0);
    for (number, packet) in (0..).zip(sized_packets(bytes)) {
        let before = held(client);
        let message = Message::decode_on(packet, build, route).ok();
        match (&message, packet) {
            (Some(message), _) => {
                let found = client.receive(message, number);
                found.iter().for_each(|finding| check_finding(finding, message, number));
                check_effect(client, message, &before, &found);
                findings.extend(found);
            }
            (None, []) => {
                client.advance(3.0);
                now += 3.0;
                let mut ends = client.regions().filter_map(|region| region.ends_at);
                assert_eq!(ends.find(|end| *end <= now), None, "a region outlasts its end");
            }
            (None, [stage, ..]) => client.soft_reconnect((*stage).into()),
        }
        for &id in held(client).difference(&before) {
            let is_named = message.as_ref().is_some_and(|it| it.mentions(id) || id == NetId::NONE);
            assert!(is_named || map::is_object_id(id), "{id} comes from nowhere: {message:?}");
        }
        check_world(client);
    }
    let last = client.finish();
    assert!(last.is_sorted_by_key(|finding| finding.packet), "{last:?}");
    for finding in &last {
        let unit = client.object(finding.object).expect("a last finding is about a held unit");
        let is_champion = finding.rule == Rule::NeverDrawn;
        assert!(unit.kind.walks() && (unit.kind == Kind::Champion) == is_champion, "{finding}");
        assert!(is_champion || !unit.sight.ever, "{finding}");
    }
    [findings, last].concat()
}

fn held(client: &Client) -> BTreeSet<NetId> {
    client.objects().iter().map(|object| object.id).collect()
}

/// Whether `message`, or one that it carries at any depth, has this name.
fn has(message: &Message, name: &str) -> bool {
    message.name() == name || message.carried().iter().any(|inner| has(inner, name))
}

/// A finding blames this message, or an earlier one that came before its object did. It prints as
/// one line, whatever text the packet had.
fn check_finding(finding: &Finding, message: &Message, number: u64) {
    let is_own = finding.packet == number && has(message, finding.message);
    let is_earlier = finding.packet < number && finding.rule == Rule::NotHeld;
    assert!(is_own || is_earlier, "{finding:?} for packet {number}, {message:?}");
    assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
}

/// A message has done what it says. `before` has the objects that were held when it came.
fn check_effect(
    client: &mut Client,
    message: &Message,
    before: &BTreeSet<NetId>,
    found: &[Finding],
) {
    // A client that is catching up passes over some creations without a finding.
    if let Some((id, _)) = UnitKind::created_by(message)
        && found.is_empty()
        && !client.stage_mut().resyncing
    {
        assert!(client.object(id).is_some(), "{message:?} makes nothing, and no finding says so");
    }
    let sight = |id| client.object(id).map(|object| object.sight);
    let is_done = match message {
        Message::EnterSight(it) => sight(it.unit).is_none_or(|sight| sight.side && sight.ever),
        Message::EnterLocalSight(it) => {
            sight(it.unit).is_none_or(|sight| sight.local && sight.ever)
        }
        Message::LeaveSight(it) => {
            sight(it.unit).is_none_or(|sight| !sight.side) && held(client).is_superset(before)
        }
        Message::LeaveLocalSight(it) => {
            sight(it.unit).is_none_or(|sight| !sight.local) && held(client).is_superset(before)
        }
        Message::ChampionRemoved(it) => {
            client.object(it.champion).is_none_or(|object| object.kind != Kind::Champion)
        }
        Message::RegionRemoved(it) => client.regions().all(|region| region.id != Some(it.region)),
        Message::FogSet(it) => client.is_fog_drawn() == it.drawn,
        Message::Unknown(_) => found.is_empty() && held(client) == *before,
        _ => true,
    };
    assert!(is_done, "{message:?} has not done what it says");
}

/// The ways of asking a client what it holds agree with each other.
fn check_world(client: &Client) {
    let objects = client.objects();
    assert!(objects.is_sorted_by(|one, next| one.id < next.id), "two objects share an id");
    for object in objects {
        let found = client.object(object.id);
        assert!(found.is_some_and(|it| std::ptr::eq(it, object)), "{object:?} is {found:?}");
        assert!(object.sight.ever || !(object.sight.side || object.sight.local), "{object:?}");
    }
    if let Some(own) = client.own_champion() {
        assert_eq!((own.kind, own.client), (Kind::Champion, Some(client.id())));
    }
    let mut ids = BTreeSet::new();
    for id in client.regions().filter_map(|region| region.id) {
        assert!(ids.insert(id), "two regions have the id {id}");
    }
}
