//! Every kind of call that a game can make, at random.

use std::time::Duration;

use rift_messages::{
    server::{Deliveries, Recipients, ServerError, Unit},
    *,
};

use super::game::{Game, Link, PLAYERS, Sort, Truth, champion_of};

const SIDES: [Side; 2] = [Side::Order, Side::Chaos];
const WALKERS: &[Sort] = &[Sort::Champion, Sort::Minion];
const UNITS: &[Sort] = &[Sort::Champion, Sort::Minion, Sort::Turret];

/// A message, with the rest of its fields at their defaults.
macro_rules! message {
    ($name:ident { $($field:ident $(: $value:expr)?),* }) => {
        Message::from($name { $($field $(: $value)?,)* ..Default::default() })
    };
}

type Sent = Result<Deliveries, ServerError>;

impl Game {
    pub fn play(&mut self) {
        let sent = match self.rng.u8(..100) {
            0..6 => return self.change_link(),
            6..16 => {
                let step = Duration::from_millis(250 << self.rng.u8(..3));
                return self.tick(step);
            }
            16..26 => self.create(),
            26..42 => self.change_sight(),
            42..51 => self.travel(),
            51..57 => self.set_values(),
            57..64 => self.live_or_die(),
            64..85 => self.change_unit(),
            85..96 => self.change_other(),
            _ => self.announce(),
        };
        match sent {
            Ok(sent) => self.deliver(sent),
            Err(
                ServerError::NoUnit(NetId::NONE)
                | ServerError::NoRegion(_)
                | ServerError::RegionTaken(_),
            ) => {}
            Err(ServerError::Encode(error)) if matches!(error.loss(), wire::Loss::NoMessage(_)) => {
            }
            Err(ServerError::Encode(error)) if error.to_string().contains("no number for") => {}
            Err(error) => panic!("on {}: {error}", self.build),
        }
    }

    /// An object of one of these sorts, or zero if there is none.
    fn pick(&mut self, sorts: &[Sort]) -> NetId {
        let mut ids = self.server.units();
        ids.retain(|id| sorts.contains(&self.objects[id].sort));
        self.rng.choice(ids).unwrap_or_default()
    }

    fn side(&mut self) -> Side {
        SIDES[self.rng.usize(..2)]
    }

    fn fresh_id(&mut self) -> NetId {
        self.next_id += 1;
        NetId(self.next_id)
    }

    /// Notes the object `id`, if the call made it.
    fn made(
        &mut self,
        id: NetId,
        sort: Sort,
        side: Side,
        anchor: Option<NetId>,
        sent: Sent,
    ) -> Sent {
        if sent.is_ok() && self.server.side(id).is_some() {
            self.objects
                .insert(id, Truth { sort, side, seen_by: vec![], anchor, known_to_all: false });
        }
        sent
    }

    fn change_link(&mut self) {
        let id = ClientId(self.rng.u32(..=PLAYERS));
        match (self.peers[&id].link, self.rng.u8(..4)) {
            (Link::Up, 0) => self.join(id, true),
            (Link::Up, _) => {
                self.settle();
                self.peers.get_mut(&id).unwrap().link = Link::Broken;
            }
            (Link::Broken, 0..3) => {
                self.server.leave(id).unwrap();
                self.peers.get_mut(&id).unwrap().link = Link::Left;
            }
            _ => self.restore(id),
        }
    }

