//! What is entered in the timeline.

use rift_messages::history::{Lane, Monster};

use super::*;

fn kill(assists: &[NetId]) -> Happening {
    Happening::Kill { victim: CORKI, killer: Some(ANNIE), assists: assists.into() }
}

#[test]
fn a_death_that_is_told_twice_is_entered_once() {
    let again = WorldEvent {
        source: CORKI,
        counterpart: ANNIE,
        event: champion_died(&[]),
        ..Default::default()
    };
    let mut script = Script::watched();
    script.at(1.0).kill(ANNIE, CORKI, &[]).kill(ANNIE, CORKI, &[]).send(again);
    assert_eq!(happenings(&script.finish()), [kill(&[])]);

    script.at(2.0).revive(CORKI).kill(ANNIE, CORKI, &[]);
    assert_eq!(happenings(&script.finish()), [kill(&[]), kill(&[])]);
}

#[test]
fn an_old_build_announces_each_assist_on_its_own() {
    let mut script = Script::empty(build!("1.0.0.110"));
    script.join().event(BRAND, CORKI, Event::DeathAssist(Assist::default()));
    script.event(CORKI, ANNIE, Event::ChampionDied(ChampionDeath::default())).revive(CORKI);
    script.event(CORKI, ANNIE, Event::ChampionDied(ChampionDeath::default()));
    assert_eq!(happenings(&script.finish()), [kill(&[BRAND]), kill(&[])]);
}

#[test]
fn structures_have_a_side_and_a_lane_and_count_for_their_killer() {
    let (inhibitor, nexus) = (map::object_id("Barracks_T2_R1"), map::object_id("HQ_T2"));
    let name = "Turret_T2_L_03_A".parse().unwrap();
    let mut script = Script::watched();
    script.recorder.set_map(1);
    script.send(CreateTurret { turret: THING, name, ..Default::default() });
    script.event(THING, ANNIE, Event::TurretDied(TurretDeath::default())).dies(THING, ANNIE);
    for time in [1.0, 300.0] {
        script.at(time).event(inhibitor, ANNIE, Event::InhibitorDied(InhibitorDeath::default()));
        script.send(BuildingDied { building: inhibitor, attacker: ANNIE, ..Default::default() });
    }
    let game = script
        .send(BuildingDied { building: nexus, attacker: ANNIE, ..Default::default() })
        .finish();

    let fell =
        |structure| Happening::Structure { structure, killer: Some(ANNIE), assists: Vec::new() };
    assert_eq!(happenings(&game), [THING, inhibitor, inhibitor, nexus].map(fell));
    assert_eq!((game.players()[0].turrets, game.players()[0].inhibitors), (Some(1), Some(2)));
    for (id, lane) in [(THING, Some(Lane::Top)), (inhibitor, Some(Lane::Bottom)), (nexus, None)] {
        let state = game.end().unit(id).unwrap();
        assert_eq!(
            (state.side(), state.unit().lane, state.is_alive()),
            (Some(Side::Chaos), lane, Some(false))
        );
    }
}

#[test]
fn a_large_monster_is_entered_once_from_its_death_or_its_announcement() {
    let monster = |unit, asset: &str| CreateNeutral {
        unit,
        asset: asset.parse().unwrap(),
        ..Default::default()
    };
    let mut script = Script::watched();
    script.send(monster(THING, "Dragon")).send(monster(OTHER, "Wraith")).at(1.0);
    script.dies(OTHER, ANNIE).dies(THING, ANNIE).event(
        ANNIE,
        THING,
        Event::DragonKilled(EpicKill::default()),
    );
    script.event(CORKI, NetId::NONE, Event::BaronKilled(EpicKill::default()));
    let took = |(monster, killer)| Happening::Monster { monster, killer: Some(killer) };
    assert_eq!(
        happenings(&script.finish()),
        [(Monster::Dragon, ANNIE), (Monster::Baron, CORKI)].map(took)
    );
}

#[test]
fn an_item_that_goes_into_another_is_not_sold() {
    let remove = |slot| RemoveItemAnswer { unit: ANNIE, slot, ..Default::default() };
    let bought = |item| Happening::Purchase { champion: ANNIE, item: ItemId(item) };
    let sold = Happening::Sale { champion: ANNIE, item: Some(ItemId(2003)) };
    for is_timed in [true, false] {
        let mut script = Script::watched();
        script.buy(ANNIE, 0, 1001).buy(ANNIE, 1, 2003).send(remove(1)).speed(ANNIE, 300.0);
        script.now = is_timed.then_some(1.0);
        let game = script.send(remove(0)).buy(ANNIE, 0, 3006).finish();
        assert_eq!(happenings(&game), [bought(1001), bought(2003), sold.clone(), bought(3006)]);
    }
}

#[test]
fn runes_and_what_a_joining_client_is_told_are_no_purchases() {
    let mut script = Script::empty(BUILD);
    script.send(SpawnStart::default()).champions().buy(ANNIE, 0, 1001).send(SpawnEnd::default());
    assert_eq!(happenings(&script.buy(ANNIE, 9, 5253).finish()), []);
}

#[test]
fn casts_are_those_that_a_player_asks_for() {
    let (flash, spell) = (NameHash::of("SummonerFlash"), NameHash::of("Disintegrate"));
    let mut script = Script::watched();
    script.send(Loadout { champion: ANNIE, summoner_spells: [flash; 2], ..Default::default() });
    for (spell, slot, basic_attack) in
        [(spell, 0, false), (flash, 0, false), (spell, 45, false), (spell, 1, true)]
    {
        let cast = SpellCast { spell, slot, basic_attack, ..Default::default() };
        script.send(SpellCastAnswer { unit: ANNIE, cast, ..Default::default() });
    }
    let cast = |(spell, summoner)| Happening::Cast {
        champion: ANNIE,
        spell,
        slot: 0,
        summoner,
        target: Vec2::default(),
    };
    assert_eq!(happenings(&script.finish()), [(spell, false), (flash, true)].map(cast));
}
