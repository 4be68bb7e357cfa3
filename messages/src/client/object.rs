//! What a client holds.

use std::hash::BuildHasher;

use rift_wire::{ClientId, LongText, NetId, Node, Vec2};

use super::values::Replica;
use crate::{HeldItem, Side, SideIndex, View, Vitals, lasting::Record};

/// What an object is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// From `CreateChampion` or `SpawnBot`.
    Champion,
    /// From `SpawnFromBarracks`.
    Minion,
    /// From `SpawnUnit`, such as a ward.
    Unit,
    /// From `CreateNeutral`.
    Monster,
    /// From `SpawnPet`.
    Pet,
    /// From `CreateTurret`, `PlaceTurret` or `SpawnTurret`.
    Turret,
    /// From `MapProp`.
    Prop,
    /// From `CreateFollower`.
    Follower,
    /// From `SpawnMarker`.
    Marker,
    /// One of the map's nexuses.
    Nexus,
    /// One of its inhibitors.
    Inhibitor,
    /// Where its minions come from.
    SpawnPoint,
    /// One of its shops.
    Shop,
    /// Something else with an id of the map's kind.
    #[default]
    MapObject,
}

impl Kind {
    /// Whether it moves about, and so is drawn only while it is in sight.
    #[must_use]
    pub fn walks(self) -> bool {
        matches!(self, Self::Champion | Self::Minion | Self::Unit | Self::Monster | Self::Pet)
    }

    /// Whether the map places it, with no message.
    #[must_use]
    pub fn is_building(self) -> bool {
        self >= Self::Nexus
    }
}

/// What a client adds to a character's own stats. `None` is not recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bonuses {
    /// To its damage.
    pub damage: Option<i64>,
    /// To its maximum health.
    pub max_health: Option<i64>,
    /// To the health that it starts with.
    pub health: Option<i64>,
}

impl Bonuses {
    pub(super) fn plain(damage: i32, health: i32) -> Self {
        Self {
            damage: Some(damage.into()),
            max_health: Some(health.into()),
            health: Some(health.into()),
        }
    }
}

/// What has been done to a prop.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PropState {
    /// Whether it is scenery, and not an active prop.
    pub scenery: bool,
    /// The last thing applied to it.
    pub applied: Option<LongText>,
    /// The last animation it played.
    pub animation: Option<LongText>,
    /// The name and number of its look.
    pub look: Option<(LongText, u32)>,
    /// Each linked effect, with the capture point that drives it.
    pub links: std::collections::BTreeMap<u8, u8>,
}

/// Which sights an object is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// That of the client's side, by `EnterSight` and `LeaveSight`.
    pub side: bool,
    /// That of this client alone.
    pub local: bool,
    /// Whether it has ever been in either.
    pub ever: bool,
    /// A bit for each side, by `EnterTeamSight` and `LeaveTeamSight`.
    pub(super) teams: u32,
}

impl Sight {
    /// Whether the team-sight messages say that `side` sees it.
    #[must_use]
    pub fn team(self, side: SideIndex) -> bool {
        self.teams >> (side.0 % 32) & 1 == 1
    }
}