    fn create(&mut self) -> Sent {
        let (unit, mut side, other) = (self.fresh_id(), self.side(), self.pick(WALKERS));
        let (name, asset) = (format!("Thing{unit}_A").parse().unwrap(), "Thing".parse().unwrap());
        let lane = format!("__P_{side:?}_Spawn_Barracks__C01");
        let (creation, sort) = match self.rng.u8(..12) {
            0 => (
                message!(SpawnFromBarracks { unit, barracks: map::object_id(&lane) }),
                Sort::Minion,
            ),
            1 | 2 => (
                message!(SpawnUnit { unit, spawner: other, owner: other, name, asset }),
                Sort::Minion,
            ),
            3 => {
                side = Side::Neutral;
                (message!(CreateNeutral { unit, name, asset, camp: 1 }), Sort::Minion)
            }
            4 => {
                side = self.objects[&other].side;
                (
                    message!(SpawnPet { pet: unit, owner: other, asset: "Pet".parse().unwrap() }),
                    Sort::Minion,
                )
            }
            5 => (message!(SpawnBot { unit, name, character: asset }), Sort::Champion),
            6 if self.build == build!("0.8.13.26") => {
                (message!(PlaceTurret { turret: unit, name }), Sort::Turret)
            }
            6 => (message!(CreateTurret { turret: unit, name }), Sort::Turret),
            7 => {
                (message!(SpawnTurret { unit, owner: other, name, character: asset }), Sort::Turret)
            }
            8 => (message!(MapProp { prop: unit, name, asset }), Sort::Prop),
            9 => (message!(SpawnMarker { unit }), Sort::Marker),
            10 => {
                let sent =
                    self.server.tell(message!(CreateFollower { follower: unit, master: other }));
                return self.made(unit, Sort::Follower, side, Some(other), sent);
            }
            _ => {
                let inhibitor = Unit::building("Barracks_T1_C1", Side::Order);
                let id = inhibitor.id();
                let sent = self.server.spawn(inhibitor).or(Ok(vec![]));
                return self.made(id, Sort::Building, Side::Order, None, sent);
            }
        };
        let at = self.point();
        let mut new = Unit::new(creation, side)?.at(at);
        (new.state.vitals.health, new.state.vitals.max_health) = (400.0, 900.0);
        let sent = self.server.spawn(new);
        self.made(unit, sort, side, None, sent)
    }

    fn change_sight(&mut self) -> Sent {
        let (side, sees) = (self.side(), self.rng.u8(..5) < 3);
        match self.rng.u8(..12) {
            0 => {
                let (client, unit) = (ClientId(self.rng.u32(..=PLAYERS)), self.pick(WALKERS));
                let key = (client, unit);
                _ = if sees { self.overlooked.remove(&key) } else { self.overlooked.insert(key) };
                self.server.set_client_sight(client, unit, sees)
            }
            1 => {
                let unit = self.pick(WALKERS);
                let sent = self.server.change_side(unit, side)?;
                self.objects.get_mut(&unit).unwrap().side = side;
                Ok(sent)
            }
            _ => {
                let unit = self.pick(&[Sort::Champion, Sort::Minion, Sort::Marker, Sort::Missile]);
                let seen_by = &mut self.objects.get_mut(&unit).unwrap().seen_by;
                seen_by.retain(|other| *other != side);
                seen_by.extend(sees.then_some(side));
                self.server.set_side_sight(side, unit, sees)
            }
        }
    }

    fn travel(&mut self) -> Sent {
        let (unit, other) = (self.pick(WALKERS), self.pick(WALKERS));
        let path = vec![self.point(), self.point(), self.point()];
        let terms = SpeedParams { speed: 800.0, follows: other, ..SpeedParams::default() };
        let movement = Movement { unit, path: path.clone().into(), ..Movement::default() };
        let at = Vec3::new(path[0].x, 0.0, path[0].z);
        match self.rng.u8(..11) {
            0 => self.server.stop(unit).map(|()| vec![]),
            1 => self.server.dash(unit, &path, terms),
            2 => self.server.place(unit, path[0]),
            3 => self.server.tell(movement::Path { unit, points: path, ..<_>::default() }),
            4 => self.server.tell(message!(UnitStopped { unit, at })),
            5 => self.server.tell(message!(WaypointGroup { movements: vec![movement] })),
            6 => self
                .server
                .update(unit, |it| it.set_motion(Motion::Moving(movement)))
                .map(|()| vec![]),
            7 => self.server.tell(message!(SpellCastAnswer { unit, sync_id: self.rng.u32(..500) })),
            _ => self.server.walk(unit, &path, 320.0).map(|()| vec![]),
        }
    }

    fn set_values(&mut self) -> Sent {
        let unit = self.pick(&[Sort::Champion, Sort::Minion, Sort::Turret, Sort::Building]);
        let amount = f32::from(self.rng.u8(1..));
        let values = UnitValues::new().with(value::MAX_HEALTH, 900.0);
        match self.rng.u8(..4) {
            0 => self
                .server
                .update(unit, |it| (it.vitals.health, it.vitals.max_health) = (amount, 900.0)),
            1 => self.server.set_values(unit, &values.with(value::HEALTH, amount)),
            2 => self.server.set_values(unit, &values.with(value::GOLD, amount)),
            _ => self.server.set_values(unit, &values.with(value::ARMOR, amount)),
        }
        .map(|()| vec![])
    }

