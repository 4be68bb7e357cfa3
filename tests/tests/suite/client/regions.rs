use super::*;

const REGION: RegionId = RegionId(0x4000_0050);

fn region(marker: RegionId, lifetime: f32) -> RegionAdded {
    RegionAdded {
        marker,
        lifetime,
        sight_radius: 500.0,
        base_radius: 200.0,
        size_multiplier: 2.0,
        size_additive: 100.0,
        ..Default::default()
    }
}

fn removal(region: RegionId) -> RegionRemoved {
    RegionRemoved { region, ..Default::default() }
}

fn count(seat: &Seat) -> usize {
    seat.client.regions().count()
}

#[test]
fn a_region_lasts_its_lifetime_or_until_removed() {
    for mut seat in on("..").map(Seat::new) {
        seat.accepts(region(REGION, 10.0)).client.advance(9.5);
        assert_eq!(
            seat.client.regions().map(|region| (region.id, region.radius)).collect::<Vec<_>>(),
            [(Some(REGION), 500.0)]
        );
        seat.client.advance(0.5);
        assert_eq!(count(&seat), 0);
        seat.accepts(removal(REGION)).accepts(region(RegionId(5), 10.0));
        assert_eq!(count(seat.finds(removal(RegionId(6)), &[Rule::UnknownRegion])), 1);
        assert_eq!(count(seat.accepts(removal(RegionId(5)))), 0);
    }
}

#[test]
fn a_lifetime_of_zero_is_nothing_or_for_ever() {
    for mut seat in on("..3.11, 4.1..").map(Seat::new) {
        let lasts = seat.is_on("4.1..");
        seat.finds(region(REGION, 0.0), if lasts { &[] } else { &[Rule::RegionLost] })
            .client
            .advance(1e6);
        assert_eq!(count(&seat), usize::from(lasts));
    }
}

#[test]
fn an_old_client_merges_a_repeat_and_loses_its_id() {
    for mut seat in on("..1.0.0.128").map(Seat::new) {
        seat.accepts(region(REGION, 1.0))
            .finds(region(RegionId(5), 60.0), &[Rule::RegionLost])
            .client
            .advance(30.0);
        assert_eq!(count(seat.finds(removal(RegionId(5)), &[Rule::UnknownRegion])), 1);
    }
}

#[test]
fn one_id_asks_the_client_to_make_one_up() {
    for mut seat in on("..4.1").map(Seat::new) {
        let none = RegionId(if seat.is_on("..1.0.0.128") { 0 } else { u32::MAX });
        assert_eq!(
            count(seat.accepts(region(none, 9.0)).finds(removal(none), &[Rule::UnknownRegion])),
            1
        );
    }
}

#[test]
fn moving_an_unknown_region_is_fatal_before_4_20() {
    let moved = RegionMoved { region: REGION, to: Vec2::new(1.0, 2.0), ..Default::default() };
    for mut seat in on("4.11..").map(Seat::new) {
        let rule = if seat.is_on("4.20") { Rule::UnknownRegion } else { Rule::MovedUnknownRegion };
        seat.finds(moved.clone(), &[rule]).accepts(region(REGION, 1.0)).accepts(moved.clone());
        assert_eq!(seat.client.regions().next().unwrap().at, Some(moved.to));
        seat.client.advance(1.0);
        seat.finds(moved.clone(), &[rule]);
    }
}

#[test]
fn a_late_region_is_a_circle_with_flags() {
    for mut seat in on("4.1..").map(Seat::new) {
        seat.accepts(RegionAdded {
            reveal_hidden: true,
            line_of_sight: true,
            ..region(REGION, 1.0)
        });
        seat.accepts(RegionAdded {
            reveal_hidden: true,
            grant_sight: true,
            ..region(RegionId(5), 1.0)
        });
        let flags = seat
            .client
            .regions()
            .map(|region| (region.grants_sight, region.reveals_hidden, region.blocked_by_walls));
        assert_eq!(
            flags.collect::<Vec<_>>(),
            [(Some(false), false, true), (Some(true), true, false)]
        );

        let rules: &[_] = if seat.is_on("4.20") { &[] } else { &[Rule::KindOutOfRange] };
        assert_eq!(
            count(seat.finds(
                RegionAdded { shape: RegionShape::Other(1), ..region(RegionId(6), 1.0) },
                rules
            )),
            3 - rules.len()
        );
        seat.finds(region(REGION, 1.0), &[Rule::Restated]);
    }
}

#[test]
fn an_attached_region_needs_its_unit_and_goes_with_it() {
    let attached =
        |unit| RegionAttached { unit, marker: REGION, lifetime: 9.0, ..Default::default() };
    for mut seat in on("..4.1").map(Seat::playing) {
        let rules = [("0.8.13.26", Rule::FatalReference), ("..1.0.0.128", Rule::NotHeld)]
            .into_iter()
            .find(|row| seat.is_on(row.0));
        assert_eq!(
            count(seat.finds(attached(THING), rules.map(|row| row.1).as_slice())),
            usize::from(rules.is_none())
        );
    }
    for mut seat in on("3.12..4.1").map(Seat::playing) {
        assert_eq!(
            count(
                seat.accepts(attached(FOE))
                    .accepts(ChampionRemoved { champion: FOE, ..Default::default() })
            ),
            0
        );
    }
}

#[test]
fn an_old_audience_is_an_index_and_not_a_side() {
    for mut seat in on("..1.0.0.128").map(Seat::new) {
        seat.finds(
            RegionAdded { audience: Audience(100), ..region(REGION, 9.0) },
            &[Rule::KindOutOfRange],
        );
    }
}
