use super::*;

fn path(unit: NetId, sync_id: u32, x: f32) -> movement::Path {
    let points = vec![Vec2::new(x, 0.0), Vec2::new(x, 900.0)];
    movement::Path { unit, sync_id, points, ..Default::default() }
}

#[test]
fn a_path_puts_a_unit_at_its_start_unless_a_later_one_came_first() {
    for mut seat in on("..").map(Seat::playing) {
        assert_eq!(seat.accepts(path(HERO, 9, 100.0)).get(HERO).at, Some(Vec2::new(100.0, 0.0)));
        let x = if seat.is_on("0.9.22.14..") { 100.0 } else { 200.0 };
        let hero = seat.accepts(path(HERO, 8, 200.0)).get(HERO);
        assert_eq!(
            (hero.at, hero.destination()),
            (Some(Vec2::new(x, 0.0)), Some(Vec2::new(x, 900.0)))
        );
    }
}

#[test]
fn a_turret_takes_no_path() {
    let mut seat = Seat::playing(Build::NEWEST);
    seat.accepts(turret(THING, "Top_A")).accepts(path(THING, 9, 100.0));
    assert_eq!((seat.get(THING).at, seat.get(THING).path.len()), (None, 0));
}

#[test]
fn the_path_of_a_unit_that_is_not_held_garbles_its_group_on_some_builds() {
    let path = vec![Vec2::new(1.0, 3.0)].into();
    let movements = vec![Movement { unit: THING, path, ..Default::default() }];
    let group = WaypointGroup { movements, ..Default::default() };
    for mut seat in on("0.9.22.14..").map(Seat::playing) {
        let rules: &[_] = if seat.is_on("1.0.0.96..1.0.0.141") { &[Rule::NotHeld] } else { &[] };
        seat.finds(group.clone(), rules);
    }
}
