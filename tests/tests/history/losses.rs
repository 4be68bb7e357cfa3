//! Single messages that are lost, and what is unknown after a gap.

use super::*;

fn health(health: f32) -> UnitValues {
    UnitValues::new().with(value::HEALTH, health)
}

#[test]
fn a_lost_message_costs_only_what_it_can_tell() {
    let cases: [(Message, &[&str]); 10] = [
        (Chat::default().into(), &[]),
        (Damage::default().into(), &["damage"]),
        (ClientEvent::default().into(), &[]),
        (Replication::default().into(), &["level"]),
        (WaypointGroup::default().into(), &["place"]),
        (rift_messages::movement::Path::default().into(), &["place"]),
        (ItemAdded::default().into(), &["items"]),
        (UnitDied::default().into(), &["minions", "life"]),
        (LeaveTeamSight::default().into(), &["sight"]),
        (SpawnUnit::default().into(), &[]),
    ];
    for (message, expected) in cases {
        let mut script = Script::watched();
        script.values(ANNIE, &UnitValues::new().with(value::LEVEL, 2)).walk(ANNIE, &[(1.0, 2.0)]);
        script.send(EnterTeamSight { unit: ANNIE, side: SideIndex::CHAOS, ..Default::default() });
        script.recorder.note_lost(message.name());
        let game = script.at(1.0).kill(ANNIE, CORKI, &[]).finish();
        let (annie, state) = (&game.players()[0], game.end().unit(ANNIE).unwrap());
        let facts = [
            ("kills", annie.kills.is_some()),
            ("minions", annie.minions.is_some()),
            ("damage", annie.damage_to_champions.is_some()),
            ("level", annie.level.is_some()),
            ("items", annie.items.is_some()),
            ("place", state.position().is_some()),
            ("life", state.is_alive().is_some()),
            ("sight", state.is_seen_by(Side::Chaos).is_some()),
        ];
        let absent: Vec<_> = facts.iter().filter(|fact| !fact.1).map(|fact| fact.0).collect();
        assert_eq!(absent, expected, "{}", message.name());
        assert!(game.is_whole());
    }
}

#[test]
fn counts_outlast_a_lost_event_only_if_every_death_is_seen_to_have_its_entry() {
    let counts = |mut script: Script, then: fn(&mut Script)| {
        script.at(1.0).kill(ANNIE, CORKI, &[BRAND]).recorder.note_lost("ClientEvent");
        then(script.at(9.0));
        let game = script.finish();
        let [annie, brand, _] = game.players() else { panic!("there are three players") };
        (annie.kills, brand.assists, annie.turrets)
    };
    assert_eq!(counts(Script::watched(), |_| {}), (Some(1), Some(1), Some(0)));
    // A player is not told of every death.
    assert_eq!(counts(Script::played(), |_| {}), (None, None, None));

    let unannounced: fn(&mut Script) = |script| {
        script.send(ChampionDied { champion: BRAND, killer: CORKI, ..Default::default() });
    };
    assert_eq!(counts(Script::watched(), unannounced), (None, None, Some(0)));
    let unseen: fn(&mut Script) = |script| script.recorder.note_lost("ChampionDied");
    assert_eq!(counts(Script::watched(), unseen), (None, None, None));

    // Without a list of helpers, the lost event may have named one.
    let unlisted: fn(&mut Script) = |script| {
        script.event(BRAND, CORKI, Event::ChampionDied(ChampionDeath::default()));
        script.send(ChampionDied { champion: BRAND, killer: CORKI, ..Default::default() });
    };
    assert_eq!(counts(Script::watched(), unlisted), (Some(1), None, Some(0)));
    let inhibitor_falls: fn(&mut Script) = |script| {
        let building = rift_messages::map::object_id("Barracks_T2_C1");
        script.send(BuildingDied { building, attacker: ANNIE, ..Default::default() });
    };
    assert_eq!(counts(Script::watched(), inhibitor_falls), (Some(1), Some(1), None));
}

#[test]
fn a_lost_creation_costs_the_minions_of_whoever_kills_a_stranger() {
    let mut script = Script::watched();
    script.recorder.note_lost("SpawnFromBarracks");
    let game = script.dies(THING, ANNIE).finish();
    assert_eq!((game.players()[0].minions, game.players()[1].minions), (None, Some(0)));
    assert!(game.lost_messages().eq(["SpawnFromBarracks"]));
}

#[test]
fn an_unreadable_header_is_a_gap_until_the_match_has_ended() {
    for is_ended in [false, true] {
        let mut script = Script::watched();
        if is_ended {
            script.send(GameEnded::default());
        }
        script.recorder.note_lost("Header");
        assert_eq!(script.speed(ANNIE, 1.0).finish().is_whole(), is_ended);
    }
}

#[test]
fn life_is_unknown_after_a_gap_until_it_shows() {
    let mut script = Script::watched();
    script.at(1.0).kill(ANNIE, CORKI, &[]).recorder.note_gap();
    script.at(3.0).speed(CORKI, 100.0).walk(CORKI, &[(5.0, 5.0)]);
    script.at(4.0).values(CORKI, &health(50.0)).values(BRAND, &health(0.0));
    script.walk(CORKI, &[(0.0, 0.0), (900.0, 0.0)]);
    script.send(SpellCastAnswer { unit: ANNIE, ..Default::default() });
    let game = script.at(6.0).kill(ANNIE, CORKI, &[]).finish();

    let life = |unit| [1.0, 2.0, 3.0, 4.0, 6.0].map(|at| game.at(at).unit(unit)?.is_alive());
    assert_eq!(life(CORKI), [Some(false), None, None, Some(true), Some(false)]);
    assert_eq!(life(BRAND), [Some(true), None, None, Some(false), Some(false)]);
    assert_eq!(life(ANNIE), [Some(true), None, None, Some(true), Some(true)]);
    assert_eq!(place(&game, CORKI, 5.0), Some((100.0, 0.0)));
}

#[test]
fn sight_is_unknown_after_a_gap_until_it_changes() {
    let (mut script, unit, side) = (Script::watched(), ANNIE, SideIndex::CHAOS);
    script.send(EnterTeamSight { unit, side, ..Default::default() }).recorder.note_gap();
    script.at(2.0).send(EnterTeamSight { unit, side: SideIndex::ORDER, ..Default::default() });
    let game = script.at(3.0).send(LeaveTeamSight { unit, side, ..Default::default() }).finish();
    let seen = [0.0, 1.0, 2.0, 3.0].map(|at| game.at(at).unit(unit)?.is_seen_by(Side::Chaos));
    assert_eq!(seen, [Some(true), None, None, Some(false)]);
}

#[test]
fn a_champion_that_is_created_again_keeps_its_items() {
    let game = Script::watched().buy(ANNIE, 0, 1001).champions().buy(ANNIE, 1, 2003).finish();
    assert_eq!(items(&game, ANNIE), Some(vec![1001, 2003, 0, 0, 0, 0, 0]));
}

#[test]
fn after_a_gap_a_path_shows_that_a_minion_lives_but_not_that_a_turret_stands() {
    let (mut script, name) = (Script::watched(), "Turret_T1_C_05_A".parse().unwrap());
    script.minion(THING).send(CreateTurret { turret: OTHER, name, ..Default::default() });
    script.recorder.note_gap();
    let road = [(0.0, 0.0), (900.0, 0.0)];
    let game = script.at(2.0).walk(THING, &road).walk(OTHER, &road).finish();
    assert_eq!(
        [THING, OTHER].map(|unit| game.end().unit(unit).unwrap().is_alive()),
        [Some(true), None]
    );
}
