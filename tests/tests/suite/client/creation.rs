use rift_messages::client::{Bonuses, Kind};

use super::*;

/// What comes of `second` over a unit named "Old": the asset that answers, the other one if it
/// lives on, and whether a message reaches that too.
fn clash(build: Build, second: impl Into<Message>) -> (String, Option<(String, bool)>) {
    let mut seat = Seat::playing(build);
    seat.accepts(unit(THING, "Old")).finds(second, &[Rule::IdReused]).accepts(sight(THING));
    let asset = |object: &Object| object.asset.to_string_lossy().into_owned();
    (
        asset(seat.get(THING)),
        seat.get(THING).rival.as_ref().map(|rival| (asset(rival), rival.sight.side)),
    )
}

#[test]
fn creation_over_a_held_id() {
    let bot = SpawnBot { unit: THING, character: text("New"), ..Default::default() };
    let hero = CreateChampion { asset: text("New"), ..champion(THING, 5, Side::Order) };
    let bear = SpawnPet { asset: text("New"), ..pet(THING, HERO) };
    // The builds on which it replaces, both answer, the new one wins, and the old one wins.
    let rows: [(Message, [&str; 4]); 6] = [
        (
            hero.into(),
            [
                "1.0.0.25..=1.0.0.57, 1.0.0.63..=1.0.0.129, 1.0.0.140, 3.03..4.18, 4.20",
                "",
                "1.0.0.58, 0.9.25.24",
                "4.18..4.20",
            ],
        ),
        (bot.into(), ["3.03..4.20", "1.0.0.126..=1.0.0.129, 1.0.0.140", "", ""]),
        (
            unit(THING, "New").into(),
            [
                "1.0.0.63..=1.0.0.86, 1.0.0.97..=1.0.0.124, 1.0.0.129, 3.03..",
                "1.0.0.87..=1.0.0.96, 1.0.0.125..=1.0.0.128, 1.0.0.140",
                "1.0.0.25..1.0.0.61",
                "",
            ],
        ),
        (
            monster(THING, "New").into(),
            ["3.10, 4.17, 4.20", "", "0.9.25.24..1.0.0.61", "1.0.0.96, 1.0.0.126, 4.1..4.17"],
        ),
        (bear.into(), ["1.0.0.143..", "..1.0.0.143", "", ""]),
        (
            prop(THING, "New").into(),
            ["1.0.0.124..=1.0.0.125, 1.0.0.128..4.18, 4.20", "1.0.0.126..=1.0.0.127", "", ""],
        ),
    ];
    let outcomes = [
        ("New", None),
        ("New", Some(("Old", true))),
        ("New", Some(("Old", false))),
        ("Old", Some(("New", false))),
    ];
    for (message, ranges) in rows {
        for (range, (winner, rival)) in
            ranges.into_iter().zip(outcomes).filter(|(range, _)| !range.is_empty())
        {
            for build in on(range) {
                let expected =
                    (winner.into(), rival.map(|(asset, answers)| (asset.into(), answers)));
                assert_eq!(
                    clash(build, message.clone()),
                    expected,
                    "{} on {build}",
                    message.name()
                );
            }
        }
    }
}

#[test]
fn an_unrecorded_outcome_is_said_to_be_so() {
    let mut seat = Seat::new(build!("1.0.0.145"));
    let finding = seat.accepts(unit(THING, "Old")).findings(unit(THING, "New")).remove(0);
    assert_eq!(
        (finding.packet, finding.message, finding.object, finding.effect),
        (7, "SpawnUnit", THING, None)
    );
    assert!(finding.to_string().ends_with("is not recorded"));
}

#[test]
fn restating_is_a_warning_except_where_the_client_stops() {
    for mut seat in on("..").map(Seat::new) {
        let rule = if seat.is_on("0.8.13.26") { Rule::CreatedTwice } else { Rule::Restated };
        seat.accepts(minion(THING, 1))
            .finds(SpawnFromBarracks { wave: 9, ..minion(THING, 1) }, &[rule]);
    }
}

