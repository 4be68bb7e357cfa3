//! A server, its clients, and the game's own record of who may know what.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use rift_messages::{
    behaviour::Behaviour,
    client::{Client, Files, Rule},
    server::{Deliveries, Server, Unit},
    *,
};

use super::picture;

pub const PLAYERS: u32 = 3;
pub const SPECTATOR: ClientId = ClientId(PLAYERS);

/// What may be said of an object to a client that does not see it.
const PUBLIC: &[&str] = &[
    "ChampionDied",
    "ChampionRemoved",
    "ChampionStats",
    "CreateChampion",
    "DestroyMissile",
    "FollowerMaster",
    "ForceDeath",
    "HealthBar",
    "KillParticle",
    "LeaveLocalSight",
    "LeaveSight",
    "Loadout",
    "SpellSlotChanged",
    "SpellUpgraded",
    "TargetableChanged",
    "TeamChanged",
    "UnitDied",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Champion,
    Minion,
    Turret,
    Building,
    Prop,
    Marker,
    Follower,
    Particle,
    Missile,
}

#[derive(Clone)]
pub struct Truth {
    pub sort: Sort,
    pub side: Side,
    pub seen_by: Vec<Side>,
    /// The object whose sight it shares.
    pub anchor: Option<NetId>,
    pub known_to_all: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Up,
    Loading,
    /// Nothing gets through, and the server has not noticed.
    Broken,
    /// The server has noticed.
    Left,
}

#[derive(Clone)]
pub struct Peer {
    pub client: Client,
    pub link: Link,
    /// It has missed something that its build cannot be told twice.
    pub must_restart: bool,
}

#[derive(Clone)]
pub struct Game {
    pub build: Build,
    pub rng: fastrand::Rng,
    pub server: Server,
    pub peers: BTreeMap<ClientId, Peer>,
    pub objects: BTreeMap<NetId, Truth>,
    pub overlooked: BTreeSet<(ClientId, NetId)>,
    pub next_id: u32,
    pub delivered: usize,
    /// Every id that an object has had, with the clients that have ever been allowed to know it.
    known_to: BTreeMap<NetId, BTreeSet<ClientId>>,
    /// The objects that each client saw when the last call began.
    saw: BTreeSet<(ClientId, NetId)>,
    loses_packets: bool,
    label: String,
}

pub fn champion_of(client: ClientId) -> NetId {
    NetId(0x4000_0001 + client.0)
}

impl Game {
    pub fn new(build: Build, seed: u64) -> Self {
        let target = Target::new(build).lossy().with_origin(map::origin(1).unwrap());
        let (peers, objects, overlooked, known_to, saw) = Default::default();
        let mut game = Self {
            build,
            rng: fastrand::Rng::with_seed(seed),
            server: Server::new(target),
            peers,
            objects,
            overlooked,
            next_id: 0x4000_0100,
            delivered: 0,
            known_to,
            saw,
            loses_packets: true,
            label: format!("on {build} with seed {seed}"),
        };
        for (client, side) in
            (0..PLAYERS).map(ClientId).zip([Side::Order, Side::Chaos, Side::Order])
        {
            let (champion, known_to_all) = (champion_of(client), game.rng.bool());
            let creation = CreateChampion { champion, client_id: client, ..<_>::default() };
            let mut unit = Unit::new(creation, side).unwrap().at(game.point());
            if known_to_all {
                unit = unit.known_to_all();
            }
            game.server.spawn(unit).unwrap();
            let truth =
                Truth { sort: Sort::Champion, side, seen_by: vec![], anchor: None, known_to_all };
            game.objects.insert(champion, truth);
        }
        (0..=PLAYERS).for_each(|client| game.join(ClientId(client), false));
        game
    }

    /// A point of the map's grid.
    pub fn point(&mut self) -> Vec2 {
        let mut axis = || f32::from(1001 + 64 * self.rng.u16(..16));
        Vec2::new(axis(), axis())
    }

    fn side_of(&self, client: ClientId) -> Option<Side> {
        self.objects.get(&champion_of(client)).map(|champion| champion.side)
    }

    pub fn side_sees(&self, side: Side, id: NetId) -> bool {
        self.objects.get(&id).is_some_and(|it| match it.anchor {
            Some(anchor) => self.side_sees(side, anchor),
            None => {
                matches!(it.sort, Sort::Turret | Sort::Building | Sort::Prop)
                    || it.side == side
                    || it.seen_by.contains(&side)
            }
        })
    }

    fn sees(&self, client: ClientId, id: NetId) -> bool {
        self.side_of(client).map_or(self.objects.contains_key(&id), |side| self.side_sees(side, id))
    }

