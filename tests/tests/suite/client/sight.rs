use super::*;

#[test]
fn a_champion_is_drawn_only_once_placed() {
    for mut seat in on("..").map(Seat::new) {
        seat.accepts(champion(HERO, 0, Side::Order))
            .accepts(champion(FOE, 1, Side::Chaos))
            .accepts(local_sight(HERO, 1.0));
        assert_eq!(seat.get(HERO).drawn, Some(false));
        assert_eq!(seat.last_findings(), [(Rule::NeverDrawn, HERO)]);
        seat.accepts(sight(HERO));
        let at = seat.is_on("0.9.22.14..").then_some(Vec2::new(5.0, 6.0));
        assert_eq!(
            (seat.get(HERO).drawn, seat.get(HERO).at, seat.client.finish()),
            (Some(true), at, vec![])
        );
    }
}

#[test]
fn a_moving_unit_appears_at_the_start_of_its_path() {
    for build in on("0.9.22.14..") {
        let (mut seat, start) = (
            Seat::with(build, Files { origin: map::origin(1), ..Files::default() }),
            Vec2::new(7001.0, 7023.0),
        );
        let motion = Motion::Moving(Movement {
            path: vec![start, Vec2::new(1.0, 1.0)].into(),
            ..Default::default()
        });
        seat.accepts(minion(THING, 0))
            .accepts(EnterSight { view: Some(motion.into()), ..sight(THING) });
        assert_eq!(seat.get(THING).at, Some(start));
    }
}

#[test]
fn leaving_sight_removes_nothing() {
    for mut seat in on("..").map(Seat::playing) {
        for unit in [HERO, FOE] {
            seat.accepts(sight(unit))
                .accepts(local_sight(unit, 1.0))
                .accepts(LeaveLocalSight { unit, ..Default::default() });
        }
        let hidden = [("..0.9.25.36, 3.10..", false), ("1.0.0.58..1.0.0.127", true)]
            .into_iter()
            .find(|row| seat.is_on(row.0));
        assert_eq!(
            (seat.get(HERO).drawn, seat.get(FOE).drawn),
            (Some(true), hidden.map(|row| row.1))
        );
        assert!(seat.get(FOE).sight.side && !seat.get(FOE).sight.local);
        seat.accepts(LeaveSight { unit: FOE, ..Default::default() });
        assert_eq!((seat.get(FOE).sight.side, seat.get(FOE).drawn), (false, Some(false)));
    }
}

#[test]
fn team_sight_is_a_bit_for_each_side() {
    for mut seat in on("1.0.0.120..").map(Seat::playing) {
        for side in [SideIndex::ORDER, SideIndex::CHAOS] {
            seat.accepts(EnterTeamSight { unit: FOE, side, ..Default::default() });
        }
        seat.accepts(LeaveTeamSight { unit: FOE, side: SideIndex::ORDER, ..Default::default() });
        assert_eq!(
            [SideIndex::ORDER, SideIndex::CHAOS].map(|side| seat.get(FOE).sight.team(side)),
            [false, true]
        );
        seat.finds(
            EnterTeamSight { unit: FOE, side: SideIndex(100), ..Default::default() },
            &[Rule::BadValue],
        );
    }
}

#[test]
fn carried_messages_act_alone() {
    for mut seat in on("1.0.0.138..").map(Seat::new) {
        let items = vec![HeldItem { item: ItemId(1001), in_slot: 1, ..Default::default() }];
        seat.accepts(EnterSight {
            messages: vec![minion(THING, 0).into()],
            items: items.clone(),
            ..sight(THING)
        });
        assert_eq!((seat.get(THING).drawn, &seat.get(THING).items), (Some(true), &items));
        assert!(
            seat.finds(
                EnterLocalSight {
                    messages: vec![unit(OTHER, "Ward").into()],
                    ..local_sight(FOE, 1.0)
                },
                &[Rule::NotHeld]
            )
            .holds(OTHER)
        );
    }
}

#[test]
fn sight_before_creation() {
    for mut seat in on("..").map(Seat::new) {
        seat.finds(sight(THING), &[Rule::NotHeld]).accepts(minion(THING, 0));
        assert_eq!(seat.get(THING).drawn, Some(false));
    }
}

#[test]
fn a_message_that_the_model_does_not_follow_may_have_made_a_missile() {
    let leave = LeaveSight { unit: THING, ..Default::default() };
    Seat::playing(Build::NEWEST).finds(leave.clone(), &[Rule::NotHeld]);
    Seat::playing(Build::NEWEST)
        .accepts(Attack { attacker: OTHER, ..Default::default() })
        .accepts(leave);
}

