//! Whatever the server is told, of any message in the catalog, gives no hidden unit away.

use std::collections::BTreeSet;

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use rift_messages::{
    server::{Hearers, Server, ServerError, Unit},
    wire::testing::{self, Style},
    *,
};

use super::{HERO, WARD, three_seats, ward};

const GLIMPSED: NetId = NetId(0x405a_c303);
const SEEN: NetId = NetId(0x405a_c304);
const UNSEEN: NetId = NetId(0x405a_c305);
const GONE: NetId = NetId(0x405a_c306);
const PROP: NetId = NetId(0x405a_c307);
const MARKER: NetId = NetId(0x405a_c308);
const MISSILE: NetId = NetId(0x4000_0100);

/// Each id with the clients that hold it, that see it, and that have it in their own view. Clients 0
/// and 1 are on one side, and 2 is on the other.
const FIELD: [(NetId, [&[u32]; 3]); 8] = [
    (HERO, [&[0, 1, 2], &[0, 1], &[0, 1]]),
    (WARD, [&[2], &[2], &[2]]),
    (GLIMPSED, [&[0, 1, 2], &[2], &[2]]),
    (SEEN, [&[0, 1, 2], &[0, 1, 2], &[0, 2]]),
    (UNSEEN, [&[0, 1], &[0, 1], &[0, 1]]),
    (GONE, [&[], &[], &[]]),
    (PROP, [&[0, 1, 2], &[0, 1, 2], &[]]),
    (MARKER, [&[0, 1, 2], &[0, 1, 2], &[]]),
];

/// A server in the state that `FIELD` describes.
fn field(build: Build) -> Result<Server, ServerError> {
    let mut server = three_seats(build);
    server.spawn(ward())?;
    let sides = [Side::Chaos, Side::Chaos, Side::Order, Side::Chaos];
    for (unit, side) in [GLIMPSED, SEEN, UNSEEN, GONE].into_iter().zip(sides) {
        server.spawn(Unit::new(SpawnUnit { unit, ..Default::default() }, side)?)?;
    }
    let prop = MapProp { prop: PROP, ..Default::default() };
    if prop.header(build).is_ok() {
        server.spawn(Unit::new(prop, Side::Neutral)?)?;
    }
    let marker = SpawnMarker { unit: MARKER, ..Default::default() };
    if marker.header(build).is_ok() {
        server.spawn(Unit::new(marker, Side::Order)?)?;
        server.set_side_sight(Side::Chaos, MARKER, true)?;
    }
    for (side, unit) in [(Side::Chaos, HERO), (Side::Order, GLIMPSED)] {
        server.set_side_sight(side, unit, true)?;
        server.set_side_sight(side, unit, false)?;
    }
    server.set_side_sight(Side::Order, SEEN, true)?;
    server.set_client_sight(ClientId(1), SEEN, false)?;
    server.remove(GONE)?;
    Ok(server)
}

fn hearers(unit: NetId, audience: Hearers) -> &'static [u32] {
    let [holders, seers, watchers] = FIELD.iter().find(|(id, _)| *id == unit).unwrap().1;
    match audience {
        Hearers::Holders => holders,
        Hearers::Owner if unit == HERO => &[0],
        Hearers::Owner | Hearers::Seers => seers,
        Hearers::Watchers => watchers,
        other => panic!("the test does not know {other:?}"),
    }
}

/// A random message of each kind that `build` has and `tell` takes.
pub(super) fn tellable(build: Build, runner: &mut TestRunner) -> Vec<Message> {
    let random = |schema: &'static wire::schema::Message| {
        let route = schema.sent(build)?.route();
        let packet = testing::packets(schema, build, Style::Clean).new_tree(runner).unwrap();
        let message = Message::decode_on(&packet.current(), build, route).unwrap();
        message.audience().map(|_| message)
    };
    Message::CATALOG.messages().into_iter().filter_map(random).collect()
}

