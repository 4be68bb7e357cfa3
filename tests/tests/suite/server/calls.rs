//! What each of the server's calls sends.

use std::time::Duration;

use rift_messages::{
    client::Client,
    server::{Deliveries, Hearers, Life, Recipients, Server, ServerError, Unit},
    *,
};

use super::{HERO, WARD, summary, three_seats, ward};

const PATH: [Vec2; 2] = [Vec2::new(1001.0, 1001.0), Vec2::new(2001.0, 1001.0)];

fn tick(server: &mut Server, millis: u64) -> Deliveries {
    server.tick(Duration::from_millis(millis))
}

/// A server with one client, whose champion is `HERO`.
fn alone(target: Target) -> Server {
    let mut server = Server::new(target);
    let hero = CreateChampion { champion: HERO, ..Default::default() };
    server.spawn(Unit::new(hero, Side::Order).unwrap()).unwrap();
    server.join(ClientId(0), Side::Order).unwrap();
    server
}

fn on_map(build: Build) -> Target {
    Target::new(build).with_origin(map::origin(1).unwrap())
}

fn answer(server: &mut Server, sent: &Deliveries) {
    for it in sent {
        let answer: Message = match it.message {
            Message::Replication(Replication { sync_id, .. }) => {
                TransientAck { sync_id, ..<_>::default() }.into()
            }
            Message::WaypointGroup(WaypointGroup { sync_id, .. })
            | Message::Path(movement::Path { sync_id, .. }) => {
                WaypointAck { sync_id, ..<_>::default() }.into()
            }
            _ => continue,
        };
        assert!(server.acknowledge(it.to, &answer));
    }
}

#[test]
fn a_unit_walks_in_world_units_on_every_build_with_or_without_an_origin() {
    for target in Build::all().flat_map(|build| [on_map(build), Target::new(build)]) {
        let (mut server, build) = (alone(target), target.build());
        let files = client::Files { origin: map::origin(1), ..<_>::default() };
        let mut clients = [0, 1].map(|id| Client::with_files(build, ClientId(id), files.clone()));
        let mut sent = server.join(ClientId(0), Side::Order).unwrap();
        server.walk(HERO, &PATH, 200.0).unwrap();
        sent.extend(tick(&mut server, 0));
        sent.extend(tick(&mut server, 1000));
        sent.extend(server.join(ClientId(1), Side::Order).unwrap());
        for it in sent {
            let message = Message::decode(&it.message.encode(build).unwrap(), build).unwrap();
            assert_eq!(clients[it.to.0 as usize].receive(&message, 0), []);
        }
        assert_eq!(server.position(HERO), Some(Vec2::new(1201.0, 1001.0)));
        assert_eq!(clients[1].object(HERO).unwrap().at, server.position(HERO), "on {build}");
        for client in clients {
            assert_eq!(client.object(HERO).unwrap().destination(), Some(PATH[1]), "on {build}");
        }
    }
}

#[test]
fn a_path_is_restated_from_the_new_place_until_it_is_acknowledged() {
    let mut server = alone(on_map(build!("1.0.0.74")));
    server.walk(HERO, &PATH, 400.0).unwrap();
    let first = tick(&mut server, 0);
    assert_eq!(tick(&mut server, 100), []);
    let second = tick(&mut server, 250);
    let [Message::WaypointGroup(old), Message::WaypointGroup(new)] =
        [&first[0].message, &second[0].message]
    else {
        panic!("{first:?} {second:?}");
    };
    assert!(new.sync_id > old.sync_id);
    assert_eq!(new.movements[0].path, vec![Vec2::new(1101.0, 1001.0), PATH[1]].into());

    // The answer to an earlier path does not do for a later one.
    server.stop(HERO).unwrap();
    answer(&mut server, &second);
    let third = tick(&mut server, 300);
    assert_eq!(summary(Ok(third.clone())), "0 WaypointGroup");
    answer(&mut server, &third);
    assert_eq!(tick(&mut server, 9000), []);
}

#[test]
fn no_unreliable_path_can_overtake_its_units_creation() {
    let mut server = alone(on_map(build!("1.0.0.130")));
    server.spawn(ward()).unwrap();
    server.set_side_sight(Side::Order, WARD, true).unwrap();
    for expected in ["0 Path", "0 WaypointGroup"] {
        server.walk(WARD, &PATH, 300.0).unwrap();
        let sent = tick(&mut server, 0);
        answer(&mut server, &sent);
        assert_eq!(summary(Ok(sent)), expected);
    }
}