    /// Starts a client afresh.
    pub fn join(&mut self, id: ClientId, in_halves: bool) {
        let files = Files { origin: map::origin(1), ..Files::default() };
        let mut client = Client::with_files(self.build, id, files);
        client.advance(self.server.now().as_secs_f64());
        let (link, sent) = match self.side_of(id) {
            None => (Link::Up, self.server.spectate(id)),
            Some(side) if in_halves => (Link::Loading, self.server.load(id, side)),
            Some(side) => (Link::Up, self.server.join(id, side)),
        };
        self.peers.insert(id, Peer { client, link, must_restart: false });
        self.deliver(sent.unwrap());
    }

    /// Gets a client back into play, whatever has become of it.
    pub fn restore(&mut self, id: ClientId) {
        let peer = self.peers.get_mut(&id).unwrap();
        let sent = match std::mem::replace(&mut peer.link, Link::Up) {
            Link::Up => return,
            Link::Loading => self.server.start(id),
            _ if peer.must_restart || self.build == build!("0.8.13.26") => {
                return self.join(id, false);
            }
            _ => self.server.resume(id),
        };
        self.deliver(sent.unwrap());
    }

    pub fn tick(&mut self, step: Duration) {
        self.peers.values_mut().for_each(|peer| peer.client.advance(step.as_secs_f64()));
        let sent = self.server.tick(self.server.now() + step);
        self.deliver(sent);
    }

    pub fn deliver(&mut self, sent: Deliveries) {
        let mut sees = BTreeSet::new();
        for (&id, object) in &self.objects {
            let clients = || (0..=PLAYERS).map(ClientId);
            sees.extend(clients().filter(|it| self.sees(*it, id)).map(|it| (it, id)));
            let knowers = clients().filter(|it| object.known_to_all || sees.contains(&(*it, id)));
            self.known_to.entry(id).or_default().extend(knowers);
        }
        for delivery in sent {
            let (to, build) = (delivery.to, self.build);
            let bytes =
                delivery.message.encode(build).unwrap_or_else(|it| panic!("{}: {it}", self.label));
            let message = Message::decode(&bytes, build).unwrap();
            for part in message.carried().iter().chain([&message]) {
                self.check_secrecy(to, part, &sees);
            }
            self.transmit(to, &message);
        }
        self.saw = sees;

        // The server has forgotten the dead, and what went with them.
        let alive = self.server.units();
        self.objects.retain(|id, it| {
            alive.contains(id)
                || it.sort == Sort::Prop
                || it.sort == Sort::Follower && it.anchor.is_some_and(|it| alive.contains(&it))
        });
    }

    fn check_secrecy(&self, to: ClientId, message: &Message, sees: &BTreeSet<(ClientId, NetId)>) {
        let context = || format!("{}, client {to} gets {message:?}", self.label);
        message.clone().replace_ids(|id| {
            let may_know = self.known_to.get(&id).is_none_or(|clients| clients.contains(&to));
            assert!(may_know, "{}, which names {id}", context());
            id
        });
        let subjects: Vec<_> = match message {
            _ if PUBLIC.contains(&message.name()) => vec![],
            Message::EnterSight(it) => vec![it.unit],
            Message::EnterLocalSight(it) => {
                assert!(!self.overlooked.contains(&(to, it.unit)), "{}", context());
                vec![it.unit]
            }
            Message::WaypointGroup(it) => it.movements.iter().map(|it| it.unit).collect(),
            Message::WaypointGroupAtSpeed(it) => it.movements.iter().map(|it| it.unit).collect(),
            Message::Replication(it) => it.units.iter().map(|it| it.unit).collect(),
            Message::EffectAddedGroup(it) => it.entries.iter().map(|it| it.unit).collect(),
            Message::EffectRemovedGroup(it) => it.entries.iter().map(|it| it.unit).collect(),
            Message::MissileState(it) => vec![it.missile],
            Message::ParticlesCreated(it) => {
                it.groups.iter().flat_map(|it| &it.particles).map(|it| it.id).collect()
            }
            Message::EnterTeamSight(_) | Message::LeaveTeamSight(_) => {
                return assert_eq!(to, SPECTATOR, "{}", context());
            }
            other => other.audience().map(|it| it.0).into_iter().collect(),
        };
        for id in subjects {
            let may_see = sees.contains(&(to, id)) || self.saw.contains(&(to, id));
            assert!(may_see, "{}, and does not see {id}", context());
        }
        if let Message::Replication(batch) = message {
            for unit in batch.units.iter().filter(|unit| unit.group0.is_some()) {
                assert!(to == SPECTATOR || unit.unit == champion_of(to), "{}", context());
            }
        }
    }

