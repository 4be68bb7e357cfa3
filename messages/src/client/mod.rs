//! A model of one client: what it holds, what it sees, and what it makes of a server's mistakes.
//!
//! ```
//! use rift_messages::client::{Client, Rule};
//! use rift_messages::{ClientId, CreateChampion, NetId, build};
//!
//! let mut client = Client::new(build!("4.12"), ClientId(0));
//! let champion = CreateChampion { champion: NetId(0x4000_0019), ..Default::default() };
//! assert_eq!(client.receive(&champion.into(), 1), []);
//!
//! assert_eq!(client.own_champion().and_then(|champion| champion.drawn), Some(false));
//! assert_eq!(client.finish()[0].rule, Rule::NeverDrawn);
//! ```
//!
//! The rules of each build are in [`Behaviour`].
//!
//! # Limits
//!
//! Memory follows what the client holds, and not how long it has run. Where a build does not record
//! when the dead are removed, or no time passes, the latest 16,384 dead minions, monsters and pets
//! are kept. Of the ids that have gone, at least the latest 65,536 are remembered; the reuse of an
//! older one is not reported.

mod champions;
mod creation;
mod deadlines;
mod ephemera;
mod finding;
mod header;
mod index;
mod items;
mod lasting;
mod life;
mod minions;
mod motion;
mod object;
#[cfg(feature = "history")]
mod onlooker;
mod props;
mod recent;
mod region_table;
mod regions;
mod returning;
mod sight;
mod state;
mod turrets;
mod values;
mod world;

use std::collections::{BTreeMap, VecDeque};

pub use ephemera::HeldParticle;
pub use finding::{Finding, Level, Rule};
pub use object::{Bonuses, Kind, Object, PropState, Sight};
pub use region_table::Region;
use region_table::RegionTable;
use rift_wire::{Build, ClientId, LongText, NetId, Packet, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};
#[cfg(feature = "history")]
pub(crate) use values::GroupSyncIds;
pub use world::Files;
use world::World;

use crate::{Message, Side, audience::Address, behaviour::Behaviour, lasting::Record};

/// How many ids are remembered that belong to no object of ours, such as those of missiles.
const MAX_STRANGERS: usize = 1 << 16;

/// The effect of most mistakes.
const DROPS: Option<&str> = Some("drops the message");