#[test]
fn bad_paths_are_refused() {
    let mut server = alone(on_map(build!("4.12")));
    let off = [[Vec2::new(f32::NAN, 0.0)], [Vec2::new(1e9, 0.0)]];
    for (path, speed, cause) in [
        (&[][..], 1.0, "needs from 1 to 127 points"),
        (&[PATH[0]; 128], 1.0, "needs from 1 to 127 points"),
        (&off[0], 1.0, "has a point that is off the map"),
        (&off[1], 1.0, "has a point that is off the map"),
        (&PATH, 0.0, "needs a speed above zero"),
    ] {
        assert_eq!(server.walk(HERO, path, speed), Err(ServerError::BadPath(HERO, cause)));
    }
    assert_eq!(tick(&mut server, 1000), []);
}

#[test]
fn values_go_when_changed_to_those_who_may_have_them_until_acknowledged() {
    let (mut server, build) = (three_seats(build!("4.12")), build!("4.12"));
    let table = ValueTable::new(UnitKind::Champion, build).unwrap();
    let read = |sent: &Deliveries| -> Vec<_> {
        let values = |it: &server::Delivery| match &it.message {
            Message::Replication(batch) => (it.to.0, table.read(&batch.units[0]).unwrap()),
            other => panic!("{other:?}"),
        };
        sent.iter().map(values).collect()
    };
    let public = UnitValues::new().with(value::ARMOR, 30.0);
    let all = public.clone().with(value::GOLD, 475.0).with(value::SPELL_COST[0], 60.0);
    server.set_values(HERO, &all).unwrap();
    let first = tick(&mut server, 0);
    assert_eq!(read(&first), [(0, all.clone()), (1, public.clone())]);
    assert_eq!(tick(&mut server, 200), []);

    answer(&mut server, &first[..1].to_vec());
    let again = tick(&mut server, 300);
    assert_eq!(read(&again), [(1, public)]);
    answer(&mut server, &again);
    server.set_values(HERO, &all.with(value::GOLD, 500.0)).unwrap();
    assert_eq!(read(&tick(&mut server, 900)), [(0, UnitValues::new().with(value::GOLD, 500.0))]);
}

#[test]
fn a_build_without_a_table_says_so() {
    let (build, values) = (build!("1.0.0.74"), UnitValues::new().with(value::HEALTH, 9.0));
    let error = ValueError::NoTable { kind: UnitKind::Champion, build };
    assert_eq!(alone(build.into()).set_values(HERO, &values), Err(error.clone().into()));

    let mut server = alone(Target::new(build).lossy());
    server.set_values(HERO, &values).unwrap();
    assert_eq!(server.dropped_values(), [error]);
    assert_eq!(summary(Ok(tick(&mut server, 0))), "0 EnterLocalSight");
}

#[test]
fn a_killer_is_named_if_it_is_held_and_the_victim_never_stands_in() {
    let killer_of = |sent: Deliveries| match &sent[0].message {
        Message::UnitDied(it) => Some(it.death.killer),
        Message::ChampionDied(it) => Some(it.killer),
        other => other.name().ne("ForceDeath").then(|| panic!("{other:?}")),
    };
    for build in Build::all() {
        let nobody = (build < build!("1.0.0.103")).then(|| map::object_id("HQ_T2"));
        let mut server = alone(build.into());
        server.spawn(ward()).unwrap();
        let kill = |server: &Server| {
            let (mut server, mut client) = (server.clone(), Client::new(build, ClientId(0)));
            let sent = server.kill(HERO, WARD, Duration::from_secs(9)).unwrap();
            client.receive(&CreateChampion { champion: HERO, ..<_>::default() }.into(), 0);
            assert_eq!(client.receive(&sent[0].message, 0), []);
            assert!(client.object(HERO).unwrap().dead && server.life(HERO) == Some(Life::Dead));
            killer_of(sent)
        };
        assert_eq!(kill(&server), nobody, "never seen, on {build}");
        server.set_side_sight(Side::Order, WARD, true).unwrap();
        server.set_side_sight(Side::Order, WARD, false).unwrap();
        assert_eq!(kill(&server), Some(WARD), "out of sight, on {build}");
        server.kill(WARD, HERO, Duration::ZERO).unwrap();
        assert_eq!(kill(&server), Some(WARD), "just dead, on {build}");
        assert_eq!(tick(&mut server, 5000), []);
        assert_eq!(kill(&server), nobody, "long dead, on {build}");
    }
}

