use super::*;

#[test]
fn a_unit_changes_side_if_it_is_held() {
    for mut seat in on("1.0.0.110..").map(Seat::playing) {
        let change = |unit| TeamChanged { unit, side: Side::Neutral, ..Default::default() };
        seat.finds(change(THING), &[Rule::NotHeld]).accepts(change(FOE));
        assert_eq!(seat.get(FOE).side, Some(Side::Neutral));
    }
}

#[test]
fn a_header_names_what_its_message_says() {
    for mut seat in on("1.0.0.110..").map(Seat::playing) {
        seat.finds(FogToggled { subject: HERO, ..Default::default() }, &[Rule::WrongHeader]);
        seat.accepts(MapProp { subject: THING, ..prop(THING, "Rock") })
            .finds(MapProp { subject: HERO, ..prop(OTHER, "Tree") }, &[Rule::WrongHeader]);
        seat.finds(
            GoldGained { subject: Some(HERO), unit: HERO, source: FOE, ..Default::default() },
            &[Rule::WrongHeader],
        );
        assert!(seat.holds(OTHER));
    }
}

#[test]
fn a_long_name_adds_stray_effects() {
    for mut seat in on("1.0.0.110..").map(Seat::new) {
        let change = |name| MapPropChanged { prop: THING, name: text(name), ..Default::default() };
        let rules: &[_] = if seat.is_on("..1.0.0.124") { &[Rule::StrayEffects] } else { &[] };
        seat.accepts(prop(THING, "Rock"))
            .accepts(change("12345678"))
            .finds(change("123456789"), rules);
    }
}

#[test]
fn what_a_prop_change_does() {
    for mut seat in on("1.0.0.124..").map(Seat::playing) {
        let change = |change| MapPropChanged {
            prop: THING,
            change,
            name: text("Open"),
            value: 4,
            effect: 1,
            point: 2,
            ..Default::default()
        };
        seat.finds(change(PropChange::Look), &[Rule::NotHeld]).accepts(prop(THING, "Gate"));
        seat.finds(MapPropChanged { prop: HERO, ..change(PropChange::Look) }, &[Rule::WrongObject]);
        seat.finds(change(PropChange::Other(9)), &[Rule::KindOutOfRange]);
        seat.finds(
            MapPropChanged { option: 1, point: 3, ..change(PropChange::LinkEffect) },
            &[Rule::BadValue],
        );
        seat.accepts(change(PropChange::Look)).accepts(change(PropChange::LinkEffect));
        seat.accepts(MapPropChanged {
            option: 1,
            starts_at: 1.0,
            lasts: 2.0,
            ..change(PropChange::Animate)
        });

        let state = seat.get(THING).prop.as_ref().unwrap();
        assert_eq!(
            (&state.look, &state.animation, state.links.get(&1)),
            (&Some((text("Open"), 4)), &Some(text("Open")), Some(&2))
        );
        seat.client.advance(2.0);
        assert_eq!(seat.holds(THING), seat.is_on("1.0.0.126..=1.0.0.127"));
    }
}

#[test]
fn bot_messages_change_nothing_and_targeting_is_kept() {
    for mut seat in on("1.0.0.129..1.0.0.143").map(Seat::playing) {
        let before = format!("{:?}", seat.client.objects());
        seat.accepts(BotDebug { unit: FOE, ..Default::default() }).accepts(BotState {
            unit: FOE,
            state: 3,
            ..Default::default()
        });
        assert_eq!(
            format!(
                "{:?}",
                seat.accepts(BotTargets { unit: FOE, ..Default::default() }).client.objects()
            ),
            before
        );
        assert_eq!(
            seat.accepts(TargetableChanged { unit: FOE, ..Default::default() }).get(FOE).targetable,
            Some(false)
        );
    }
}