    fn live_or_die(&mut self) -> Sent {
        let (unit, killer, at) = (self.pick(UNITS), self.pick(UNITS), self.point());
        let (champion, inhibitor) = (self.pick(&[Sort::Champion]), self.pick(&[Sort::Building]));
        let death = Death { killer, zombie: self.rng.bool(), ..Death::default() };
        let state = if self.rng.bool() { InhibitorStatus::Down } else { InhibitorStatus::Restored };
        match self.rng.u8(..9) {
            0 | 1 => self.server.kill(unit, killer, Duration::from_secs(8)),
            2 => self.server.tell(message!(UnitDied { unit, death })),
            3 => self.server.tell(message!(UnitDiedOnMap { unit, death })),
            4 | 5 => self.server.respawn(champion, at),
            6 => self.server.tell(message!(Respawned { champion, at: Vec3::new(at.x, 0.0, at.z) })),
            7 => self.server.tell(message!(InhibitorState { inhibitor, state })),
            _ => {
                let sorts = [
                    Sort::Minion,
                    Sort::Turret,
                    Sort::Prop,
                    Sort::Marker,
                    Sort::Missile,
                    Sort::Follower,
                ];
                let any = if self.rng.bool() { self.pick(&sorts) } else { champion };
                let is_players = (0..PLAYERS).any(|id| champion_of(ClientId(id)) == any);
                if is_players { Ok(vec![]) } else { self.server.remove(any) }
            }
        }
    }

    fn change_unit(&mut self) -> Sent {
        let (unit, other) = (self.pick(UNITS), self.pick(UNITS));
        let (champion, slot, count) =
            (self.pick(&[Sort::Champion]), self.rng.u8(..2), self.rng.u8(1..4));
        let (yes, effect, item) =
            (self.rng.bool(), NameHash(count.into()), ItemId(1000 + u32::from(count)));
        let (amount, layer, fade) = (f32::from(count), u32::from(slot), i16::from(slot));
        let spell = SlotChange { slot, change: SpellChange::Icon(count), ..SlotChange::default() };
        let added = [unit, other].map(|unit| EffectAddedEntry {
            unit,
            slot,
            caster: champion,
            ..<_>::default()
        });
        let removed = [unit, other].map(|unit| EffectRemovedEntry { unit, slot, ..<_>::default() });
        let strike = Strike { target: other, ..Strike::default() };
        let choices = [
            message!(TargetableChanged { unit, targetable: yes }),
            message!(LevelUp { unit, level: count }),
            message!(EffectAdded { unit, slot, effect, lasts: 9.0, caster: other }),
            message!(EffectCount { unit, slot, stacks: count, time_left: 5.0 }),
            message!(EffectReplaced { unit, slot, lasts: amount }),
            message!(EffectCounter { unit, slot, counter: count.into() }),
            message!(EffectRemoved { unit, slot }),
            message!(EffectAddedGroup { effect, lasts: 7.0, entries: added.into() }),
            message!(EffectRemovedGroup { entries: removed.into() }),
            message!(ItemAdded { unit, slot, item, in_slot: count }),
            message!(ItemAdded { unit: champion, slot, item, in_slot: count }),
            message!(RemoveItemAnswer { unit: champion, slot }),
            message!(SwapItemsAnswer { unit: champion, from: 0, to: 1 }),
            message!(ItemUsed { unit: champion, slot, left: 1 }),
            message!(SpellCooldown { unit, slot, time_left: amount }),
            message!(SpellUpgraded { unit: champion, slot, level: count }),
            message!(SpellLevel { unit: champion, slot: layer, level: count.into() }),
            message!(SpellSlotChanged { unit, spell: spell.clone() }),
            message!(SpellSlotChangedForOwner { unit, spell }),
            message!(AppearancePushed {
                unit,
                layer,
                asset: format!("Look{count}").parse().unwrap()
            }),
            message!(AppearancePopped { unit, layer }),
            message!(ShieldAdded { unit, physical: true, magical: yes, amount: amount - 2.0 }),
            message!(UnitLookAt { unit, kind: LookKind::Point, look: Vec3::new(amount, 0.0, 0.0) }),
            message!(FadeTo { unit, fade, time: 1.0, opacity: amount }),
            message!(FadeRemoved { unit, fade }),
            message!(UnitHighlighted { unit }),
            message!(UnitHighlightRemoved { unit }),
            message!(HealthBar { unit, shown: yes }),
            message!(ShopEnabled { champion, enabled: yes }),
            message!(Loadout { champion, level: count }),
            message!(MinionKillCount { champion }),
            message!(TargetUnit { attacker: unit, target: other }),
            message!(Attack { attacker: unit, strike }),
            message!(GoldGained { unit: champion, source: other }),
        ];
        self.server.tell(self.rng.choice(choices).unwrap())
    }