#[test]
fn a_player_changes_sides_with_the_champion() {
    let mut server = three_seats(build!("4.12"));
    server.spawn(ward()).unwrap();
    server.change_side(HERO, Side::Chaos).unwrap();
    assert_eq!(server.side_of(ClientId(0)), Some(Side::Chaos));
    assert_eq!(server.held_by(ClientId(0)), [HERO, WARD]);
    assert_eq!(server.seers(HERO), [ClientId(0), ClientId(2)]);
    assert_eq!(server.recipients(Recipients::Of(HERO, Hearers::Holders)).unwrap().len(), 3);
    assert_eq!(server.join(ClientId(0), Side::Order), Err(ServerError::WrongSide(ClientId(0))));
}

#[test]
fn a_spectator_sees_all_and_is_told_who_else_does() {
    let mut server = alone(build!("4.12").into());
    assert_eq!(server.spectate(ClientId(0)), Err(ServerError::SeatTaken(ClientId(0))));
    server.spectate(ClientId(7)).unwrap();
    let sent = summary(server.spawn(ward()));
    assert_eq!(sent, "7 EnterSight(SpawnUnit), 7 EnterLocalSight, 7 EnterTeamSight");
    let sent = server.set_side_sight(Side::Order, WARD, true).unwrap();
    let seen = EnterTeamSight { unit: WARD, side: SideIndex::ORDER, ..<_>::default() };
    assert_eq!(sent.last().unwrap().message, seen.into());
}

#[test]
fn a_loading_client_gets_the_champions_and_no_sight() {
    let mut server = alone(build!("4.12").into());
    let foe = CreateChampion { champion: WARD, client_id: ClientId(1), ..<_>::default() };
    server.spawn(Unit::new(foe, Side::Chaos).unwrap().known_to_all()).unwrap();
    server.tell(Loadout { champion: WARD, ..<_>::default() }).unwrap();
    server.set_values(HERO, &UnitValues::new().with(value::LEVEL, 1)).unwrap();
    let run = summary(server.load(ClientId(0), Side::Order));
    assert_eq!(run, "0 CreateChampion, 0 CreateChampion, 0 Loadout");
    assert_eq!(tick(&mut server, 0), []);
    assert_eq!(summary(server.start(ClientId(0))), "0 EnterSight, 0 EnterLocalSight");
    assert_eq!(summary(Ok(tick(&mut server, 0))), "0 Replication");
}

#[test]
fn a_client_that_holds_its_world_is_resumed_as_its_build_needs() {
    let resumed = |build: Build| {
        let mut server = alone(build.into());
        server.leave(ClientId(0)).unwrap();
        server.resume(ClientId(0))
    };
    let (sight, oldest) = ("0 EnterSight, 0 EnterLocalSight", build!("0.8.13.26"));
    assert_eq!(resumed(oldest), Err(ServerError::CannotResume(oldest)));
    assert_eq!(
        summary(resumed(build!("1.0.0.126"))),
        format!("0 Reconnected, {sight}, 0 ResyncEnded")
    );
    assert_eq!(
        summary(resumed(build!("4.12"))),
        format!("0 SoftReconnect, 0 CreateChampion, {sight}, 0 SoftReconnect")
    );
}

#[test]
fn values_wait_until_a_returning_client_is_known_to_have_its_units_anew() {
    let mut server = alone(on_map(build!("4.20")));
    let reply = |server_said| ClockReply { server_said, ..<_>::default() }.into();
    server.set_values(HERO, &UnitValues::new().with(value::GOLD, 475.0)).unwrap();
    let before = server.clock_sync(ClientId(0), Duration::from_secs(1));
    server.resume(ClientId(0)).unwrap();

    assert_eq!(summary(Ok(tick(&mut server, 2000))), "0 ClockSync");
    assert!(server.acknowledge(ClientId(0), &reply(before.elapsed)));
    assert_eq!(tick(&mut server, 3000), []);
    assert!(server.acknowledge(ClientId(0), &reply(2.0)));
    assert_eq!(summary(Ok(tick(&mut server, 3000))), "0 Replication");
}

