//! The match model, on small matches that are written here and on the real samples.

mod clock;
mod disorder;
mod gaps;
mod losses;
mod movement;
mod records;
mod samples;
mod scoreboard;
mod sight;
mod timeline;

use rift_messages::{
    history::{Happening, Match, Recorder},
    *,
};

const BUILD: Build = build!("4.12");
/// Order's champions, and then that of Chaos.
const ANNIE: NetId = NetId(0x4000_0001);
const BRAND: NetId = NetId(0x4000_0002);
const CORKI: NetId = NetId(0x4000_0003);
const THING: NetId = NetId(0x4000_0010);
const OTHER: NetId = NetId(0x4000_0011);

/// A match that is being written.
struct Script {
    build: Build,
    recorder: Recorder,
    /// The file's time for the next message.
    now: Option<f64>,
    sync_id: u32,
}

impl Script {
    fn empty(build: Build) -> Self {
        Self { build, recorder: Recorder::new(build), now: Some(0.0), sync_id: 0 }
    }

    /// A spectator's, with three champions and a clock that runs from zero.
    fn watched() -> Self {
        let mut script = Self::empty(BUILD);
        script.recorder.set_spectator();
        script.join().clock(0.0);
        script
    }

    /// Annie's player's, likewise.
    fn played() -> Self {
        let mut script = Self::empty(BUILD);
        script.join().clock(0.0).values(ANNIE, &UnitValues::new().with(value::GOLD, 475.0));
        script
    }

    fn join(&mut self) -> &mut Self {
        self.send(SpawnStart::default()).champions().send(SpawnEnd::default())
    }

    fn champions(&mut self) -> &mut Self {
        let seats = [
            (ANNIE, "Annie", Side::Order),
            (BRAND, "Brand", Side::Order),
            (CORKI, "Corki", Side::Chaos),
        ];
        for (client, (champion, asset, side)) in (0..).zip(seats) {
            self.send(CreateChampion {
                champion,
                client_id: ClientId(client),
                side,
                name: format!("Player{client}").parse().unwrap(),
                asset: asset.parse().unwrap(),
                ..Default::default()
            });
        }
        self
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        self.now = Some(seconds);
        self
    }

    fn send(&mut self, message: impl Into<Message>) -> &mut Self {
        self.recorder.receive(&message.into(), self.now);
        self
    }

    fn clock(&mut self, elapsed: f32) -> &mut Self {
        self.send(ClockSync { elapsed, ..Default::default() })
    }

    fn next_sync_id(&mut self) -> u32 {
        self.sync_id += 1;
        self.sync_id
    }

    fn values(&mut self, unit: NetId, values: &UnitValues) -> &mut Self {
        let is_champion = [ANNIE, BRAND, CORKI].contains(&unit);
        let kind = if is_champion { UnitKind::Champion } else { UnitKind::Minion };
        let units = vec![ValueTable::new(kind, self.build).unwrap().write(unit, values).unwrap()];
        let sync_id = self.next_sync_id();
        self.send(Replication { sync_id, units, ..Default::default() })
    }

    fn speed(&mut self, unit: NetId, speed: f32) -> &mut Self {
        self.values(unit, &UnitValues::new().with(value::MOVE_SPEED, speed))
    }

    fn walk(&mut self, unit: NetId, points: &[(f32, f32)]) -> &mut Self {
        let points = points.iter().map(|&(x, z)| Vec2::new(x, z)).collect();
        let sync_id = self.next_sync_id();
        self.send(rift_messages::movement::Path { unit, sync_id, points, ..Default::default() })
    }

    fn minion(&mut self, unit: NetId) -> &mut Self {
        let barracks = map::object_id("__P_Chaos_Spawn_Barracks__C01");
        self.send(SpawnFromBarracks { unit, barracks, ..Default::default() })
    }

    fn dies(&mut self, unit: NetId, killer: NetId) -> &mut Self {
        let death = Death { killer, ..Default::default() };
        self.send(UnitDied { unit, death, ..Default::default() })
    }

    fn event(&mut self, unit: NetId, counterpart: NetId, event: Event) -> &mut Self {
        self.send(ClientEvent { unit, counterpart, event, ..Default::default() })
    }

    /// A champion's death, as a real server tells it.
    fn kill(&mut self, killer: NetId, champion: NetId, helpers: &[NetId]) -> &mut Self {
        self.event(champion, killer, champion_died(helpers));
        self.send(ChampionDied { champion, killer, ..Default::default() })
    }

    fn revive(&mut self, champion: NetId) -> &mut Self {
        self.send(Revived { champion, at: Vec3::new(25.0, 0.0, 260.0), ..Default::default() })
    }

    fn buy(&mut self, unit: NetId, slot: u8, item: u32) -> &mut Self {
        self.send(ItemAdded { unit, slot, item: ItemId(item), in_slot: 1, ..Default::default() })
    }

    fn finish(&self) -> Match {
        self.recorder.clone().finish()
    }
}

fn champion_died(helpers: &[NetId]) -> Event {
    let bounty = Bounty { gold: 300.0, helpers: helpers.to_vec().into(), ..Default::default() };
    Event::ChampionDied(ChampionDeath { bounty: Some(bounty), ..Default::default() })
}

fn place(game: &Match, unit: NetId, seconds: f64) -> Option<(f32, f32)> {
    game.at(seconds).unit(unit)?.position().map(|at| (at.x, at.z))
}

fn happenings(game: &Match) -> Vec<Happening> {
    game.timeline().iter().map(|entry| entry.what.clone()).collect()
}

fn times(game: &Match) -> Vec<Option<f64>> {
    game.timeline().iter().map(|entry| entry.time).collect()
}

fn items(game: &Match, champion: NetId) -> Option<Vec<u32>> {
    Some(game.player(champion)?.items.as_ref()?.iter().map(|item| item.0).collect())
}
