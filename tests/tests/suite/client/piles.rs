//! Objects and regions in great numbers.
//!
//! `scaling.rs` counts the instructions of the tests that take their size from it, and so shows a
//! step that searches a pile.

use allocation_counter::measure;

use super::*;
use crate::scaling::size;

/// More than the client keeps of the dead and of the ids that have gone.
const CYCLES: u32 = 150_000;

fn id(number: u32) -> NetId {
    NetId(0x4100_0000 + number)
}

fn tell(client: &mut Client, message: impl Into<Message>) {
    client.receive(&message.into(), 0);
}

fn spawn(client: &mut Client, unit: NetId) {
    tell(client, SpawnUnit { unit, ..Default::default() });
}

fn slay(client: &mut Client, unit: NetId) {
    let death = Death { killer: HERO, ..Default::default() };
    tell(client, UnitDied { unit, death, ..Default::default() });
}

/// Fails if `cycle` leaves anything behind, once the client's bounded memories have filled.
#[track_caller]
fn leaves_nothing(build: Build, cycle: impl Fn(&mut Client, u32)) {
    let mut client = Client::new(build, ClientId(0));
    spawn(&mut client, HERO);
    let filled = measure(|| (0..CYCLES).for_each(|number| cycle(&mut client, number)));
    let grown = measure(|| (CYCLES..2 * CYCLES).for_each(|number| cycle(&mut client, number)));
    assert!(filled.bytes_current < 16 << 20, "{} bytes", filled.bytes_current);
    assert!(grown.bytes_current < CYCLES.into(), "{} more bytes", grown.bytes_current);
}

#[test]
fn the_dead_do_not_pile_up_where_nothing_removes_them() {
    for build in [build!("4.12"), build!("4.20")] {
        leaves_nothing(build, |client, number| {
            spawn(client, id(number));
            slay(client, id(number));
        });
    }
}

#[test]
fn a_removed_champion_leaves_no_seat_follower_or_region() {
    leaves_nothing(build!("4.17"), |client, number| {
        let (champion, follower) = (id(2 * number), id(2 * number + 1));
        tell(
            client,
            CreateChampion { champion, client_id: ClientId(number), ..Default::default() },
        );
        tell(client, CreateFollower { master: HERO, follower, ..Default::default() });
        tell(client, FollowerMaster { master: champion, follower, ..Default::default() });
        tell(
            client,
            RegionAdded { marker: RegionId(number), unit: champion, ..Default::default() },
        );
        tell(client, ChampionRemoved { champion, ..Default::default() });
    });
}

#[test]
fn a_replaced_turret_or_prop_leaves_no_name() {
    leaves_nothing(build!("4.17"), |client, number| {
        let (name, kind) = (text(&format!("{number}_A")), PropKind::Scenery);
        tell(client, CreateTurret { turret: THING, name, ..Default::default() });
        tell(client, MapProp { prop: OTHER, name, kind, ..Default::default() });
    });
}

#[test]
fn each_of_a_pile_of_units_ends_at_its_own_time() {
    let pile = u32::from(size());
    let mut client = Client::new(build!("4.12"), ClientId(0));
    (0..pile).for_each(|number| spawn(&mut client, id(number)));
    for number in 0..pile {
        let marker = RegionId(number);
        tell(&mut client, RegionAdded { marker, unit: id(number), ..Default::default() });
    }
    for number in 0..pile {
        slay(&mut client, id(number));
        client.advance(1.0);
    }
    assert_eq!((client.objects().len(), client.regions().count()), (3, 3));
}

#[test]
fn each_of_a_pile_of_regions_is_found_by_its_id_or_its_time() {
    let pile = u32::from(size());
    for build in [build!("1.0.0.96"), build!("1.0.0.126"), build!("4.12")] {
        let mut client = Client::new(build, ClientId(0));
        for (number, lifetime) in (1..=pile).zip((1..=size() / 2).cycle().map(f32::from)) {
            let (marker, at) =
                (RegionId(number), Vec3::new(lifetime, 0.0, (number > pile / 2).into()));
            tell(&mut client, RegionAdded { marker, at, lifetime, ..Default::default() });
        }
        assert_eq!(client.regions().count(), pile as usize);
        for region in (pile / 2 + 1..=pile).rev().map(RegionId) {
            tell(&mut client, RegionMoved { region, ..Default::default() });
            tell(&mut client, RegionRemoved { region, ..Default::default() });
            tell(
                &mut client,
                RegionRemoved { region: RegionId(region.0 + pile), ..Default::default() },
            );
        }
        (1..pile / 2).for_each(|_| client.advance(1.0));
        assert_eq!(
            client.regions().map(|region| region.id).collect::<Vec<_>>(),
            [Some(RegionId(pile / 2))]
        );
    }
}

#[test]
fn a_turrets_pile_of_ids_does_not_burden_other_removals() {
    let pile = u32::from(size());
    let mut client = Client::new(build!("4.17"), ClientId(0));
    for turret in (0..pile).map(id) {
        tell(&mut client, CreateTurret { turret, name: text("Turret_A"), ..Default::default() });
    }
    (0..pile).for_each(|_| spawn(&mut client, THING));
    assert_eq!(client.object(id(pile - 1)).map(|turret| turret.id), Some(id(0)));

    spawn(&mut client, id(0));
    assert!(client.object(id(pile - 1)).is_none());
}