#[test]
fn another_champions_state_is_applied_but_private() {
    for mut seat in on("..").map(Seat::playing) {
        let gold = |unit| GoldGained { unit, amount: 5.0, ..Default::default() };
        seat.accepts(sight(FOE))
            .accepts(gold(HERO))
            .finds(gold(FOE), &[Rule::PrivateState])
            .accepts(gold(FOE));
        seat.finds(SpellCooldown { unit: FOE, ..Default::default() }, &[Rule::PrivateState]);
        assert_eq!(seat.get(FOE).gold, 10.0);
        if seat.is_on("3.8..") {
            seat.finds(SpellCharges { unit: FOE, ..Default::default() }, &[Rule::PrivateState]);
            assert_eq!(
                seat.accepts(ShopEnabled { champion: FOE, enabled: true, ..Default::default() })
                    .get(FOE)
                    .can_shop,
                Some(true)
            );
        }
    }
}

#[test]
fn things_in_the_fog_are_applied_but_should_not_be_told() {
    for mut seat in on("..").map(Seat::playing) {
        seat.finds(LevelUp { unit: FOE, level: 6, ..Default::default() }, &[Rule::ToldInFog]);
        seat.finds(FloatingText { unit: FOE, ..Default::default() }, &[Rule::TextOverHidden]);
        assert_eq!(seat.get(FOE).level, Some(6));
        seat.accepts(sight(FOE))
            .accepts(local_sight(FOE, 1.0))
            .accepts(FloatingText { unit: FOE, ..Default::default() });
        seat.accepts(ItemAdded { unit: FOE, ..Default::default() }).accepts(minion(THING, 0));
        assert_eq!(seat.last_findings(), [(Rule::ToldInFog, THING)]);
    }
    let mut seat = Seat::playing(Build::NEWEST);
    seat.accepts(InventorySnapshot { unit: FOE, ..Default::default() });
    seat.finds(InventorySnapshotOnMap { unit: FOE, ..Default::default() }, &[Rule::ToldInFog]);
}

#[test]
fn a_spectator_may_hear_everything() {
    let mut seat =
        Seat { build: Build::NEWEST, client: Client::new(Build::NEWEST, ClientId::NONE) };
    seat.accepts(champion(FOE, u32::MAX, Side::Chaos))
        .accepts(GoldGained { unit: FOE, ..Default::default() });
    assert!(seat.client.own_champion().is_none());
}

#[test]
fn inventories() {
    for mut seat in on("4.1..4.5").map(Seat::playing) {
        let slot = |slot, count| InventorySlot {
            unit: HERO,
            slot,
            item: ItemId(1001),
            count,
            ..Default::default()
        };
        seat.accepts(slot(1, 1))
            .accepts(slot(38, 2))
            .accepts(slot(2, 1))
            .accepts(slot(2, 0))
            .finds(slot(39, 1), &[Rule::BadValue]);
        seat.accepts(InventorySnapshot { unit: HERO, ..Default::default() });
        assert_eq!(
            seat.get(HERO).items.iter().map(|held| (held.slot, held.in_slot)).collect::<Vec<_>>(),
            [(38, 2)]
        );
    }
}

#[test]
fn the_dead_are_removed_in_time_but_champions_stay() {
    for mut seat in on("4.17").map(Seat::playing) {
        seat.accepts(minion(THING, 0))
            .finds(UnitDied { unit: THING, ..Default::default() }, &[Rule::BadValue]);
        assert!(!seat.get(THING).dead);
        seat.accepts(SpawnTurret { unit: OTHER, death_delay: 5.0, ..Default::default() });
        seat.accepts(death(THING)).accepts(death(FOE)).accepts(death(OTHER)).client.advance(4.0);
        assert_eq!([THING, OTHER, FOE].map(|id| seat.holds(id)), [false, true, true]);
        seat.client.advance(1.0);
        assert!(!seat.holds(OTHER) && seat.get(FOE).dead);
    }
}

