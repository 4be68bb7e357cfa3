//! Messages in any order, at any times.

use fastrand::Rng;

use super::*;

fn step(script: &mut Script, rng: &mut Rng) {
    let ids = [ANNIE, CORKI, THING, OTHER, NetId::NONE, map::object_id("HQ_T1")];
    let [unit, other] = [(); 2].map(|()| ids[rng.usize(..ids.len())]);
    let numbers = [0.0, 0.5, 10.0, 20.0, 45.0, 300.0, -7.0, 1e30, f32::NAN, f32::INFINITY];
    let [a, b] = [(); 2].map(|()| numbers[rng.usize(..numbers.len())]);
    let name = "Turret_T1_A".parse().unwrap();
    match rng.u8(..20) {
        0 => script.join(),
        1 => script.clock(a),
        2 => script.at(a.into()),
        3 => script.at(script.now.unwrap_or_default() + 7.0),
        4 => script.minion(unit),
        5 => script.speed(unit, a),
        6 | 7 => script.walk(unit, &[(0.0, 0.0), (a, b), (b, 9.0)][..rng.usize(..=3)]),
        8 => script.kill(unit, other, &[unit, other]),
        9 => script.dies(unit, other),
        10 => script.revive(unit),
        11 => script.buy(unit, rng.u8(..9), 1001),
        12 => script.send(RemoveItemAnswer { unit, slot: rng.u8(..9), ..Default::default() }),
        13 => script.send(CreateTurret { turret: unit, name, ..Default::default() }),
        14 => script.send(ChampionRemoved { champion: unit, ..Default::default() }),
        15 => script.send(GameSpeed { speed: a, ..Default::default() }),
        16 => script.send(MatchStarted { started_at: a, ..Default::default() }),
        17 => script.send(EnterSight { unit, ..Default::default() }),
        18 if rng.u8(..4) == 0 => script.send(GameEnded::default()),
        _ => {
            script.recorder.note_gap();
            script
        }
    };
}

#[test]
fn every_answer_is_in_order_and_finite() {
    let mut placed = 0;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let mut script =
            [Script::watched, Script::played, || Script::empty(BUILD)][rng.usize(..3)]();
        (0..rng.u8(..60)).for_each(|_| step(&mut script, &mut rng));

        let game = script.finish();
        assert!(times(&game).is_sorted(), "seed {seed}");
        let end = game.span().map_or(0.0, |span| *span.end());
        for moment in [0.0, end / 3.0, end * 0.9, end].map(|seconds| game.at(seconds)) {
            for state in game.units().iter().filter_map(|unit| moment.state(unit)) {
                let by_id = moment.unit(state.unit().id).map(history::UnitState::unit);
                assert!(by_id.is_some_and(|unit| std::ptr::eq(unit, state.unit())), "seed {seed}");
                assert!(state.position().is_none_or(|at| (at.x + at.z).is_finite()), "seed {seed}");
                assert!(state.items().is_none_or(|items| items.len() == 7), "seed {seed}");
                placed += usize::from(state.position().is_some());
            }
        }
    }
    assert!(placed > 1000, "{placed} places show too little");
}