/// One object, as a client has it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Object {
    /// Its id; for a turret with several, the first.
    pub id: NetId,
    /// What it is.
    pub kind: Kind,
    /// Its side; `None` if only the map knows.
    pub side: Option<Side>,
    /// The name it was sent with. Empty for a lane minion, and for a bot that the client names.
    pub name: LongText,
    /// Its character or art.
    pub asset: LongText,
    /// Where it was last placed; `None` if that takes the map's data.
    pub at: Option<Vec2>,
    /// Its latest path, in world units. Empty if it was last told to stand, or if the path is on a
    /// grid whose origin the model was not given.
    pub path: Vec<Vec2>,
    /// The direction it was last turned in.
    pub facing: Option<Vec2>,
    /// A champion's client, unless it has none.
    pub client: Option<ClientId>,
    /// Its network node.
    pub node: Node,
    /// A pet's owner, a follower's master, or whoever gets its gold.
    pub owner: Option<NetId>,
    /// Its latest pet.
    pub pet: Option<NetId>,
    /// The held unit that it was cloned from.
    pub clone_of: Option<NetId>,
    /// The camp that it has joined.
    pub camp: Option<u32>,
    /// Its bonuses, as this build applies them.
    pub bonuses: Bonuses,
    /// A pet's effect, if this client uses it.
    pub effect: Option<LongText>,
    /// Its health, once a message has given it.
    pub vitals: Option<Vitals>,
    /// Its items.
    pub items: Vec<HeldItem>,
    /// Its level, once a message has given it.
    pub level: Option<i32>,
    /// The gold that it has been seen to earn.
    pub gold: f32,
    /// Whether it may shop, once a message has said.
    pub can_shop: Option<bool>,
    /// Whether it can be targeted, once a message that the client heeds has said.
    pub targetable: Option<bool>,
    /// Whether a bot plays it, or the client steers it.
    pub bot: bool,
    /// Whether it is a ward.
    pub ward: bool,
    /// Whether it is dead.
    pub dead: bool,
    /// Whether it has died as a zombie, and has yet to die for good.
    pub zombie: bool,
    /// Its shields, the layers of its model and its gaze, once it has had any of them. The view's other
    /// fields are not kept.
    pub view: Option<Box<View>>,
    /// Which sights it is in.
    pub sight: Sight,
    /// Whether it is on the screen; `None` if that is not recorded for this build.
    pub drawn: Option<bool>,
    /// For a prop, what has been done to it.
    pub prop: Option<Box<PropState>>,
    /// The latest other object that was made under this id and still exists.
    pub rival: Option<Box<Object>>,

    /// Whether `rival` takes the messages too.
    pub(super) shares_id: bool,
    /// What makes two create messages the same object.
    pub(crate) identity: u64,
    /// The packet and message that created it.
    pub(super) origin: (u64, &'static str),
    /// Whether an `EnterSight` has ever named it.
    pub(super) placed: bool,
    /// The followers that have been its own, and may still be.
    pub(super) followers: std::collections::BTreeSet<NetId>,
    pub(super) sync_id: Option<u32>,
    /// That came unreliably, so a reliable message that is behind it may only have been slower.
    pub(super) may_have_overtaken: bool,
    pub(super) replica: Option<Box<Replica>>,
    pub(super) record: Record,
    /// A soft reconnect will remove it unless it is created again.
    pub(super) marked: bool,
    /// When the client removes it, on the model's clock.
    pub(super) ends_at: Option<f64>,
    /// How long after its death that is, for a turret that says.
    pub(super) death_delay: Option<f32>,
}

impl Object {
    /// `identity` is whatever else tells it from others of its kind.
    pub(super) fn new(id: NetId, kind: Kind, node: Node, identity: impl std::hash::Hash) -> Self {
        let identity = rustc_hash::FxBuildHasher.hash_one((kind, identity));
        let drawn = Some(!kind.walks() && kind != Kind::Marker);
        Self { id, kind, node, identity, drawn, bonuses: Bonuses::plain(0, 0), ..Self::default() }
    }

    pub(super) fn named(
        id: NetId,
        kind: Kind,
        node: Node,
        name: impl Into<LongText>,
        asset: impl Into<LongText>,
    ) -> Self {
        let (name, asset) = (name.into(), asset.into());
        let object = Self::new(id, kind, node, (&name, &asset));
        Self { name, asset, ..object }
    }

    /// Whether death is the end of it, so that some client removes it afterwards.
    pub(super) fn is_mortal(&self) -> bool {
        (self.kind.walks() && self.kind != Kind::Champion) || self.death_delay.is_some()
    }

    /// How a finding refers to it.
    pub(super) fn label(&self) -> String {
        match [&self.asset, &self.name].into_iter().find(|text| !text.is_empty()) {
            Some(text) => format!("{:?} {text:?}", self.kind),
            None => format!("{:?}", self.kind),
        }
    }
}
