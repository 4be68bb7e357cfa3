//! What a change costs the server's side, on a small field and a large one.

use std::hint::black_box;

use rift_messages::{
    ClientId, LevelUp, Motion, NetId, Side, SpawnUnit, Vec2, build,
    server::{Server, Unit},
};
use rift_peers::stopwatch::race;

use crate::heading;

const FIRST: u32 = 0x4000_0000;

/// One change about the unit with this id. The second id has never been used.
type Change = fn(&mut Server, NetId, NetId);

const CHANGES: [(&str, Change); 4] = [
    ("A unit comes into sight and leaves it", |server, unit, _| {
        for sees in [true, false] {
            black_box(server.set_side_sight(Side::Order, unit, sees).unwrap());
        }
    }),
    ("A unit's state is updated", |server, unit, _| {
        server
            .update(unit, |state| state.set_motion(Motion::standing(Vec2::new(1.0, 2.0))))
            .unwrap();
    }),
    ("A unit levels up", |server, unit, _| {
        black_box(server.tell(LevelUp { unit, level: 2, ..Default::default() }).unwrap());
    }),
    ("A unit is spawned and removed", |server, _, fresh| {
        black_box((server.spawn(ward(fresh)).unwrap(), server.remove(fresh).unwrap()));
    }),
];

pub fn run() {
    heading(&["Server, ten clients", "200 units, ns", "2,000 units, ns", "ratio"]);
    for (name, change) in CHANGES {
        let [small, large] = race([&mut playing(200, change), &mut playing(2000, change)]);
        println!("| {name} | {small:.0} | {large:.0} | {:.2}x |", large / small);
    }
}

fn ward(unit: NetId) -> Unit {
    Unit::new(SpawnUnit { unit, ..Default::default() }, Side::Chaos).unwrap()
}

fn playing(units: u32, change: Change) -> impl FnMut() {
    let mut server = Server::new(build!("4.20"));
    for (client, side) in (0..10).zip([Side::Order, Side::Chaos].into_iter().cycle()) {
        server.join(ClientId(client), side).unwrap();
    }
    for unit in FIRST..FIRST + units {
        server.spawn(ward(NetId(unit))).unwrap();
    }
    let (mut rng, mut fresh) = (fastrand::Rng::with_seed(7), FIRST + units);
    move || {
        fresh += 1;
        change(&mut server, NetId(FIRST + rng.u32(..units)), NetId(fresh));
    }
}