#[test]
fn an_id_serves_once_in_a_match() {
    for mut seat in on("3.12..").map(Seat::playing) {
        seat.accepts(ChampionRemoved { champion: FOE, ..Default::default() });
        assert!(!seat.holds(FOE));
        seat.finds(unit(FOE, "Ward"), &[Rule::IdReused]).accepts(champion(OTHER, 1, Side::Chaos));
    }
}

#[test]
fn some_ids_are_not_the_servers_to_give() {
    let mut seat = Seat::playing(Build::NEWEST);
    seat.finds(unit(NetId::NONE, "Ward"), &[Rule::BadValue]);
    seat.finds(unit(NetId(0xff00_0001), "Ward"), &[Rule::ReservedId])
        .finds(unit(NetId(0x0200_0001), "Ward"), &[Rule::ReservedId]);
}

#[test]
fn a_client_adopts_the_champion_with_its_id() {
    for mut seat in on("..").map(Seat::playing) {
        assert_eq!(
            (seat.client.own_champion().unwrap().id, seat.client.side()),
            (HERO, Some(Side::Order))
        );
        assert_eq!(
            seat.client.player_name().is_some_and(|name| *name == "Player"),
            seat.is_on("1.0.0.25..4.18")
        );
        seat.accepts(champion(NetId(0x4000_0010), u32::MAX, Side::Chaos)).accepts(champion(
            NetId(0x4000_0011),
            u32::MAX,
            Side::Chaos,
        ));
        seat.finds(champion(THING, 0, Side::Chaos), &[Rule::ClientIdTaken]);
        assert_eq!(seat.client.own_champion().unwrap().id, THING);
    }
}

#[test]
fn a_swap_may_take_a_seat() {
    for mut seat in on("3.10..").map(Seat::playing) {
        seat.accepts(CreateChampion { swap: true, ..champion(THING, 0, Side::Order) });
    }
}

#[test]
fn later_clients_name_bots_themselves() {
    for mut seat in on("0.9.22.14..4.18").map(Seat::new) {
        seat.accepts(CreateChampion { bot: true, ..champion(THING, u32::MAX, Side::Chaos) });
        assert_eq!(seat.get(THING).name.is_empty(), seat.is_on("1.0.0.63.."));
    }
}

#[test]
fn a_name_may_stand_for_the_character() {
    for mut seat in on("1.0.0.122..=1.0.0.123").map(Seat::new) {
        seat.accepts(SpawnBot {
            unit: FOE,
            name: text("Ryze"),
            name_is_character: true,
            ..Default::default()
        });
        seat.accepts(SpawnUnit { name: text("Ryze"), name_is_asset: true, ..unit(THING, "Ward") });
        seat.accepts(MapProp { name: text("Ryze"), name_is_asset: true, ..prop(OTHER, "Rock") });
        assert!([FOE, THING, OTHER].iter().all(|id| seat.get(*id).asset == "Ryze"));
        seat.finds(
            SpawnBot { unit: HERO, name: text(&"n".repeat(64)), ..Default::default() },
            &[Rule::BadValue],
        );
    }
}

#[test]
fn champions_and_monsters_wait_for_the_navigation_data() {
    for mut seat in on("1.0.0.25..4.18").map(Seat::new) {
        seat.client.stage_mut().navigation = false;
        let rules: &[_] =
            if seat.is_on("1.0.0.63..1.0.0.126, 1.0.0.127..") { &[Rule::TooEarly] } else { &[] };
        seat.finds(champion(HERO, 0, Side::Order), rules)
            .finds(monster(THING, "Wolf"), rules)
            .accepts(unit(OTHER, "Ward"));
        assert_eq!([seat.holds(HERO), seat.holds(THING)], [rules.is_empty(); 2]);
    }
}

#[test]
fn later_clients_drop_all_before_a_character_is_selected() {
    for mut seat in on("..1.0.0.61, 3.10..").map(Seat::new) {
        seat.client.stage_mut().selected = false;
        let rules: &[_] = if seat.is_on("..1.0.0.61") { &[] } else { &[Rule::TooEarly] };
        assert_eq!(seat.finds(champion(HERO, 0, Side::Order), rules).holds(HERO), rules.is_empty());
    }
}