#[test]
fn items_that_were_sold_or_used_out_of_sight_are_corrected_on_sight() {
    for build in [build!("1.0.0.96"), build!("1.0.0.136"), build!("4.20")] {
        let (mut server, mut client) = (alone(on_map(build)), Client::new(build, ClientId(1)));
        let bought =
            |slot| ItemAdded { unit: HERO, slot, item: ItemId(1001), in_slot: 1, ..<_>::default() };
        let sent = [
            server.join(ClientId(1), Side::Chaos),
            server.tell(bought(0)),
            server.tell(bought(1)),
            server.set_side_sight(Side::Chaos, HERO, true),
            server.set_side_sight(Side::Chaos, HERO, false),
            server.tell(RemoveItemAnswer { unit: HERO, slot: 0, ..<_>::default() }),
            server.tell(ItemUsed { unit: HERO, slot: 1, left: 1, charges: 3, ..<_>::default() }),
            server.set_side_sight(Side::Chaos, HERO, true),
        ];
        for it in sent.into_iter().flat_map(Result::unwrap).filter(|it| it.to == ClientId(1)) {
            assert_eq!(client.receive(&it.message, 0), []);
        }
        let items = &client.object(HERO).unwrap().items;
        assert_eq!(
            items.iter().map(|it| (it.slot, it.charges)).collect::<Vec<_>>(),
            [(1, 3)],
            "{build}"
        );
    }
}

#[test]
fn a_placed_unit_stands_there_at_once() {
    let mut server = alone(on_map(build!("4.12")));
    server.walk(HERO, &PATH, 200.0).unwrap();
    server.place(HERO, Vec2::new(5001.0, 5001.0)).unwrap();
    tick(&mut server, 1000);
    assert_eq!(server.position(HERO), Some(Vec2::new(5001.0, 5001.0)));
}

#[test]
fn a_late_client_is_sent_no_path_that_has_been_walked() {
    // Without an origin, a path cannot go inside the message that shows its unit.
    let mut server = alone(build!("4.12").into());
    server.walk(HERO, &PATH, 200.0).unwrap();
    for (millis, path) in [(1000, ", 1 Path"), (9000, "")] {
        tick(&mut server, millis);
        let sent = summary(server.join(ClientId(1), Side::Order));
        assert_eq!(
            sent.replace(", 1 EnterLocalSight", "").replace(", 1 Replication", ""),
            format!("1 CreateChampion, 1 EnterSight{path}")
        );
    }
}

#[test]
fn many_paths_are_shared_out_over_groups_that_each_fit_a_datagram() {
    let (build, units) = (build!("1.0.0.74"), (0x4000_0100..0x4000_0164).map(NetId));
    let mut server = alone(on_map(build));
    for unit in units.clone() {
        server
            .spawn(Unit::new(SpawnUnit { unit, ..<_>::default() }, Side::Order).unwrap())
            .unwrap();
    }
    // A unit's first path goes alone, and its answer shows that the client holds the unit.
    let [_, sent] = [0, 100].map(|millis| {
        units.clone().for_each(|unit| server.walk(unit, &PATH, 200.0).unwrap());
        let sent = tick(&mut server, millis);
        answer(&mut server, &sent);
        sent
    });
    let mut walkers = Vec::new();
    for delivery in sent {
        let Message::WaypointGroup(group) = delivery.message else { panic!("{delivery:?}") };
        assert!(group.encode(build).unwrap().len() <= Batch::DEFAULT_LIMIT);
        walkers.extend(group.movements.iter().map(|it| it.unit));
    }
    walkers.sort();
    assert!(walkers.into_iter().eq(units));
}

#[test]
fn a_missile_does_not_change_sides() {
    let mut server = alone(build!("4.12").into());
    let cast = SpellCast { caster: HERO, missile: WARD, ..<_>::default() };
    server.tell(MissileState { missile: WARD, cast, ..<_>::default() }).unwrap();
    assert_eq!(
        server.change_side(WARD, Side::Chaos),
        Err(ServerError::WrongKind(WARD, "change sides"))
    );
}

#[test]
fn only_a_region_that_an_old_client_would_merge_is_refused() {
    let mut server = alone(build!("1.0.0.126").into());
    let mut add = |id, sight_radius| {
        let (marker, audience) = (RegionId(id), Audience::ORDER);
        server.tell(RegionAdded { marker, audience, sight_radius, lifetime: 9.0, ..<_>::default() })
    };
    assert_eq!([summary(add(1, 500.0)), summary(add(2, 600.0))], ["0 RegionAdded"; 2]);
    assert_eq!(add(3, 500.0), Err(ServerError::RegionTaken(RegionId(3))));
}