/// One client of a match.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Client {
    build: Build,
    id: ClientId,
    rules: Behaviour,
    files: Files,
    stage: Stage,

    world: World,
    regions: RegionTable,
    /// The champion that has each client id.
    seats: FxHashMap<ClientId, NetId>,
    /// The first id of each turret of the map, by its name.
    turrets: FxHashMap<Vec<u8>, NetId>,
    /// The latest scenery of each name.
    scenery: FxHashMap<LongText, NetId>,
    camps: BTreeMap<u32, Vec2>,
    player_name: Option<LongText>,
    fog_drawn: bool,
    /// The lasting state that is about no one unit.
    board: Record,
    ephemera: ephemera::Ephemera,
    /// Whether it is between the two stages of a soft reconnect.
    is_marked: bool,
    /// Seconds since the model began.
    now: f64,
    /// The units that have died and will not come back, oldest first. Some may have gone since.
    corpses: VecDeque<NetId>,
    /// Whether it follows what the server means, in place of what this build's client would do.
    is_onlooker: bool,

    /// The packet and message being handled.
    current: (u64, &'static str),
    findings: Vec<Finding>,
    /// Where each id that is not held was first named, unless that has been reported.
    strangers: FxHashMap<NetId, (u64, &'static str)>,
    /// The repetitive findings that have been made, each of which is made once.
    said: FxHashSet<(Rule, NetId, &'static str)>,
    /// Whether a message has come that may have created what the model does not keep: a cast, or
    /// any that the model does not follow.
    may_hold_more: bool,
}

/// How far a client has got. Of this, the model works out only `resyncing` from the messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// Whether it has sent `CharacterSelected`. It starts as `true`.
    pub selected: bool,
    /// Whether its map's navigation data is loaded. It starts as `true`.
    pub navigation: bool,
    /// Whether it is between `Reconnected` and `ResyncEnded`.
    pub resyncing: bool,
}

impl Client {
    /// A client that has loaded its map and holds nothing else. With [`ClientId::NONE`] it is a
    /// spectator, which has no champion and no enemy.
    #[must_use]
    pub fn new(build: Build, id: ClientId) -> Self {
        Self::with_files(build, id, Files::default())
    }

    /// Likewise, with what its files hold.
    #[must_use]
    pub fn with_files(build: Build, id: ClientId, files: Files) -> Self {
        let (regions, seats, turrets, scenery, camps, findings, strangers, said) = <_>::default();
        Self {
            build,
            id,
            rules: Behaviour::of(build),
            stage: Stage { selected: true, navigation: true, resyncing: false },
            world: World::new(&files),
            files,
            regions,
            seats,
            turrets,
            scenery,
            camps,
            player_name: None,
            fog_drawn: true,
            board: Record::default(),
            ephemera: <_>::default(),
            is_marked: false,
            now: 0.0,
            corpses: VecDeque::new(),
            is_onlooker: false,
            current: (0, ""),
            findings,
            strangers,
            said,
            may_hold_more: false,
        }
    }

    /// Acts on the next message, and returns what is wrong with it. `packet` is your number for
    /// the packet that it came in; findings repeat it.
    pub fn receive(&mut self, message: &Message, packet: u64) -> Vec<Finding> {
        self.current.0 = packet;
        self.act(message);
        std::mem::take(&mut self.findings)
    }

    /// What is wrong only because no more messages came.
    #[must_use]
    pub fn finish(&self) -> Vec<Finding> {
        let unseen = self.objects().into_iter().filter(|object| object.kind.walks());
        let mut findings: Vec<_> = unseen.filter_map(|object| self.never_seen(object)).collect();
        findings.sort_by_key(|finding| finding.packet);
        findings
    }

    /// Its build.
    #[must_use]
    pub fn build(&self) -> Build {
        self.build
    }

    /// Its id.
    #[must_use]
    pub fn id(&self) -> ClientId {
        self.id
    }

    /// The object that answers to `id`. One of the map's appears once a message has named it,
    /// unless [`Files::objects`] lists it.
    #[must_use]
    pub fn object(&self, id: NetId) -> Option<&Object> {
        self.world.get(id)
    }

    /// Every object, by id.
    #[must_use]
    pub fn objects(&self) -> Vec<&Object> {
        let mut objects: Vec<_> = self.world.objects.values().map(Box::as_ref).collect();
        objects.sort_unstable_by_key(|object| object.id);
        objects
    }

    /// The champion that carries this client's id.
    #[must_use]
    pub fn own_champion(&self) -> Option<&Object> {
        self.champion_of(self.id)
    }

    /// Its side, which is its champion's.
    #[must_use]
    pub fn side(&self) -> Option<Side> {
        self.own_champion()?.side
    }

    /// The player's name, on builds that take it from the champion.
    #[must_use]
    pub fn player_name(&self) -> Option<&LongText> {
        self.player_name.as_ref()
    }

    /// Where each camp is.
    #[must_use]
    pub fn camps(&self) -> &BTreeMap<u32, Vec2> {
        &self.camps
    }

    /// Whether it darkens what lies in the fog of war.
    #[must_use]
    pub fn is_fog_drawn(&self) -> bool {
        self.fog_drawn
    }

    /// Tell it how far it has got.
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// Does what a [`CampMarker`](crate::CampMarker) does.
    pub fn mark_camp(&mut self, camp: u32, at: Vec2) {
        self.camps.insert(camp, at);
    }

    /// Likewise for a [`SoftReconnect`](crate::SoftReconnect). One stage marks what it holds, and
    /// the other removes what has not been created again since. Builds without that message ignore
    /// this.
    pub fn soft_reconnect(&mut self, stage: u32) {
        let Some((marking, bits)) = self.rules.joining.marking_stage else { return };
        self.is_marked = stage & bits == marking;
        if self.is_marked {
            self.ephemera = <_>::default();
            self.world
                .objects
                .values_mut()
                .for_each(|object| object.marked = !object.kind.is_building());
        } else {
            let marked = self.world.objects.values().filter(|object| object.marked);
            let marked: Vec<_> = marked.map(|object| object.id).collect();
            marked.into_iter().for_each(|id| self.remove(id));
        }
    }

    /// Tells it that the program was started again: it holds nothing.
    pub fn restart(&mut self) {
        *self = Self::with_files(self.build, self.id, std::mem::take(&mut self.files));
    }

    /// Lets time pass, which ends regions and removes the dead.
    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds.max(0.0);
        while let Some(id) = self.world.take_due(self.now) {
            self.remove(id);
        }
        self.regions.end_due(self.now);
        self.ephemera.land_missiles(self.now);
    }

    fn act(&mut self, message: &Message) {
        self.may_hold_more |= matches!(
            message,
            Message::Unknown(_) | Message::SpellCastAnswer(_) | Message::StreamChunk(_)
        );
        if matches!(message, Message::Unknown(_))
            || matches!(message.address(), Address::AnyClient | Address::Server)
        {
            if !self.is_onlooker {
                self.follow_return(message);
            }
            return;
        }
        self.current.1 = message.name();
        if !self.stage.selected && self.rules.joining.waits_for_selection == Some(true) {
            return self.report(
                Rule::TooEarly,
                NetId::NONE,
                "it comes before CharacterSelected",
                DROPS,
            );
        }
        self.check_header(message);
        if !self.is_onlooker {
            self.keep(message);
        }
        match message {
            Message::CreateChampion(message) => self.create_champion(message),
            Message::SpawnBot(message) => self.spawn_bot(message),
            Message::ChampionRemoved(message) => self.remove_champion(message.champion),
            Message::SpawnFromBarracks(message) => self.spawn_minion(message),
            Message::SpawnUnit(message) => self.spawn_unit(message),
            Message::CreateNeutral(message) => self.create_monster(message),
            Message::SpawnPet(message) => self.spawn_pet(message),
            Message::CreateTurret(message) => self.name_turret(message),
            Message::PlaceTurret(message) => self.place_turret(message),
            Message::SpawnTurret(message) => self.spawn_turret(message),
            Message::MapProp(message) => self.place_prop(message),
            Message::MapPropChanged(message) => self.change_prop(message),
            Message::CreateFollower(message) => self.create_follower(message),
            Message::FollowerMaster(message) => self.change_master(message),
            Message::SpawnMarker(message) => self.spawn_marker(message),
            Message::MarkerMoved(message) => self.move_marker(message),

            Message::EnterSight(message) => self.enter_sight(message),
            Message::EnterLocalSight(message) => self.enter_local_sight(message),
            Message::LeaveSight(message) => self.leave_sight(message.unit),
            Message::LeaveLocalSight(message) => self.leave_local_sight(message.unit),
            Message::EnterTeamSight(message) => self.team_sight(message.unit, message.side, true),
            Message::LeaveTeamSight(message) => self.team_sight(message.unit, message.side, false),
            Message::ParticleLeaveTeamSight(message) => self.particle_leaves(message.particle),
            Message::RegionAdded(message) => self.add_region(message),
            Message::RegionAttached(message) => self.attach_region(message),
            Message::RegionMoved(message) => self.move_region(message),
            Message::RegionRemoved(message) => self.remove_region(message.region),
            Message::FogSet(message) => self.fog_drawn = message.drawn,
            Message::FogToggled(_) => self.fog_drawn = !self.fog_drawn,
            other => self.change_state(other),
        }
    }

    fn report(
        &mut self,
        rule: Rule,
        object: NetId,
        detail: impl Into<String>,
        effect: Option<&'static str>,
    ) {
        if self.excuses(rule) {
            return;
        }
        let (packet, message) = self.current;
        self.findings.push(Finding {
            rule,
            packet,
            message,
            object,
            detail: detail.into(),
            effect,
        });
    }

    /// Reports this once for each object and kind of message.
    fn report_once(
        &mut self,
        rule: Rule,
        object: NetId,
        detail: &'static str,
        effect: Option<&'static str>,
    ) {
        if self.said.len() == MAX_STRANGERS {
            self.said.clear();
        }
        if self.said.insert((rule, object, self.current.1)) {
            self.report(rule, object, detail, effect);
        }
    }

    /// Applies `change` to the object, or reports that there is none. Says whether there is.
    fn update(&mut self, id: NetId, change: impl FnMut(&mut Object)) -> bool {
        let is_held = self.world.update(id, change);
        if !is_held {
            self.not_held(id);
        }
        is_held
    }

    fn not_held(&mut self, id: NetId) {
        let detail = if self.world.gone.contains(id) {
            "it has been removed"
        } else {
            "it has not been created"
        };
        self.report_once(Rule::NotHeld, id, detail, DROPS);
    }

    /// Notes an id that may be a missile's or the like. It is reported only if the model sees it
    /// created later.
    fn stranger(&mut self, id: NetId) {
        if self.is_onlooker {
            return;
        }
        if self.strangers.len() == MAX_STRANGERS {
            self.strangers.clear();
        }
        self.strangers.entry(id).or_insert(self.current);
    }

    /// The time on the model's clock at which something that lasts `seconds` ends.
    fn deadline(&self, seconds: f32) -> f64 {
        self.now + f64::from(seconds)
    }

    fn remove(&mut self, id: NetId) {
        for object in self.world.remove(id) {
            self.regions.end_on_unit(object.id);
            self.ephemera.drop_particles_of(object.id);
            self.drop_names(&object);
        }
    }

    /// Takes an object that has gone out of the tables that find it by something other than its id.
    fn drop_names(&mut self, object: &Object) {
        let id = Some(&object.id);
        match (object.kind, object.client) {
            (Kind::Turret, _) => {
                let key = self.turret_key(object.name.as_bytes());
                if self.turrets.get(&key) == id {
                    self.turrets.remove(&key);
                }
            }
            (Kind::Prop, _) if self.scenery.get(&object.name) == id => {
                self.scenery.remove(&object.name);
            }
            // A seat that a server may give out stays taken, and there are few of those.
            (_, Some(client)) if client.0 > u8::MAX.into() && self.seats.get(&client) == id => {
                self.seats.remove(&client);
            }
            _ => {}
        }
    }

    /// Whether `object` is on the other playing side from this client.
    fn is_enemy(&self, object: &Object) -> bool {
        matches!(
            (self.side(), object.side),
            (Some(Side::Order), Some(Side::Chaos)) | (Some(Side::Chaos), Some(Side::Order))
        )
    }
}