#[test]
fn a_minion_needs_a_spawn_point_and_takes_its_side() {
    for mut seat in on("..").map(Seat::new) {
        seat.accepts(SpawnFromBarracks { damage_bonus: 2, health_bonus: 10, ..minion(THING, 3) });
        let bonuses = Bonuses { damage: Some(2), max_health: Some(10), health: Some(10) };
        assert_eq!((seat.get(THING).side, seat.get(THING).bonuses), (Some(Side::Chaos), bonuses));

        let rule = if seat.is_on("..1.0.0.143") { Rule::WrongHeader } else { Rule::WrongObject };
        for barracks in [OTHER, map::object_id("Barracks_T1_C1")] {
            assert!(
                !seat
                    .finds(SpawnFromBarracks { barracks, ..minion(OTHER, 0) }, &[rule])
                    .holds(OTHER)
            );
        }
    }
}

#[test]
fn a_map_that_is_told_has_only_its_own_objects() {
    let mut seat = Seat::with(
        Build::NEWEST,
        Files { objects: Some(vec!["HQ_T2".into()]), ..Files::default() },
    );
    let nexus = seat.get(NetId(0xfff0_2c0f));
    assert_eq!((nexus.kind, nexus.side, nexus.drawn), (Kind::Nexus, Some(Side::Chaos), Some(true)));
    seat.finds(minion(THING, 0), &[Rule::WrongObject]);
}

#[test]
fn a_minions_kind_runs_to_three() {
    for mut seat in on("..").map(Seat::new) {
        let effect = seat.findings(minion(THING, 4))[0].effect;
        let is_dropped = seat.is_on("1.0.0.74..=1.0.0.81, 1.0.0.97..=1.0.0.127, 1.0.0.132");
        assert_eq!(
            (seat.holds(THING), effect.is_some()),
            (!is_dropped, is_dropped || seat.is_on("..=1.0.0.96"))
        );
    }
}

#[test]
fn a_resynchronising_client_passes_over_what_it_holds() {
    for (builds, message) in [
        ("1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.127", Message::from(minion(THING, 0))),
        ("1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.128", unit(THING, "New").into()),
        ("1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.126", monster(THING, "New").into()),
        ("1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.125..=1.0.0.128", unit(OTHER, "").into()),
        ("1.0.0.25..1.0.0.61, 1.0.0.96", monster(OTHER, "").into()),
        ("1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.126..=1.0.0.127", minion(OTHER, 5).into()),
    ] {
        for mut seat in on(builds).map(Seat::new) {
            seat.accepts(unit(THING, "Old")).client.stage_mut().resyncing = true;
            seat.accepts(message.clone());
            assert!(
                seat.get(THING).asset == "Old"
                    && seat.get(THING).rival.is_none()
                    && !seat.holds(OTHER)
            );
        }
    }
}

#[test]
fn a_soft_reconnect_keeps_what_is_created_again() {
    for mut seat in on("1.0.0.143..").map(Seat::playing) {
        let marking = u32::from(seat.is_on("4.18.."));
        seat.accepts(unit(THING, "Old")).client.soft_reconnect(marking);
        seat.accepts(champion(HERO, 0, Side::Order))
            .accepts(unit(THING, "New"))
            .client
            .soft_reconnect(1 - marking);
        assert!(seat.holds(HERO) && seat.get(THING).asset == "New" && !seat.holds(FOE));
        seat.client.restart();
        assert!(seat.client.objects().is_empty());
    }
}

