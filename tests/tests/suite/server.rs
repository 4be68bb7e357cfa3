//! The server's side, played through the codec into a model of each client.

mod calls;
mod memory;
mod secrecy;
mod worlds;

use std::collections::{BTreeMap, BTreeSet};

use proptest::{
    collection::vec,
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed, TestRunner},
};
use rift_messages::{
    behaviour::Behaviour,
    client::{Client, Files, Rule},
    server::{Deliveries, Server, ServerError, Unit},
    *,
};

const SEATS: [Side; 4] = [Side::Order, Side::Chaos, Side::Order, Side::Chaos];
const SIDES: [Side; 3] = [Side::Order, Side::Chaos, Side::Neutral];

#[derive(Clone, Copy, Debug)]
enum Step {
    Join(usize),
    Leave(usize),
    Spawn(u8, usize, Index),
    SideSees(usize, Index, bool),
    ClientSees(usize, Index, bool),
    Walk(Index, Index),
    Defect(Index, usize),
    Tell(u8, Index, Index),
    Revive(Index),
    Remove(Index),
}

fn step() -> impl Strategy<Value = Step> {
    let (unit, seat) = (any::<Index>, || 0..SEATS.len());
    prop_oneof![
        3 => seat().prop_map(Step::Join),
        1 => seat().prop_map(Step::Leave),
        8 => (0..10_u8, 0..3_usize, unit()).prop_map(|(kind, side, other)| Step::Spawn(kind, side, other)),
        10 => (0..2_usize, unit(), prop::bool::weighted(0.6)).prop_map(|(side, unit, sees)| Step::SideSees(side, unit, sees)),
        3 => (seat(), unit(), any::<bool>()).prop_map(|(seat, unit, sees)| Step::ClientSees(seat, unit, sees)),
        3 => (unit(), unit()).prop_map(|(unit, other)| Step::Walk(unit, other)),
        1 => (unit(), 0..3_usize).prop_map(|(unit, side)| Step::Defect(unit, side)),
        8 => (0..10_u8, unit(), unit()).prop_map(|(kind, unit, other)| Step::Tell(kind, unit, other)),
        1 => unit().prop_map(Step::Revive),
        1 => unit().prop_map(Step::Remove),
    ]
}

/// The game's own record of a unit, kept apart from the server's.
#[derive(Default)]
struct Truth {
    side: Side,
    walks: bool,
    has_sight: bool,
    is_champion: bool,
    owner: Option<NetId>,
    seen_by: BTreeSet<usize>,
    overlooked_by: BTreeSet<usize>,
}

struct Game {
    build: Build,
    server: Server,
    clients: BTreeMap<usize, Client>,
    units: BTreeMap<NetId, Truth>,
    /// Every id ever used, with the playing sides that have ever seen it.
    ever_seen: BTreeMap<NetId, BTreeSet<usize>>,
    delivered: usize,
}

impl Game {
    fn new(build: Build) -> Self {
        let server = Server::new(Target::new(build).lossy().with_origin(map::origin(1).unwrap()));
        let (clients, units, ever_seen) = Default::default();
        let mut game = Self { build, server, clients, units, ever_seen, delivered: 0 };
        for (seat, side) in (0..).zip(SEATS) {
            let champion = CreateChampion {
                champion: NetId(0x4000_0000 + seat),
                client_id: ClientId(seat),
                ..Default::default()
            };
            game.spawn(
                Unit::new(champion, side).unwrap(),
                Truth { side, walks: true, has_sight: true, is_champion: true, ..Truth::default() },
            );
        }
        game
    }

    fn pick(&self, index: Index) -> NetId {
        *self.units.keys().nth(index.index(self.units.len())).unwrap()
    }

    fn is_player(unit: NetId) -> bool {
        unit.0 & 0xff00_ffff < 0x4000_0004 && unit.0 >> 24 == 0x40
    }