#[test]
fn a_message_that_the_model_does_not_follow_is_still_checked_for_its_audience() {
    let rings = |champion| CursorRings { champion, ..Default::default() };
    Seat::playing(Build::NEWEST).accepts(rings(HERO)).finds(rings(FOE), &[Rule::PrivateState]);
}

#[test]
fn a_missile_is_no_finding_but_a_late_creation_is() {
    let mut client = Client::new(Build::NEWEST, ClientId(0));
    client.receive(&Unknown::default().into(), 1);
    for unit in [THING, OTHER] {
        assert_eq!(client.receive(&EnterTeamSight { unit, ..Default::default() }.into(), 2), []);
        assert_eq!(client.receive(&EnterSight { unit, ..Default::default() }.into(), 3), []);
        assert_eq!(client.receive(&LeaveLocalSight { unit, ..Default::default() }.into(), 4), []);
    }
    let findings = client.receive(&minion(THING, 0).into(), 5);
    assert_eq!(
        findings.iter().map(|it| (it.rule, it.packet, it.message)).collect::<Vec<_>>(),
        [(Rule::NotHeld, 2, "EnterTeamSight")]
    );
}

#[test]
fn only_some_objects_may_have_their_sight_cut_short() {
    for mut seat in on("..").map(Seat::playing) {
        let reads_on: &[_] = if seat.is_on("0.9.22.14..3.01, 3.10, 4.1, 4.10..4.20") {
            &[Rule::SightCutShort]
        } else {
            &[]
        };
        let bare = |unit| EnterSight { unit, ..Default::default() };
        seat.accepts(minion(THING, 0)).accepts(turret(OTHER, "Top_A"));
        seat.finds(bare(HERO), reads_on)
            .finds(bare(THING), reads_on)
            .accepts(bare(OTHER))
            .accepts(bare(map::object_id("HQ_T1")));
        if seat.is_on("1.0.0.111..") {
            seat.finds(EnterSight { view: Some(View::default()), ..bare(THING) }, reads_on);
        }
        let needs_vitals: &[_] =
            if seat.is_on("1.0.0.142..3.01") { &[Rule::SightCutShort] } else { &[] };
        seat.finds(EnterLocalSight { unit: OTHER, ..Default::default() }, needs_vitals);
    }
}

#[test]
fn local_sight_states_health() {
    for mut seat in on("..").map(Seat::playing) {
        let health = seat
            .accepts(local_sight(HERO, 150.0))
            .get(HERO)
            .vitals
            .as_ref()
            .map(|vitals| vitals.health);
        assert_eq!(
            health,
            seat.is_on("1.0.0.61..").then_some(if seat.is_on("..1.0.0.128") {
                100.0
            } else {
                150.0
            })
        );
        if seat.is_on("1.0.0.138..1.0.0.142") {
            seat.finds(
                EnterLocalSight {
                    messages: vec![FogToggled::default().into()],
                    ..local_sight(HERO, 1.0)
                },
                &[Rule::BadValue],
            );
        }
    }
}

#[test]
fn a_stale_movement_is_dropped() {
    let standing = |sync_id, x| {
        let movement = MovementState {
            sync_id,
            motion: Motion::standing(Vec2::new(x, 0.0)),
            ..Default::default()
        };
        EnterSight {
            view: Some(View { movement: Some(movement), ..Default::default() }),
            ..sight(HERO)
        }
    };
    for mut seat in on("0.9.22.14..").map(Seat::playing) {
        seat.accepts(standing(9, 1.0))
            .accepts(standing(9, 2.0))
            .finds(standing(8, 3.0), &[Rule::StaleMovement]);
        assert_eq!(seat.get(HERO).at, Some(Vec2::new(2.0, 0.0)));
        seat.accepts(standing(1 << 30, 4.0)).accepts(standing(0, 5.0));
        seat.finds(
            EnterSight { view: Some(Motion::Other(9).into()), ..sight(HERO) },
            &[Rule::KindOutOfRange],
        );
    }
}

#[test]
fn only_a_particle_may_leave_as_one() {
    for mut seat in on("1.0.0.123..").map(Seat::playing) {
        let rule = if seat.is_on("1.0.0.126, 1.0.0.140") {
            Rule::FatalReference
        } else {
            Rule::WrongObject
        };
        seat.accepts(ParticleLeaveTeamSight { particle: THING, ..Default::default() });
        seat.finds(ParticleLeaveTeamSight { particle: HERO, ..Default::default() }, &[rule]);
    }
}

#[test]
fn the_fog_is_only_a_picture() {
    for mut seat in on("1.0.0.104..").map(Seat::playing) {
        assert!(!seat.accepts(FogSet { drawn: false, ..Default::default() }).client.is_fog_drawn());
        assert_eq!(seat.get(FOE).drawn, Some(false));
        assert!(seat.accepts(FogToggled::default()).client.is_fog_drawn());
    }
}