#[test]
fn what_a_clone_copies() {
    let item = ItemAdded { unit: HERO, item: ItemId(1001), in_slot: 1, ..Default::default() };
    for mut seat in on("1.0.0.25..=1.0.0.129").map(Seat::playing) {
        seat.accepts(local_sight(HERO, 50.0)).accepts(item.clone());
        seat.accepts(SpawnUnit { clone: HERO, ..unit(THING, "Annie") })
            .accepts(SpawnUnit { clone: NetId(9), ..unit(OTHER, "Annie") });
        let clone = seat.get(THING);
        assert_eq!((clone.clone_of, seat.get(OTHER).clone_of), (Some(HERO), None));
        assert_eq!(
            (clone.vitals.is_some(), clone.items.len()),
            (seat.is_on("1.0.0.61.."), seat.is_on("1.0.0.63..").into())
        );

        let bear = NetId(0x4000_0009);
        seat.accepts(SpawnPet { clone: HERO, copy_inventory: true, ..pet(bear, HERO) });
        assert_eq!(
            (seat.get(bear).clone_of, seat.get(bear).items.len()),
            (Some(HERO), seat.is_on("1.0.0.75..").into())
        );
    }
}

#[test]
fn a_character_that_cannot_be_loaded() {
    for build in on("1.0.0.58..=1.0.0.129") {
        let mut seat =
            Seat::with(build, Files { characters: Some(vec!["Ward".into()]), ..Files::default() });
        let rule = if seat.is_on("..1.0.0.63") { Rule::FatalReference } else { Rule::NotOnMap };
        assert!(
            !seat.accepts(unit(OTHER, "Ward")).finds(unit(THING, "Dragon"), &[rule]).holds(THING)
        );
        if seat.is_on("1.0.0.126") {
            seat.finds(prop(THING, "Dragon"), &[Rule::FatalReference]);
        }
    }
}

#[test]
fn a_monsters_bonuses_camp_and_facing() {
    for (builds, damage, max_health, health) in [
        ("..1.0.0.25", 2, None, None),
        ("1.0.0.25..=1.0.0.57", 2, Some(30), Some(30)),
        ("1.0.0.58..=1.0.0.62", 2, Some(30), Some(10)),
        ("1.0.0.63..=1.0.0.102", 2, Some(20), Some(20)),
        ("1.0.0.103..4.18", 1, Some(10), Some(10)),
    ] {
        for mut seat in on(builds).map(Seat::new) {
            let (at, facing) = (Vec3::new(3.0, 0.0, 4.0), Vec3::new(0.0, 0.0, 4.0));
            seat.client.mark_camp(2, Vec2::default());
            seat.accepts(CreateNeutral {
                damage_bonus: 1,
                health_bonus: 10,
                camp: 1,
                at,
                facing,
                ..monster(THING, "Wolf")
            });
            seat.accepts(CreateNeutral { camp: 2, ..monster(OTHER, "Wolf") });
            let (wolf, founds) = (seat.get(THING), seat.is_on("1.0.0.25..=1.0.0.102"));
            assert_eq!(wolf.bonuses, Bonuses { damage: Some(damage), max_health, health });
            assert_eq!(
                (wolf.camp, seat.client.camps().get(&1)),
                (founds.then_some(1), founds.then_some(&at.ground()))
            );
            let turned =
                seat.is_on("1.0.0.104..").then_some([Vec2::new(-1.0, 0.0), Vec2::new(0.0, 1.0)]);
            assert_eq!(
                (wolf.facing.zip(seat.get(OTHER).facing).map(Into::into), seat.get(OTHER).camp),
                (turned, Some(2))
            );
        }
    }
}

#[test]
fn a_pet_needs_its_owner_and_ends_the_last_one() {
    for mut seat in on("..").map(Seat::playing) {
        assert!(!seat.finds(pet(THING, OTHER), &[Rule::NotHeld]).holds(THING));
        seat.accepts(pet(THING, HERO));
        let side = if seat.is_on("..3.12") { Side::Order } else { Side::Chaos };
        assert_eq!((seat.get(THING).owner, seat.get(THING).side), (Some(HERO), Some(side)));
        assert_eq!(seat.get(THING).sight.side, seat.is_on("..1.0.0.25, 1.0.0.75..=1.0.0.128"));
        seat.accepts(pet(OTHER, HERO));
        assert_eq!(
            seat.client.object(THING).map(|pet| pet.dead),
            seat.is_on("0.9.25.36..").then_some(true)
        );
        assert_eq!(seat.get(HERO).pet, Some(OTHER));
    }
}