    fn spawn(&mut self, unit: Unit, truth: Truth) {
        let id = unit.id();
        match self.server.spawn(unit) {
            Err(ServerError::Encode(error)) => {
                assert!(matches!(error.loss(), wire::Loss::NoMessage(_)), "{error}");
            }
            Err(ServerError::IdUsed(_)) => assert!(self.ever_seen.contains_key(&id)),
            sent => {
                self.units
                    .retain(|_, earlier| earlier.owner.is_none() || earlier.owner != truth.owner);
                self.units.insert(id, truth);
                self.deliver(sent.unwrap());
            }
        }
    }

    fn create(&mut self, kind: u8, side: Side, other: NetId) {
        let unit = NetId(0x4000_0100 + u32::try_from(self.ever_seen.len()).unwrap());
        let (name, asset) = (format!("Thing{unit}_A").parse().unwrap(), "Thing".parse().unwrap());
        let spawn_point = if side == Side::Order {
            "__P_Order_Spawn_Barracks__C01"
        } else {
            "__P_Chaos_Spawn_Barracks__C01"
        };
        let playing = if side == Side::Order { side } else { Side::Chaos };
        let (creation, side): (Message, _) = match kind {
            0 => (
                SpawnFromBarracks {
                    unit,
                    barracks: map::object_id(spawn_point),
                    ..Default::default()
                }
                .into(),
                playing,
            ),
            1 => (
                SpawnUnit {
                    unit,
                    spawner: other,
                    clone: other,
                    owner: other,
                    name,
                    asset,
                    ..Default::default()
                }
                .into(),
                side,
            ),
            2 => (CreateNeutral { unit, name, asset, ..Default::default() }.into(), Side::Neutral),
            3 | 4 if self.units[&other].walks => {
                let pet = SpawnPet {
                    pet: unit,
                    owner: other,
                    asset: "Pet".parse().unwrap(),
                    ..Default::default()
                };
                (pet.into(), self.units[&other].side)
            }
            5 => (SpawnBot { unit, name, character: asset, ..Default::default() }.into(), playing),
            6 => (CreateTurret { turret: unit, name, ..Default::default() }.into(), Side::Chaos),
            7 => (
                SpawnTurret { unit, owner: other, name, character: asset, ..Default::default() }
                    .into(),
                side,
            ),
            8 => (MapProp { prop: unit, name, asset, ..Default::default() }.into(), Side::Neutral),
            _ => {
                return self.spawn(
                    Unit::building("HQ_T1", Side::Order),
                    Truth { side: Side::Order, has_sight: true, ..Truth::default() },
                );
            }
        };
        let owner = matches!(creation, Message::SpawnPet(_)).then_some(other);
        let truth = Truth {
            side,
            walks: kind <= 5,
            has_sight: kind != 8,
            is_champion: kind == 5,
            owner,
            ..Truth::default()
        };
        self.spawn(Unit::new(creation, side).unwrap(), truth);
    }

    fn tell(&mut self, kind: u8, unit: NetId, other: NetId) {
        let death = Death { killer: other, ..Default::default() };
        let message: Message = match kind {
            0 if self.units[&unit].walks => UnitDied { unit, death, ..Default::default() }.into(),
            1 if self.units[&unit].walks => {
                UnitDiedOnMap { unit, death, ..Default::default() }.into()
            }
            2 => GoldGained { unit, source: other, amount: 5.0, ..Default::default() }.into(),
            3 => SpellCooldown { unit, ..Default::default() }.into(),
            4 => SpellCharges { unit, ..Default::default() }.into(),
            5 => SpellSlotChangedForOwner { unit, ..Default::default() }.into(),
            6 => InventorySnapshotOnMap { unit, ..Default::default() }.into(),
            7 => FloatingTextOnMap { unit, ..Default::default() }.into(),
            8 => ItemAdded { unit, item: ItemId(1001), in_slot: 1, ..Default::default() }.into(),
            _ => LevelUp { unit, level: 2, ..Default::default() }.into(),
        };
        let dies = message.name().starts_with("UnitDied");
        let sent = self.server.tell(message).unwrap();
        if dies && !self.units[&unit].is_champion {
            self.units.remove(&unit);
        }
        self.deliver(sent);
    }