#[test]
fn sight_changes_only_the_slots_that_it_lists() {
    let item = ItemAdded { unit: HERO, item: ItemId(1001), in_slot: 1, ..Default::default() };
    let held = |slot, item| HeldItem { slot, item: ItemId(item), in_slot: 1, ..Default::default() };
    for build in on("1.0.0.97..") {
        let mut seat = Seat::playing(build);
        seat.accepts(item.clone()).accepts(ItemAdded { slot: 1, ..item.clone() });
        seat.accepts(EnterSight { items: vec![held(1, 2003)], ..sight(HERO) });
        assert_eq!(seat.get(HERO).items, [held(0, 1001), held(1, 2003)], "{build}");
    }
}

#[test]
fn a_snapshot_on_4_20_loses_its_tenth_entry() {
    let item = InventoryItem { item: ItemId(1001), in_slot: 1, ..Default::default() };
    let inventory = Inventory { items: vec![item; 10], ..Default::default() };
    for (build, count) in [(build!("4.19"), 10), (build!("4.20"), 9)] {
        let mut seat = Seat::playing(build);
        seat.accepts(InventorySnapshot {
            unit: HERO,
            inventory: inventory.clone(),
            ..Default::default()
        });
        assert_eq!(seat.get(HERO).items.len(), count);
    }
}

#[test]
fn a_zombie_lives_on_in_4_17() {
    let mut zombie = death(THING);
    zombie.death.zombie = true;
    assert!(
        !Seat::playing(build!("4.17")).accepts(unit(THING, "Ward")).accepts(zombie).get(THING).dead
    );
}

#[test]
fn a_champion_dies_and_comes_back() {
    for build in on("1.0.0.107..") {
        let mut seat = Seat::playing(build);
        seat.accepts(ChampionDied { champion: HERO, ..Default::default() });
        assert!(!seat.get(HERO).dead);
        seat.accepts(ChampionDied { champion: HERO, killer: FOE, ..Default::default() });
        assert!(seat.get(HERO).dead);
        assert!(!seat.accepts(Revived { champion: HERO, ..Default::default() }).get(HERO).dead);
    }
}

#[test]
fn items_are_used_sold_and_swapped() {
    for build in on("1.0.0.74..") {
        let (mut seat, unit) = (Seat::playing(build), HERO);
        for (slot, item) in [(0, ItemId(1001)), (1, ItemId(2003))] {
            seat.accepts(ItemAdded { unit, slot, item, in_slot: 3, ..Default::default() });
        }
        seat.accepts(ItemUsed { unit, slot: 1, left: 2, ..Default::default() })
            .accepts(RemoveItemAnswer { unit, slot: 0, left: 0, ..Default::default() })
            .accepts(SwapItemsAnswer { unit, from: 4, to: 1, ..Default::default() });
        let held = seat.get(unit).items.iter().map(|held| (held.slot, held.item, held.in_slot));
        assert_eq!(held.collect::<Vec<_>>(), [(4, ItemId(2003), 2)]);
    }
}

#[test]
fn an_enemy_that_only_this_client_sees_is_not_in_the_fog() {
    let level = LevelUp { unit: FOE, level: 6, ..Default::default() };
    Seat::playing(Build::NEWEST).accepts(local_sight(FOE, 1.0)).accepts(level);
}

#[test]
fn the_numbers_of_several_spells_are_kept_each_with_its_unit() {
    let entry = |unit| SpellNumberSet { unit, slot: 1, ..Default::default() };
    let mut seat = Seat::playing(Build::NEWEST);
    seat.accepts(SpellNumbers { entries: [HERO, FOE].map(entry).into(), ..Default::default() });
    for unit in [HERO, FOE] {
        let [Message::SpellNumbers(kept)] = &seat.client.lasting(unit)[..] else {
            panic!("{unit}")
        };
        assert_eq!(
            kept.entries.iter().map(|it| (it.unit, it.slot)).collect::<Vec<_>>(),
            [(unit, 1)]
        );
    }
}