#[test]
fn whose_pets_have_their_effect() {
    for mut seat in on("..").map(Seat::new) {
        seat.accepts(champion(HERO, 0, Side::Order))
            .accepts(CreateChampion { node: Node(1), ..champion(FOE, 1, Side::Chaos) });
        let (with_effect, third) =
            (|pet| SpawnPet { effect: text("Fire"), ..pet }, NetId(0x4000_0009));
        seat.accepts(with_effect(pet(THING, FOE)))
            .accepts(with_effect(pet(OTHER, HERO)))
            .accepts(monster(NetId(0x4000_0008), "Wolf"));
        seat.accepts(with_effect(SpawnPet { node: Node(1), ..pet(third, NetId(0x4000_0008)) }));
        let expected =
            ["..1.0.0.128", "1.0.0.129..1.0.0.144", "1.0.0.128"].map(|builds| seat.is_on(builds));
        assert_eq!(
            [THING, OTHER, third].map(|id| seat.get(id).effect.is_some()),
            expected,
            "{}",
            seat.build
        );
    }
}

fn with_turrets(build: Build, names: &[&str]) -> Seat {
    Seat::with(
        build,
        Files {
            turrets: Some(names.iter().map(|name| (*name).into()).collect()),
            ..Files::default()
        },
    )
}

#[test]
fn a_turret_is_found_by_name() {
    for mut seat in
        on("1.0.0.25..=1.0.0.129, 3.03..4.18, 4.20").map(|build| with_turrets(build, &["Top_A"]))
    {
        let ignores_case = seat.is_on("..=1.0.0.109");
        seat.accepts(unit(OTHER, "Ward")).finds(turret(OTHER, "Mid_A"), &[Rule::NotOnMap]);
        assert_eq!(seat.holds(OTHER), ignores_case);
        assert_eq!(
            seat.finds(turret(THING, "top_a"), if ignores_case { &[] } else { &[Rule::NotOnMap] })
                .holds(THING),
            ignores_case
        );
    }
    let mut seat = with_turrets(build!("1.0.0.136"), &["Top", "Last"]);
    assert_eq!(seat.finds(turret(THING, "Mid"), &[Rule::NotOnMap]).get(THING).name, "Last");
    with_turrets(build!("1.0.0.136"), &[]).finds(turret(THING, "Mid"), &[Rule::FatalReference]);
    Seat::new(Build::NEWEST).finds(turret(THING, "Top"), &[Rule::NotOnMap]);
    assert_eq!(
        Seat::new(Build::OLDEST).accepts(turret(THING, "Any")).get(THING).side,
        Some(Side::Chaos)
    );
}

#[test]
fn a_turret_named_again_gets_a_second_id_and_may_be_rebuilt() {
    for mut seat in on("1.0.0.25..=1.0.0.140, 4.17").map(Seat::playing) {
        seat.accepts(turret(THING, "Top_A"))
            .accepts(death(THING))
            .finds(turret(OTHER, "Top_A"), &[Rule::Restated]);
        assert_eq!((seat.get(OTHER).id, seat.get(OTHER).dead), (THING, seat.is_on("..=1.0.0.109")));
        let rules: &[_] = if seat.is_on("4.17") { &[Rule::WrongObject] } else { &[] };
        seat.finds(LevelUp { unit: OTHER, ..Default::default() }, rules)
            .finds(turret(THING, "Mid_A"), &[Rule::IdReused]);
    }
}

#[test]
fn props_by_kind() {
    for mut seat in on("1.0.0.124..4.18").map(Seat::new) {
        let (at, offset, rotation) =
            (Vec3::new(1.0, 0.0, 1.0), Vec3::new(2.0, 0.0, 0.0), Vec3::new(-5.0, 90.0, 0.0));
        let scenery = |id| MapProp { kind: PropKind::Scenery, at, offset, ..prop(id, "Rock") };
        seat.accepts(MapProp { at, offset, rotation, ..prop(HERO, "Shop") })
            .accepts(scenery(THING));
        assert_eq!(
            (seat.get(HERO).at, seat.get(HERO).facing),
            (Some(at.ground()), Some(Vec2::new(-1.0, 0.0)))
        );
        assert_eq!(seat.get(THING).at, Some(Vec2::new(3.0, 1.0)));
        assert!(!seat.finds(scenery(OTHER), &[Rule::Restated]).holds(THING));

        seat.finds(
            MapProp { kind: PropKind::Other(2), ..prop(HERO, "Odd") },
            &[Rule::KindOutOfRange],
        );
        assert_eq!(seat.holds(HERO), seat.is_on("1.0.0.126..=1.0.0.127"));
    }
}