    fn play(&mut self, step: Step) {
        let id = |seat: usize| ClientId(seat.try_into().unwrap());
        let sent = match step {
            Step::Join(seat) => {
                let files = Files { origin: map::origin(1), ..Files::default() };
                self.clients.insert(seat, Client::with_files(self.build, id(seat), files));

                self.server.join(id(seat), SEATS[seat])
            }
            Step::Leave(seat) => {
                return assert_eq!(
                    self.server.leave(id(seat)).is_ok(),
                    self.clients.remove(&seat).is_some()
                );
            }
            Step::Spawn(kind, side, other) => {
                return self.create(kind, SIDES[side], self.pick(other));
            }
            Step::Tell(kind, unit, other) => {
                return self.tell(kind, self.pick(unit), self.pick(other));
            }
            Step::SideSees(side, unit, sees) => {
                let unit = self.pick(unit);
                let seen_by = &mut self.units.get_mut(&unit).unwrap().seen_by;
                _ = if sees { seen_by.insert(side) } else { seen_by.remove(&side) };
                self.server.set_side_sight(SIDES[side], unit, sees)
            }
            Step::ClientSees(seat, unit, sees) if self.clients.contains_key(&seat) => {
                let unit = self.pick(unit);
                let overlooked_by = &mut self.units.get_mut(&unit).unwrap().overlooked_by;
                _ = if sees { overlooked_by.remove(&seat) } else { overlooked_by.insert(seat) };
                self.server.set_client_sight(id(seat), unit, sees)
            }
            Step::Walk(unit, other) => {
                let terms = SpeedParams { follows: self.pick(other), ..Default::default() };
                let path = vec![Vec2::new(7001.0, 7001.0), Vec2::new(7101.0, 9001.0)].into();
                let dash =
                    Motion::MovingAtSpeed(MovementAtSpeed { terms, path, ..Default::default() });
                self.server
                    .update(self.pick(unit), |state| state.set_motion(dash))
                    .map(|()| Vec::new())
            }
            Step::Defect(unit, side)
                if TeamChanged::default().encode(self.build).is_ok()
                    && !Self::is_player(self.pick(unit)) =>
            {
                let unit = self.pick(unit);
                self.units.get_mut(&unit).unwrap().side = SIDES[side];
                self.server.change_side(unit, SIDES[side])
            }
            Step::Revive(unit) => self.server.revive(self.pick(unit)).map(|()| Vec::new()),
            Step::Remove(unit) if !Self::is_player(self.pick(unit)) => {
                let unit = self.pick(unit);
                self.units.remove(&unit);
                self.server.remove(unit)
            }
            _ => return,
        };
        self.deliver(sent.unwrap());
    }