    /// Takes a message over a wire that loses some of the unreliable ones, and answers it.
    fn transmit(&mut self, to: ClientId, message: &Message) {
        let peer = self.peers.get_mut(&to).unwrap();
        assert!(peer.link != Link::Left, "{}: {to} has left, and gets {message:?}", self.label);
        if peer.link == Link::Broken {
            let rules = Behaviour::of(self.build);
            for lost in message.carried().iter().chain([message]) {
                peer.must_restart |= match lost {
                    Message::FogToggled(_) => true,
                    _ if rules.joining.resynchronises != Some(true) => false,
                    Message::SpawnUnit(it) if it.asset.as_bytes() != b"Pet" => {
                        rules.joining.resync_skips_unit != Some(true)
                    }
                    Message::SpellLevel(_) | Message::ShieldAdded(_) => true,
                    _ => UnitKind::created_by(lost).is_some(),
                };
            }
            return;
        }
        let mut is_lost = || self.loses_packets && self.rng.u8(..4) == 0;
        if matches!(message, Message::WaypointGroup(_) | Message::Replication(_)) && is_lost() {
            return;
        }
        let mut findings = peer.client.receive(message, 0);
        // Before 4.20 a client cannot tell that it was meant to have this.
        findings.retain(|it| (it.rule, it.message) != (Rule::ToldInFog, "SpellSlotChanged"));
        assert_eq!(findings, [], "{}: client {to} gets {message:?}", self.label);
        self.delivered += 1;
        let answer: Message = match message {
            Message::Replication(it) => {
                TransientAck { sync_id: it.sync_id, ..<_>::default() }.into()
            }
            Message::WaypointGroup(WaypointGroup { sync_id, .. })
            | Message::Path(movement::Path { sync_id, .. }) => {
                WaypointAck { sync_id: *sync_id, ..<_>::default() }.into()
            }
            // The reply is reliable.
            Message::ClockSync(it) => {
                let reply = ClockReply { server_said: it.elapsed, ..<_>::default() };
                return assert!(self.server.acknowledge(to, &reply.into()));
            }
            _ => return,
        };
        assert!(is_lost() || self.server.acknowledge(to, &answer));
    }

    /// Runs on over a perfect wire until nothing is owed.
    pub fn settle(&mut self) {
        self.loses_packets = false;
        // A client that has just come back is asked for a reply first.
        self.tick(Duration::ZERO);
        self.tick(Duration::from_millis(250));
        self.loses_packets = true;
    }

    /// Sets each client beside one that joins now. Returns how many facts were compared.
    pub fn compare(&mut self) -> usize {
        (0..=PLAYERS).for_each(|id| self.restore(ClientId(id)));
        self.settle();
        assert_eq!(self.server.clone().tick(self.server.now() + Duration::from_secs(1)), []);

        let mut late = self.clone();
        late.loses_packets = false;
        (0..=PLAYERS).for_each(|id| late.join(ClientId(id), false));
        late.tick(Duration::ZERO);
        let mut compared = 0;
        for (&id, old) in &self.peers {
            let context = format!("{}, client {id}", self.label);
            let [old, new] = [old, &late.peers[&id]].map(|peer| {
                // A unit may have left for good while the client was loading.
                let mut findings = peer.client.finish();
                findings.retain(|it| {
                    it.rule != Rule::ToldInFog && self.objects.contains_key(&it.object)
                });
                assert_eq!(findings, [], "{context}");
                picture::world(&peer.client, |object| self.sees(id, object))
            });
            picture::assert_same(&old, &new, &context);
            compared += old.len();

            // The two could also be wrong alike.
            let client = &self.peers[&id].client;
            for (&object, truth) in self.objects.iter().filter(|it| self.sees(id, *it.0)) {
                let is_held = match truth.sort {
                    Sort::Particle => client.particles().iter().any(|it| it.id == object),
                    Sort::Missile => client.missiles().iter().any(|it| it.missile == object),
                    _ => client.object(object).is_some(),
                };
                assert!(is_held, "{context} lacks {:?} {object}", truth.sort);
                let Some(held) = client.object(object) else { continue };
                let values = held.values().and_then(|it| it.get(value::HEALTH));
                assert_eq!(values, self.server.values(object).and_then(|it| it.get(value::HEALTH)));
                if held.kind.walks() {
                    assert_eq!(held.side, Some(truth.side), "{context}: {object}");
                    assert_eq!(
                        held.sight.local,
                        !self.overlooked.contains(&(id, object)),
                        "{context}"
                    );
                }
            }
        }
        compared
    }
}