#[test]
fn followers_and_markers() {
    for mut seat in on("3.12..").map(Seat::playing) {
        let follower = |master| CreateFollower { master, follower: THING, ..Default::default() };
        seat.finds(follower(OTHER), &[Rule::NotHeld]).accepts(follower(HERO));
        seat.accepts(FollowerMaster { follower: THING, master: OTHER, ..Default::default() });
        assert_eq!(seat.get(THING).owner, None);
        seat.accepts(FollowerMaster { follower: THING, master: FOE, ..Default::default() });
        assert!(
            !seat.accepts(ChampionRemoved { champion: FOE, ..Default::default() }).holds(THING)
        );

        let (from, to) = (Vec2::new(1.0, 1.0), Vec2::new(9.0, 9.0));
        seat.accepts(SpawnMarker { unit: OTHER, ..Default::default() }).accepts(sight(OTHER));
        for (speed, at) in [(5.0, from), (-1.0, to)] {
            seat.accepts(MarkerMoved { marker: OTHER, from, to, speed, ..Default::default() });
            assert_eq!((seat.get(OTHER).at, seat.get(OTHER).drawn), (Some(at), Some(false)));
        }
        seat.finds(MarkerMoved { marker: HERO, ..Default::default() }, &[Rule::WrongObject]);
    }
}

#[test]
fn a_restated_pet_kills_its_earlier_self() {
    let mut seat = Seat::playing(build!("1.0.0.126"));
    seat.accepts(pet(THING, HERO)).finds(pet(THING, HERO), &[Rule::Restated]);
    assert!(!seat.get(THING).dead && seat.get(THING).rival.as_ref().unwrap().dead);
}

#[test]
fn a_turret_stays_one_object_whatever_happens_to_its_second_id() {
    let name = "Turret_T1_C_05_A";
    let mut seat = Seat::new(build!("4.17"));
    seat.accepts(turret(THING, name))
        .accepts(unit(OTHER, "Ward"))
        .finds(turret(OTHER, name), &[Rule::IdReused]);
    assert_eq!(seat.get(OTHER).id, THING);

    let mut seat = Seat::new(build!("4.12"));
    seat.accepts(turret(THING, name))
        .finds(turret(OTHER, name), &[Rule::Restated])
        .finds(monster(OTHER, "Wolf"), &[Rule::IdReused]);
    assert_eq!(seat.get(OTHER).id, THING);
}

#[test]
fn a_soft_reconnect_may_restate_a_follower_after_its_master() {
    let follower = CreateFollower { follower: THING, master: HERO, ..Default::default() };
    let mut seat = Seat::playing(build!("4.17"));
    seat.accepts(follower.clone()).client.soft_reconnect(0);
    assert!(seat.accepts(champion(HERO, 0, Side::Order)).accepts(follower).holds(THING));
}

#[test]
fn a_champion_that_is_created_again_does_not_take_its_own_seat() {
    Seat::playing(Build::NEWEST).finds(champion(HERO, 0, Side::Order), &[Rule::Restated]);
}

#[test]
fn a_master_takes_with_it_only_what_still_follows_it() {
    let follower = |master| CreateFollower { master, follower: THING, ..Default::default() };
    for mut seat in on("3.12..").map(Seat::playing) {
        seat.accepts(follower(FOE)).finds(follower(HERO), &[Rule::Restated]);
        // On some builds the id stays with the earlier follower.
        let has_changed_master = seat.get(THING).owner == Some(HERO);
        seat.accepts(ChampionRemoved { champion: FOE, ..Default::default() });
        assert_eq!(seat.holds(THING), has_changed_master, "{}", seat.build);
    }
}