    fn deliver(&mut self, sent: Deliveries) {
        let sees = |unit: &Truth, side: usize| {
            !unit.walks || unit.side == SIDES[side] || unit.seen_by.contains(&side)
        };
        for (id, unit) in &self.units {
            self.ever_seen.entry(*id).or_default().extend((0..2).filter(|side| sees(unit, *side)));
        }
        for delivery in sent {
            let seat = delivery.to.0 as usize;
            let message =
                Message::decode(&delivery.message.encode(self.build).unwrap(), self.build).unwrap();
            for (id, _) in self.ever_seen.iter().filter(|(_, sides)| !sides.contains(&(seat % 2))) {
                assert!(!message.mentions(*id), "seat {seat} hears of {id} in {message:?}");
            }
            assert_eq!(
                self.clients.get_mut(&seat).unwrap().receive(&message, 0),
                [],
                "{message:?}"
            );
            self.delivered += 1;
        }
        for (seat, client) in &self.clients {
            assert_eq!(client.finish(), []);
            for object in
                client.objects().into_iter().filter(|object| object.kind.walks() && !object.dead)
            {
                assert!(
                    self.units.contains_key(&object.id) || object.drawn == Some(false),
                    "{object:?} lingers"
                );
            }
            for (id, unit) in &self.units {
                let (object, should_see) = (client.object(*id), sees(unit, seat % 2));
                let sight = object
                    .map(|object| (object.sight.side, object.sight.local))
                    .unwrap_or_default();
                let in_sight = should_see && unit.has_sight;
                assert_eq!(
                    sight,
                    (in_sight, in_sight && !unit.overlooked_by.contains(seat)),
                    "seat {seat}, {object:?}"
                );
                assert!(object.is_some() || !should_see, "seat {seat} lacks {id}");
                if let Some(object) = object.filter(|_| unit.walks) {
                    assert_eq!(object.side, Some(unit.side), "{object:?}");
                    assert!(
                        unit.overlooked_by.contains(seat) || object.drawn == Some(should_see),
                        "{object:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn random_matches_give_no_finding_and_each_client_sees_what_it_should() {
    let delivered = std::cell::Cell::new(0);
    for build in Build::all() {
        let rng_seed = RngSeed::Fixed(build.index() as u64);
        let mut runner = TestRunner::new(Config {
            cases: 4,
            max_shrink_iters: 200,
            rng_seed,
            failure_persistence: None,
            ..Config::default()
        });
        let outcome = runner.run(&vec(step(), 0..120), |steps| {
            let mut game = Game::new(build);
            steps.into_iter().for_each(|step| game.play(step));
            delivered.set(delivered.get() + game.delivered);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("on {build}: {failure}"));
    }
    assert!(delivered.get() > 20_000, "the matches are too quiet to show anything");
}

const HERO: NetId = NetId(0x4000_0001);
const WARD: NetId = NetId(0x405a_c302);

/// Client 0 with its champion, its ally 1, and its enemy 2.
fn three_seats(build: Build) -> Server {
    let mut server = Server::new(build);
    server
        .spawn(
            Unit::new(CreateChampion { champion: HERO, ..Default::default() }, Side::Order)
                .unwrap(),
        )
        .unwrap();
    for (client, side) in (0..).zip([Side::Order, Side::Order, Side::Chaos]) {
        server.join(ClientId(client), side).unwrap();
    }
    server
}

fn ward() -> Unit {
    Unit::new(SpawnUnit { unit: WARD, ..Default::default() }, Side::Chaos).unwrap()
}

fn summary(sent: Result<Deliveries, ServerError>) -> String {
    let line = |delivery: &server::Delivery| {
        let carried: Vec<_> =
            delivery.message.carried().iter().map(|inner| format!("({})", inner.name())).collect();
        format!("{} {}{}", delivery.to, delivery.message.name(), carried.concat())
    };
    sent.unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
}

#[test]
fn creation_comes_once_before_sight_or_inside_it() {
    for (build, first) in [
        (build!("1.0.0.136"), "2 SpawnUnit, 2 EnterSight"),
        (build!("1.0.0.138"), "2 EnterSight(SpawnUnit)"),
    ] {
        let mut server = three_seats(build);
        assert_eq!(summary(server.spawn(ward())), format!("{first}, 2 EnterLocalSight"));
        assert_eq!(
            summary(server.set_side_sight(Side::Chaos, HERO, true)),
            "2 CreateChampion, 2 EnterSight, 2 EnterLocalSight"
        );
        assert_eq!(summary(server.set_side_sight(Side::Chaos, HERO, true)), "");
        assert_eq!(
            summary(server.set_side_sight(Side::Chaos, HERO, false)),
            "2 LeaveSight, 2 LeaveLocalSight"
        );
        assert_eq!(
            summary(server.set_side_sight(Side::Chaos, HERO, true)),
            "2 EnterSight, 2 EnterLocalSight"
        );
    }
}

#[test]
fn the_narrow_form_is_its_own_message_only_on_4_20() {
    for (build, form) in
        [(build!("4.19"), "InventorySnapshot"), (build!("4.20"), "InventorySnapshotOnMap")]
    {
        assert_eq!(Behaviour::of(build).sight.has_narrow_forms, Some(form.ends_with("OnMap")));
        let mut server = three_seats(build);
        server.set_side_sight(Side::Chaos, HERO, true).unwrap();
        server.set_side_sight(Side::Chaos, HERO, false).unwrap();
        assert_eq!(
            summary(server.tell(InventorySnapshotOnMap { unit: HERO, ..Default::default() })),
            format!("0 {form}, 1 {form}")
        );
        let wide = summary(server.tell(InventorySnapshot { unit: HERO, ..Default::default() }));
        assert_eq!(wide, "0 InventorySnapshot, 1 InventorySnapshot, 2 InventorySnapshot");
        assert_eq!(
            summary(server.tell(GoldGained { unit: HERO, ..Default::default() })),
            "0 GoldGained"
        );
    }
}

#[test]
fn a_late_client_gets_its_own_champion_first_and_hears_of_a_death() {
    let mut server = three_seats(build!("4.12"));
    let late = CreateChampion {
        champion: NetId(0x4000_0009),
        client_id: ClientId(3),
        ..Default::default()
    };
    server.spawn(ward()).unwrap();
    server.spawn(Unit::new(late, Side::Order).unwrap()).unwrap();
    server
        .tell(UnitDied {
            unit: HERO,
            death: Death { killer: WARD, ..Default::default() },
            ..Default::default()
        })
        .unwrap();

    let sent = server.join(ClientId(3), Side::Order).unwrap();
    assert!(
        sent[0].message.mentions(NetId(0x4000_0009))
            && !sent.iter().any(|delivery| delivery.message.mentions(WARD))
    );
    let champion = "3 CreateChampion, 3 EnterSight, 3 EnterLocalSight";
    assert_eq!(summary(Ok(sent)), format!("{champion}, {champion}, 3 ForceDeath"));
}

#[test]
fn calls_that_would_break_a_client_are_refused() {
    let mut server = three_seats(build!("1.0.0.109"));
    server.spawn(ward()).unwrap();
    server.remove(WARD).unwrap();
    assert_eq!(server.spawn(ward()), Err(ServerError::IdUsed(WARD)));
    assert_eq!(server.set_side_sight(Side::Order, WARD, true), Err(ServerError::NoUnit(WARD)));

    let twin = CreateChampion { champion: NetId(0x4000_0009), ..Default::default() };
    assert_eq!(
        server.spawn(Unit::new(twin, Side::Order).unwrap()),
        Err(ServerError::SeatTaken(ClientId(0)))
    );
    assert_eq!(server.join(ClientId(0), Side::Chaos), Err(ServerError::WrongSide(ClientId(0))));
    assert_eq!(
        server.tell(UnitDied { unit: HERO, ..Default::default() }),
        Err(ServerError::NoKiller(HERO))
    );
    assert_eq!(server.tell(LeaveSight::default()), Err(ServerError::NotState("LeaveSight")));
    assert_eq!(
        server.update(HERO, |state| state.view.movement = None),
        Err(ServerError::NoMovement(HERO))
    );
    server.update(HERO, |state| state.set_motion(Motion::Nothing)).unwrap();
    assert_eq!(
        server.update(HERO, |state| state.view = Motion::Nothing.into()),
        Err(ServerError::StaleMovement(HERO))
    );
    let refusal = server.update(HERO, |state| state.view.is_champion = true);
    let Err(ServerError::Encode(error)) = refusal else { panic!("{refusal:?}") };
    assert_eq!((error.path(), error.loss()), ("view.is_champion", &wire::Loss::NoField));
}

#[test]
fn what_a_client_would_drop_is_refused_with_its_finding() {
    let rule = |sent| {
        if let Err(ServerError::Finding(finding)) = sent { Some(finding.rule) } else { None }
    };
    let mut server = three_seats(build!("4.12"));
    let minion = |barracks| SpawnFromBarracks {
        unit: WARD,
        barracks: map::object_id(barracks),
        ..Default::default()
    };
    let turret = |id, name: &str| {
        Unit::new(
            CreateTurret { turret: NetId(id), name: name.parse().unwrap(), ..Default::default() },
            Side::Order,
        )
        .unwrap()
    };

    assert_eq!(
        rule(server.spawn(Unit::new(minion("Barracks_T1_C1"), Side::Order).unwrap())),
        Some(Rule::WrongObject)
    );
    let deserter = Unit::new(minion("__P_Order_Spawn_Barracks__C01"), Side::Chaos).unwrap();
    assert_eq!(server.spawn(deserter), Err(ServerError::WrongSpawnPoint(WARD)));
    assert_eq!(rule(server.spawn(turret(0x4000_0010, "Turret_T1_C_05"))), Some(Rule::NotOnMap));
    server.spawn(turret(0x4000_0010, "Turret_T1_C_05_A")).unwrap();
    assert_eq!(
        server.spawn(turret(0x4000_0011, "Turret_T1_C_05_A")),
        Err(ServerError::TurretTaken(NetId(0x4000_0011)))
    );
    assert_eq!(
        rule(server.tell(MapPropChanged { prop: HERO, ..Default::default() })),
        Some(Rule::WrongObject)
    );
}

#[test]
fn markers_and_private_units_are_not_given_away() {
    let mut server = three_seats(build!("4.20"));
    let marker = SpawnMarker { unit: NetId(0x4000_0010), ..Default::default() };
    assert_eq!(summary(server.spawn(Unit::new(marker, Side::Chaos).unwrap())), "2 SpawnMarker");
    let private = SpawnUnit { unit: WARD, only_visible_to: HERO, ..Default::default() };
    assert_eq!(
        summary(server.spawn(Unit::new(private, Side::Order).unwrap())),
        "0 EnterSight(SpawnUnit), 0 EnterLocalSight"
    );
}

#[test]
fn a_late_client_learns_of_bought_items_and_fallen_buildings() {
    let (mut server, nexus) = (three_seats(build!("4.12")), Unit::building("HQ_T1", Side::Order));
    let unit = nexus.id();
    server.spawn(nexus).unwrap();
    server
        .tell(UnitDied {
            unit,
            death: Death { killer: HERO, ..Default::default() },
            ..Default::default()
        })
        .unwrap();
    server
        .tell(ItemAdded { unit: HERO, item: ItemId(1001), in_slot: 1, ..Default::default() })
        .unwrap();

    let mut client = Client::new(server.build(), ClientId(0));
    for delivery in server.join(ClientId(0), Side::Order).unwrap() {
        assert_eq!(client.receive(&delivery.message, 0), []);
    }
    assert_eq!(client.object(HERO).unwrap().items[0].item, ItemId(1001));
    assert!(client.object(unit).unwrap().dead);
}

#[test]
fn a_client_that_missed_a_death_or_a_return_hears_of_it_on_sight() {
    let mut server = three_seats(build!("4.12"));
    let death = ChampionDied { champion: HERO, killer: WARD, ..Default::default() };
    server.spawn(ward()).unwrap();
    // The ward is hidden, and a `ChampionDied` without a killer would not be applied.
    assert_eq!(summary(server.tell(death)), "0 ForceDeath, 1 ForceDeath");
    assert_eq!(
        summary(server.set_side_sight(Side::Chaos, HERO, true)),
        "2 CreateChampion, 2 EnterSight, 2 EnterLocalSight, 2 ChampionDied"
    );

    server.set_side_sight(Side::Chaos, HERO, false).unwrap();
    let revival = Revived { champion: HERO, ..Default::default() };
    assert_eq!(summary(server.tell(revival)), "0 Revived, 1 Revived");
    assert_eq!(
        summary(server.set_side_sight(Side::Chaos, HERO, true)),
        "2 Revived, 2 EnterSight, 2 EnterLocalSight"
    );
    assert_eq!(
        summary(server.join(ClientId(2), Side::Chaos)).matches("Died").count(),
        0,
        "a latecomer finds it alive"
    );
    assert_eq!(
        server.tell(ChampionDied { champion: HERO, ..Default::default() }),
        Err(ServerError::NoKiller(HERO))
    );
}
