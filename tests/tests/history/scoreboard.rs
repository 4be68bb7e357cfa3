//! The players' figures.

use super::*;

fn damage(source: NetId, target: NetId, amount: f32) -> Damage {
    Damage { target, source, amount, ..Default::default() }
}

#[test]
fn kills_deaths_and_assists_come_from_the_deaths() {
    let mut script = Script::watched();
    script.at(1.0).kill(ANNIE, CORKI, &[BRAND]).at(2.0).minion(THING).kill(THING, BRAND, &[CORKI]);
    script.at(3.0).kill(ANNIE, ANNIE, &[]);
    let game = script.send(GameEnded { winner: Winner::Order, ..Default::default() }).finish();
    let figures = game.players().iter().map(|it| (it.kills, it.deaths, it.assists, it.won));
    assert_eq!(
        figures.collect::<Vec<_>>(),
        [
            (Some(1), Some(1), Some(0), Some(true)),
            (Some(0), Some(1), Some(1), Some(true)),
            (Some(0), Some(1), Some(1), Some(false)),
        ]
    );
}

#[test]
fn deaths_that_are_never_announced_leave_nothing_to_count() {
    let death = ChampionDied { champion: CORKI, killer: ANNIE, ..Default::default() };
    let game = Script::watched().send(death).finish();
    assert_eq!((game.players()[0].kills, game.players()[0].turrets), (None, Some(0)));
}

#[test]
fn a_minion_counts_once_and_a_monster_is_none() {
    let mut script = Script::watched();
    script.minion(THING).dies(THING, NetId::NONE).dies(THING, ANNIE).dies(THING, ANNIE);
    script.send(CreateNeutral { unit: OTHER, ..Default::default() }).dies(OTHER, ANNIE);
    assert_eq!(script.finish().players()[0].minions, Some(1));
}

#[test]
fn only_damage_between_champions_counts_and_it_is_rounded_once() {
    let mut script = Script::watched();
    script.minion(THING).send(damage(ANNIE, THING, 50.0)).send(damage(THING, CORKI, 50.0));
    for amount in [10.75, 10.75, f32::NAN, -4.0] {
        script.send(damage(ANNIE, CORKI, amount));
    }
    assert_eq!(script.finish().players()[0].damage_to_champions, Some(21));
}

#[test]
fn a_player_knows_their_own_damage_and_their_sides_minions() {
    let mut script = Script::played();
    script.send(damage(ANNIE, CORKI, 30.0)).send(damage(CORKI, ANNIE, 20.0));
    let game = script.minion(THING).dies(THING, BRAND).finish();
    let figures: Vec<_> =
        game.players().iter().map(|it| (it.damage_to_champions, it.minions)).collect();
    assert_eq!(figures, [(Some(30), Some(0)), (None, Some(1)), (None, None)]);

    assert_eq!(script.dies(OTHER, BRAND).finish().players()[1].minions, None);
}

#[test]
fn items_are_used_swapped_and_kept_when_their_champion_comes_into_sight() {
    let mut script = Script::watched();
    script.buy(ANNIE, 0, 1001).buy(ANNIE, 1, 2003).buy(ANNIE, 2, 2004).buy(ANNIE, 7, 2001);
    script.send(ItemUsed { unit: ANNIE, slot: 1, left: 0, ..Default::default() });
    script.send(SwapItemsAnswer { unit: ANNIE, from: 0, to: 5, ..Default::default() });
    let changed = HeldItem { slot: 3, in_slot: 1, item: ItemId(1055), ..Default::default() };
    script.send(EnterSight { unit: ANNIE, items: vec![changed], ..Default::default() });
    assert_eq!(items(&script.finish(), ANNIE).unwrap(), [0, 0, 2004, 1055, 0, 1001, 0]);
}

#[test]
fn a_sides_gold_needs_that_of_each_of_its_champions() {
    let earned = |gold| UnitValues::new().with(value::GOLD_EARNED, gold);
    let mut script = Script::watched();
    script.values(ANNIE, &earned(475.0)).at(1.0).values(BRAND, &earned(475.0));
    let game = script.at(2.0).values(ANNIE, &earned(500.9)).finish();
    let gold = [0.5, 1.5].map(|at| game.at(at).gold_earned(Side::Order));
    assert_eq!((gold, game.end().gold_earned(Side::Chaos)), ([None, Some(950.0)], None));
    assert_eq!(game.players()[0].gold_earned, Some(500));
    assert_eq!(game.at(1.5).unit(ANNIE).unwrap().values(), earned(475.0));
}

#[test]
fn an_update_that_does_not_fit_its_table_is_counted() {
    let run = ValueRun { which: 1 << 31, ..Default::default() };
    let units = vec![ReplicatedUnit { unit: ANNIE, group3: Some(run), ..Default::default() }];
    let game = Script::watched().send(Replication { units, ..Default::default() }).finish();
    assert_eq!(game.unread_updates(), 1);
}
