//! What the server holds after a long match.

use std::time::Duration;

use allocation_counter::measure;
use rift_messages::{
    server::{Server, Unit},
    *,
};

use super::HERO;

/// One second, in which a minion comes, does all that it can, and goes. No client answers.
fn second(server: &mut Server, count: u32) {
    let [unit, particle, missile] = [0, 1, 2].map(|it| NetId(0x4000_0100 + 3 * count + it));
    let marker = RegionId(count + 1);
    let particles = vec![Particle { id: particle, bound_to: HERO, ..<_>::default() }];
    let groups = vec![ParticleGroup { particles, ..<_>::default() }];
    let fade = i16::try_from(count).unwrap();
    server.spawn(Unit::new(SpawnUnit { unit, ..<_>::default() }, Side::Order).unwrap()).unwrap();
    server.set_side_sight(Side::Chaos, unit, true).unwrap();
    server.set_client_sight(ClientId(0), unit, false).unwrap();
    server.walk(unit, &[Vec2::new(0.0, 0.0), Vec2::new(500.0, 0.0)], 300.0).unwrap();
    server.set_values(HERO, &UnitValues::new().with(value::GOLD, fade.into())).unwrap();
    server.tell(ParticlesCreated { groups, ..<_>::default() }).unwrap();
    server.tell(MissileState { missile, ..<_>::default() }).unwrap();
    server.tell(RegionAttached { marker, unit, lifetime: 99.0, ..<_>::default() }).unwrap();
    server.tell(FadeTo { unit: HERO, fade, ..<_>::default() }).unwrap();
    assert!(!server.tick(Duration::from_secs(count.into())).is_empty());
    if count.is_multiple_of(2) {
        server.remove(unit)
    } else {
        server.kill(unit, HERO, Duration::ZERO)
    }
    .unwrap();
}

#[test]
fn an_hour_takes_no_more_memory_than_ten_minutes() {
    let mut server = super::three_seats(build!("1.0.0.126"));
    server.spectate(ClientId(3)).unwrap();
    server.leave(ClientId(1)).unwrap();
    let mut held = Vec::new();
    for count in 0..3600 {
        second(&mut server, count);
        if count % 60 == 59 {
            held.push(measure(|| drop(server.clone())).bytes_max);
        }
    }
    let (early, late) = (held[..10].iter().max().unwrap(), held[10..].iter().max().unwrap());
    assert!(*late < early + early / 20, "{held:?}");
}
