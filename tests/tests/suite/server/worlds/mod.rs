//! After any calls, a client that has just joined holds the same world as one that was there all
//! along, neither finds a fault, and no client was told what it may not see.

mod game;
mod moves;
mod picture;

use game::Game;
use proptest::test_runner::TestRunner;
use rift_messages::{
    client::Client,
    server::{Server, Unit},
    *,
};

use super::{HERO, WARD, secrecy::tellable};

/// `MATCHES` sets how many are played on each build.
#[test]
fn a_client_that_has_just_joined_holds_the_world_of_one_that_was_always_there() {
    let matches = std::env::var("MATCHES").map_or(1, |count| count.parse().unwrap());
    let (mut delivered, mut compared) = (0, 0);
    for (build, round) in Build::all().flat_map(|build| (0..matches).map(move |it| (build, it))) {
        let mut game = Game::new(build, round * 1000 + build.index() as u64);
        for _ in 0..3 {
            (0..70).for_each(|_| game.play());
            compared += game.compare();
        }
        delivered += game.delivered;
    }
    assert!(delivered > 50_000 && compared > 50_000, "{delivered} and {compared} show too little");
}

/// The matches above have a choice of messages. This has each one that `tell` takes about a unit.
#[test]
fn whatever_is_said_of_a_unit_reaches_those_who_see_it_later() {
    let mut runner = TestRunner::deterministic();
    for build in Build::all().step_by(4).chain([Build::NEWEST]) {
        let mut server = Server::new(Target::new(build).with_origin(map::origin(1).unwrap()));
        let hero = CreateChampion { champion: HERO, client_id: ClientId::NONE, ..<_>::default() };
        server.spawn(Unit::new(hero, Side::Order).unwrap()).unwrap();
        server
            .spawn(Unit::new(SpawnUnit { unit: WARD, ..<_>::default() }, Side::Order).unwrap())
            .unwrap();
        // One sees all along, one looks away, and one comes late.
        let mut clients = [0, 1, 2].map(|id| Client::new(build, ClientId(id)));
        let mut deliver = |sent: server::Deliveries| {
            for it in sent {
                let message = Message::decode(&it.message.encode(build).unwrap(), build).unwrap();
                clients[it.to.0 as usize].receive(&message, 0);
            }
        };
        deliver(server.join(ClientId(0), Side::Order).unwrap());
        deliver(server.join(ClientId(1), Side::Chaos).unwrap());
        for sees in [true, false] {
            for unit in [HERO, WARD] {
                deliver(server.set_side_sight(Side::Chaos, unit, sees).unwrap());
                for mut message in tellable(build, &mut runner) {
                    message.replace_ids(|_| unit);
                    // These would end the ward, or are for champions only.
                    if unit == HERO
                        || !["Die", "Death", "Inhibitor", "GoldEarned"]
                            .iter()
                            .any(|it| message.name().contains(it))
                    {
                        deliver(server.tell(message).unwrap_or_default());
                    }
                }
            }
        }
        for unit in [HERO, WARD] {
            deliver(server.set_side_sight(Side::Chaos, unit, true).unwrap());
        }
        deliver(server.join(ClientId(2), Side::Chaos).unwrap());
        for unit in [HERO, WARD] {
            let [always, again, late] = clients.each_ref().map(|it| picture::lasting(it, unit));
            assert!(always.len() > 8, "on {build}: {always:?}");
            picture::assert_same(&always, &again, &format!("on {build}, seeing {unit} again"));
            picture::assert_same(&always, &late, &format!("on {build}, first seeing {unit}"));
        }
    }
}