#[test]
fn each_message_reaches_just_its_audience_and_names_only_held_units() {
    let (mut runner, mut rng) = (TestRunner::deterministic(), fastrand::Rng::with_seed(1));
    let (mut tried, mut delivered) = (BTreeSet::new(), BTreeSet::new());
    for build in Build::all().step_by(3).chain([Build::NEWEST; 8]) {
        let server = field(build).unwrap();
        for mut message in tellable(build, &mut runner) {
            tried.insert(message.name());
            for _ in 0..4 {
                message.replace_ids(|_| rng.choice(FIELD).unwrap().0);
                let (unit, audience) = message.audience().unwrap();
                // A refusal sends nothing.
                let Ok(sent) = server.clone().tell(message.clone()) else { continue };
                let reached: Vec<_> = sent.iter().map(|delivery| delivery.to.0).collect();
                assert_eq!(reached, hearers(unit, audience), "on {build}: {message:?}");
                for delivery in sent {
                    // By its bytes, which would also show an id that is kept as a plain number.
                    // The ids of `FIELD` are odd enough not to turn up there by chance.
                    let bytes = delivery.message.encode(build).unwrap();
                    for (id, _) in FIELD.iter().filter(|(_, it)| !it[0].contains(&delivery.to.0)) {
                        let is_sent = bytes.windows(4).any(|word| word == id.0.to_le_bytes());
                        assert!(!is_sent, "on {build}, {id} is in {delivery:?}");
                    }
                    delivered.insert(message.name());
                }
            }
        }
    }
    let refused: Vec<_> = tried.difference(&delivered).collect();
    assert!(refused.is_empty(), "these never got through: {refused:?}");
}

/// A client that holds a unit but cannot see it learns from these, so a new one takes some thought.
#[test]
fn few_messages_reach_a_client_that_cannot_see_their_unit() {
    let mut runner = TestRunner::deterministic();
    let all =
        Build::all().step_by(4).chain([Build::NEWEST]).flat_map(|it| tellable(it, &mut runner));
    let wide = all.filter(|it| matches!(it.audience(), Some((_, Hearers::Holders))));
    let expected = [
        "BuildingDied",
        "CapturePointChanged",
        "ChampionDied",
        "ChampionStats",
        "DeathTimer",
        "HealthBar",
        "InhibitorState",
        "InventorySnapshot",
        "Loadout",
        "MapPropChanged",
        "ScoreAdded",
        "SpellSlotChanged",
        "SpellUpgraded",
        "TargetableChanged",
        "UnitDied",
    ];
    assert_eq!(wide.map(|it| it.name()).collect::<BTreeSet<_>>(), expected.into());
}

#[test]
fn an_attack_keeps_its_missile_but_not_the_id_or_place_of_a_hidden_target() {
    let at = Vec3::new(10.0, 20.0, 30.0);
    let strike = Strike { target: WARD, target_at: at, missile: MISSILE, ..Default::default() };
    let attack = Attack { attacker: SEEN, strike, ..Default::default() };
    let sent = field(build!("4.17")).unwrap().tell(attack.clone()).unwrap();

    let strike = Strike { missile: MISSILE, ..Default::default() };
    let blind = Message::from(Attack { strike, ..attack.clone() });
    let messages: Vec<_> = sent.into_iter().map(|delivery| delivery.message).collect();
    assert_eq!(messages, [blind.clone(), blind, attack.into()]);
}

#[test]
fn a_unit_that_comes_into_sight_does_not_show_where_its_hidden_target_is() {
    let (mut server, look) = (field(build!("4.17")).unwrap(), Vec3::new(10.0, 20.0, 30.0));
    server.update(GLIMPSED, |it| (it.view.looking_at, it.view.look) = (WARD, look)).unwrap();
    let gaze = |sent: Result<server::Deliveries, _>| {
        let view = sent.unwrap().into_iter().find_map(|delivery| match delivery.message {
            Message::EnterSight(it) if it.unit == GLIMPSED => it.view,
            _ => None,
        });
        view.map(|view| (view.looking_at, view.look))
    };
    assert_eq!(gaze(server.set_side_sight(Side::Order, GLIMPSED, true)), Some(<_>::default()));
    server.set_side_sight(Side::Order, WARD, true).unwrap();
    server.set_side_sight(Side::Order, GLIMPSED, false).unwrap();
    assert_eq!(gaze(server.set_side_sight(Side::Order, GLIMPSED, true)), Some((WARD, look)));
}
