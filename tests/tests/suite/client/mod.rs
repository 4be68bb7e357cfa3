//! The client model. Each test states a rule with its builds, and checks it on every build.

mod captures;
mod creation;
mod motion;
mod piles;
mod properties;
mod regions;
mod sight;
mod state;

use rift_messages::{
    client::{Client, Files, Finding, Object, Rule},
    *,
};

const HERO: NetId = NetId(0x4000_0001);
const FOE: NetId = NetId(0x4000_0002);
const THING: NetId = NetId(0x4000_0003);
const OTHER: NetId = NetId(0x4000_0004);

/// The known builds of a range.
fn on(builds: &str) -> impl Iterator<Item = Build> + use<> {
    let known = builds.parse::<Builds>().unwrap();
    assert_ne!(known, Builds::NONE, "{builds} has no build");
    known.iter()
}

fn text<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Client 0, which gets each message through the codec, less what its build lacks.
struct Seat {
    build: Build,
    client: Client,
}

impl Seat {
    fn new(build: Build) -> Self {
        Self::with(build, Files::default())
    }

    fn with(build: Build, files: Files) -> Self {
        Self { build, client: Client::with_files(build, ClientId(0), files) }
    }

    /// With its own champion in sight, and an enemy's held.
    fn playing(build: Build) -> Self {
        let mut seat = Self::new(build);
        seat.accepts(champion(HERO, 0, Side::Order))
            .accepts(champion(FOE, 1, Side::Chaos))
            .accepts(sight(HERO));
        seat
    }

    fn findings(&mut self, message: impl Into<Message>) -> Vec<Finding> {
        let mut bytes = Vec::new();
        let target = Target::new(self.build).lossy().with_origin(map::origin(1).unwrap());
        message.into().encode_with(target, &mut bytes).unwrap();
        self.client.receive(&Message::decode(&bytes, self.build).unwrap(), 7)
    }

    #[track_caller]
    fn finds(&mut self, message: impl Into<Message>, rules: &[Rule]) -> &mut Self {
        let findings = self.findings(message);
        assert_eq!(
            findings.iter().map(|finding| finding.rule).collect::<Vec<_>>(),
            rules,
            "on {}: {findings:?}",
            self.build
        );
        self
    }

    #[track_caller]
    fn accepts(&mut self, message: impl Into<Message>) -> &mut Self {
        self.finds(message, &[])
    }

    /// What would be wrong if no more messages came.
    fn last_findings(&self) -> Vec<(Rule, NetId)> {
        self.client.finish().iter().map(|finding| (finding.rule, finding.object)).collect()
    }

    fn holds(&self, id: NetId) -> bool {
        self.client.object(id).is_some()
    }

    #[track_caller]
    fn get(&self, id: NetId) -> &Object {
        self.client.object(id).unwrap_or_else(|| panic!("{} does not hold {id}", self.build))
    }

    fn is_on(&self, builds: &str) -> bool {
        builds.parse::<Builds>().unwrap().contains(self.build)
    }
}

fn champion(champion: NetId, client: u32, side: Side) -> CreateChampion {
    CreateChampion {
        champion,
        client_id: ClientId(client),
        side,
        name: text("Player"),
        asset: text("Annie"),
        ..Default::default()
    }
}

fn unit(unit: NetId, asset: &str) -> SpawnUnit {
    SpawnUnit { unit, side: Side::Order, asset: text(asset), ..Default::default() }
}

fn minion(unit: NetId, kind: u8) -> SpawnFromBarracks {
    SpawnFromBarracks {
        unit,
        kind,
        barracks: map::object_id("__P_Chaos_Spawn_Barracks__C01"),
        ..Default::default()
    }
}

fn monster(unit: NetId, asset: &str) -> CreateNeutral {
    CreateNeutral { unit, side: Side::Neutral, asset: text(asset), ..Default::default() }
}

fn pet(pet: NetId, owner: NetId) -> SpawnPet {
    SpawnPet { pet, owner, side: Side::Chaos, asset: text("Bear"), ..Default::default() }
}

fn turret(turret: NetId, name: &str) -> CreateTurret {
    CreateTurret { turret, name: text(name), ..Default::default() }
}

fn prop(prop: NetId, asset: &str) -> MapProp {
    MapProp { prop, name: text(asset), asset: text(asset), ..Default::default() }
}

fn sight(unit: NetId) -> EnterSight {
    EnterSight {
        unit,
        view: Some(Motion::standing(Vec2::new(5.0, 6.0)).into()),
        ..Default::default()
    }
}

fn local_sight(unit: NetId, health: f32) -> EnterLocalSight {
    EnterLocalSight {
        unit,
        vitals: Some(Vitals { max_health: 100.0, health, ..Default::default() }),
        ..Default::default()
    }
}

fn death(unit: NetId) -> UnitDied {
    UnitDied { unit, death: Death { killer: HERO, ..Default::default() }, ..Default::default() }
}
