//! Short matches on the simulated wire.

use rift_messages::{
    Build, ChatAudience, ClientId, Message, MoveOrder, OrderKind, Vec2, Vec3, build,
    live::{Comeback, Departure, HostEvent, sim::Conditions},
};

use crate::stage::{HOMES, MIDDLE, Stage, address, is_near};

fn see_each_other(stage: &Stage) -> bool {
    stage.sight(0, 1).is_some() && stage.sight(1, 0).is_some()
}

fn are_apart(stage: &Stage) -> bool {
    stage.sight(0, 1).is_none() && stage.sight(1, 0).is_none()
}

/// Whether `probe` sees the champion `of` at `point`, or on its way there.
fn expects(stage: &Stage, probe: usize, of: usize, point: Vec2) -> bool {
    stage.sight(probe, of).is_some_and(|it| is_near(it.destination(), point))
}

fn meet(stage: &mut Stage) {
    (0..2).for_each(|probe| stage.guest(probe).walk_to(MIDDLE).unwrap());
    stage.until("each sees both walk to the middle", |stage| {
        (0..2).all(|probe| (0..2).all(|of| expects(stage, probe, of, MIDDLE)))
    });
}

fn part(stage: &mut Stage) {
    (0..2).for_each(|probe| stage.guest(probe).walk_to(HOMES[probe]).unwrap());
    stage.until("they are out of sight, and at home", |stage| {
        are_apart(stage) && (0..2).all(|probe| is_near(stage.position(probe), HOMES[probe]))
    });
}

/// Cuts a probe off until the arena gives it up. Meanwhile the other walks to `point`.
fn drop_out(stage: &mut Stage, probe: u8, point: Vec2) {
    let lost = HostEvent::Left(ClientId(probe.into()), Departure::Lost);
    stage.wire.cut(address(probe + 1));
    stage.guest(usize::from(1 - probe)).walk_to(point).unwrap();
    stage.until("the arena has lost a probe", |stage| stage.news.contains(&lost));
    stage.wire.mend(address(probe + 1));
}

fn come_back(stage: &mut Stage, probe: u8, restarted: bool) {
    let returned = HostEvent::Returned { client: ClientId(probe.into()), restarted };
    stage.probes[usize::from(probe)].reconnect();
    stage.until("it is back", |stage| stage.news.contains(&returned) && stage.all_play());
}

fn play(build: Build, seed: u64) {
    let mut stage = Stage::playing(build, 2, seed);
    stage.until("each sees itself at home", |it| (0..2).all(|n| expects(it, n, n, HOMES[n])));
    assert!(are_apart(&stage), "{build}");

    meet(&mut stage);
    part(&mut stage);
    meet(&mut stage);

    // The first loses its connection and keeps its world, in which the second is still in sight.
    drop_out(&mut stage, 0, Vec2::new(9000.0, 9000.0));
    assert!(stage.sight(0, 1).is_some(), "{build}");
    come_back(&mut stage, 0, Comeback::of(build) == Comeback::Restart);
    stage.until("it learns that the other has gone", are_apart);

    // The second crashes, and the first comes up to its champion.
    let beside = Vec2::new(8800.0, 8800.0);
    drop_out(&mut stage, 1, beside);
    stage.guest(1).restart();
    come_back(&mut stage, 1, true);
    stage.until("it sees who has come", |it| see_each_other(it) && expects(it, 1, 0, beside));

    meet(&mut stage);
    stage.guest(1).chat(ChatAudience::Everyone, "back again".parse().unwrap()).unwrap();
    stage.until("both have read it", |it| (0..2).all(|probe| it.has_read(probe, "back again")));
    stage.finish();
}

#[test]
fn two_probes_meet_part_drop_and_return_on_every_build() {
    let Conditions { loss, duplication, jitter, .. } = Conditions::LOSSY;
    assert!(loss >= 0.1 && duplication > 0.0 && !jitter.is_zero());
    let first: u64 = std::env::var("RIFT_SEED").map_or(0, |seed| seed.parse().unwrap());
    Build::all().zip(first..).for_each(|(build, seed)| play(build, seed));
}

fn order(stage: &mut Stage, kind: OrderKind, x: f32, z: f32) {
    // It names the other's champion, which the host does not believe.
    let (unit, at) = (stage.champion(1), Vec3::new(x, 0.0, z));
    stage.guest(0).send(&MoveOrder { unit, kind, at, ..MoveOrder::default() }).unwrap();
}

fn wait(stage: &mut Stage, ticks: u32) {
    (0..ticks).for_each(|_| stage.tick());
}

#[test]
fn an_order_moves_only_its_own_champion_and_only_on_the_field() {
    for build in [Build::OLDEST, build!("1.0.0.126"), Build::NEWEST] {
        let mut stage = Stage::playing(build, 2, 1);
        order(&mut stage, OrderKind::Move, f32::NAN, 0.0);
        wait(&mut stage, 50);
        assert!(is_near(stage.position(0), HOMES[0]), "{build}");

        order(&mut stage, OrderKind::Move, f32::NEG_INFINITY, 1e30);
        stage.until("it makes for the corner", |it| expects(it, 0, 0, Vec2::new(0.0, 14_000.0)));
        order(&mut stage, OrderKind::Stop, f32::NAN, f32::NAN);
        stage.until("it is seen to stop", |it| expects(it, 0, 0, it.position(0).unwrap()));
        assert!(is_near(stage.position(1), HOMES[1]), "{build}");
        stage.finish();
    }
}

#[test]
fn a_flood_of_orders_comes_to_one_path_in_each_step() {
    let mut stage = Stage::playing(Build::NEWEST, 2, 2);
    meet(&mut stage);
    stage.wire.conditions = Conditions::PERFECT;
    wait(&mut stage, 50);
    stage.heard[1].clear();
    for _ in 0..50 {
        (0..100_u8).for_each(|n| order(&mut stage, OrderKind::Move, 7000.0 + f32::from(n), 7000.0));
        stage.tick();
    }
    let paths = stage.heard[1].iter().filter(|it| matches!(it, Message::WaypointGroup(_))).count();
    assert!((1..=50).contains(&paths), "{paths}");

    stage.guest(1).walk_to(HOMES[1]).unwrap();
    stage.until("the other still walks", |stage| expects(stage, 1, 1, HOMES[1]));
}

#[test]
fn a_full_arena_starts_with_each_side_seeing_only_itself() {
    let mut stage = Stage::playing(build!("1.0.0.136"), 12, 3);
    wait(&mut stage, 50);
    for (probe, of) in (0..12).flat_map(|probe| (0..12).map(move |of| (probe, of))) {
        assert_eq!(stage.sight(probe, of).is_some(), probe % 2 == of % 2, "{probe} of {of}");
    }
    stage.finish();
}