    fn change_other(&mut self) -> Sent {
        let (id, unit, side) = (self.fresh_id(), self.pick(WALKERS), self.side());
        let (marker, missile) = (RegionId(self.rng.u32(1..5)), self.pick(&[Sort::Missile]));
        let audience = if side == Side::Order { Audience::ORDER } else { Audience::CHAOS };
        let (lifetime, to) = (f32::from(self.rng.u8(2..9)), self.point());
        let (sight_radius, end_at) = (to.x, Vec3::new(4096.0, 0.0, 0.0));
        let message = match self.rng.u8(..15) {
            0 => message!(RegionAdded { marker, side, audience, lifetime, sight_radius }),
            1 if self.build >= build!("4.1") => {
                message!(RegionAdded { marker, side, lifetime, unit })
            }
            1 => {
                let unit = champion_of(ClientId(self.rng.u32(..PLAYERS)));
                message!(RegionAttached { marker, audience, lifetime, unit, sight_radius })
            }
            2 => message!(RegionMoved { region: marker, to }),
            3 => message!(RegionRemoved { region: marker }),
            4 | 5 => {
                let particles = vec![Particle { id, bound_to: unit, ..Particle::default() }];
                let groups = vec![ParticleGroup { particles, ..ParticleGroup::default() }];
                let named = vec![NamedParticle { id, bound_to: unit, ..NamedParticle::default() }];
                let sent = self.server.tell(if self.build == build!("0.8.13.26") {
                    message!(ParticlesCreated { named })
                } else {
                    message!(ParticlesCreated { groups })
                });
                return self.made(id, Sort::Particle, side, Some(unit), sent);
            }
            6 => message!(KillParticle { particle: self.pick(&[Sort::Particle]) }),
            7 | 8 => {
                let cast = SpellCast { caster: unit, missile: id, ..SpellCast::default() };
                let velocity = Vec3::new(512.0, 0.0, 0.0);
                let state =
                    message!(MissileState { missile: id, end_at, speed: 512.0, velocity, cast });
                let sent = self.server.tell(state);
                let sent = self.made(id, Sort::Missile, self.objects[&unit].side, None, sent);
                let seen_by =
                    SIDES.into_iter().filter(|side| self.side_sees(*side, unit)).collect();
                self.objects.get_mut(&id).unwrap().seen_by = seen_by;
                return sent;
            }
            9 => message!(MissileRetarget { missile, to: Vec3::new(8192.0, 0.0, 0.0) }),
            10 => message!(DestroyMissile { missile }),
            11 => {
                let follower = self.pick(&[Sort::Follower]);
                let sent = self.server.tell(message!(FollowerMaster { follower, master: unit }))?;
                if FollowerMaster::default().header(self.build).is_ok() {
                    self.objects.get_mut(&follower).unwrap().anchor = Some(unit);
                }
                return Ok(sent);
            }
            12 => {
                let to = Vec2::new(1024.0, 0.0);
                message!(MarkerMoved { marker: self.pick(&[Sort::Marker]), to, speed: 256.0 })
            }
            _ => {
                let change =
                    [PropChange::Apply, PropChange::Animate, PropChange::Look][self.rng.usize(..3)];
                let (prop, name) =
                    (self.pick(&[Sort::Prop]), marker.0.to_string().parse().unwrap());
                message!(MapPropChanged { prop, change, name })
            }
        };
        self.server.tell(message)
    }

    fn announce(&mut self) -> Sent {
        let (side, count, unit) = (self.side(), self.rng.u8(1..4), self.pick(WALKERS));
        let client = ClientId(self.rng.u32(..=PLAYERS));
        let to = [Recipients::Everyone, Recipients::Side(side), Recipients::Client(client)];
        let choices = [
            FogToggled::default().into(),
            message!(FogSet { drawn: count == 1 }),
            message!(TeamScore { side, score: count.into() }),
            message!(CampMarker { camp: count }),
            message!(WorldEvent { source: unit }),
        ];
        self.server.announce(self.rng.choice(to).unwrap(), self.rng.choice(choices).unwrap())
    }
}
