//! The objects, by id.

use rift_wire::{LongText, NetId, Node, Origin};
use rustc_hash::FxHashMap;

use super::{Kind, Object, deadlines::Deadlines, index::Index, recent::Recent};
use crate::{Side, map};

/// What a client has in its own files. Whatever is left out is assumed to be there.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// The map's origin, without which a grid path gives no place.
    pub origin: Option<Origin>,
    /// The names of the map's turrets as `CreateTurret` spells them, in the map's order.
    pub turrets: Option<Vec<String>>,
    /// The names of the map's other objects, such as `HQ_T1`.
    pub objects: Option<Vec<String>>,
    /// The characters that it can load.
    pub characters: Option<Vec<String>>,
}

impl Files {
    pub(super) fn can_load(&self, character: &LongText) -> bool {
        let is_it = |name: &String| name.as_bytes().eq_ignore_ascii_case(character.as_bytes());
        self.characters.as_ref().is_none_or(|names| names.iter().any(is_it))
    }
}

/// The objects that maps are known to place.
const BUILDINGS: &[(Kind, Side, &[&str])] = &[
    (Kind::Nexus, Side::Order, &["HQ_T1"]),
    (Kind::Nexus, Side::Chaos, &["HQ_T2"]),
    (Kind::Inhibitor, Side::Order, &["Barracks_T1_C1", "Barracks_T1_L1", "Barracks_T1_R1"]),
    (Kind::Inhibitor, Side::Chaos, &["Barracks_T2_C1", "Barracks_T2_L1", "Barracks_T2_R1"]),
    (Kind::Shop, Side::Order, &["OrderShop01", "orderShop01"]),
    (Kind::Shop, Side::Chaos, &["ChaosShop01", "chaosShop01", "ChaosShop"]),
    (
        Kind::SpawnPoint,
        Side::Order,
        &[
            "__P_Order_Spawn_Barracks__C01",
            "__P_Order_Spawn_Barracks__L01",
            "__P_Order_Spawn_Barracks__R01",
        ],
    ),
    (
        Kind::SpawnPoint,
        Side::Chaos,
        &[
            "__P_Chaos_Spawn_Barracks__C01",
            "__P_Chaos_Spawn_Barracks__L01",
            "__P_Chaos_Spawn_Barracks__R01",
            "____P_Chaos_Spawn_Barracks__C01",
        ],
    ),
];

fn building(id: NetId, name: Option<&str>) -> Object {
    let mut known = BUILDINGS
        .iter()
        .flat_map(|(kind, side, names)| names.iter().map(move |name| (*kind, *side, *name)));
    let known = known.find(|(.., name)| map::object_id(name) == id);
    let name: LongText =
        name.or(known.map(|row| row.2)).and_then(|name| name.parse().ok()).unwrap_or_default();
    let kind = known.map_or(Kind::MapObject, |row| row.0);
    Object {
        side: known.map(|row| row.1),
        ..Object::named(id, kind, Node(0), name, LongText::default())
    }
}

/// An id as an [`Index`] holds it.
pub(super) fn widened(id: NetId) -> u64 {
    id.0.into()
}

fn narrowed(number: u64) -> Option<NetId> {
    number.try_into().ok().map(NetId)
}

#[derive(Clone, Debug, Default)]
pub(super) struct World {
    // Boxed, so that growing the table and searching it touch little memory.
    pub objects: FxHashMap<NetId, Box<Object>>,
    /// A turret's later ids, each with its first.
    aliases: FxHashMap<NetId, NetId>,
    /// Each turret's later ids, under its first.
    aliases_by_first: Index,
    /// The identity of each object that has lately gone.
    pub gone: Recent<NetId, u64>,
    /// When objects are to be removed.
    pub ends: Deadlines,
    /// The ids of the objects that were made, killed or removed, until the match model takes them.
    /// Other clients keep no journal.
    pub journal: Option<Vec<NetId>>,
    /// Whether any id of the map's kind is taken to be held.
    open_map: bool,
}

impl World {
    pub(super) fn new(files: &Files) -> Self {
        let placed = files
            .objects
            .iter()
            .flatten()
            .map(|name| Box::new(building(map::object_id(name), Some(name))));
        let objects = placed.map(|object| (object.id, object)).collect();
        Self { objects, open_map: files.objects.is_none(), ..Self::default() }
    }

    #[inline]
    pub(super) fn first_id(&self, id: NetId) -> NetId {
        if self.aliases.is_empty() { id } else { self.aliases.get(&id).copied().unwrap_or(id) }
    }

    #[inline]
    pub(super) fn get(&self, id: NetId) -> Option<&Object> {
        self.objects.get(&self.first_id(id)).map(Box::as_ref)
    }

    /// Like `get`, but an object of the map appears when it is first named.
    #[inline]
    pub(super) fn find(&mut self, id: NetId) -> Option<&mut Object> {
        let id = self.first_id(id);
        if self.open_map && map::is_object_id(id) {
            self.assume_placed(id);
        }
        self.objects.get_mut(&id).map(Box::as_mut)
    }

    /// Makes an object of the map, unless it is there already or has gone.
    #[inline(never)]
    fn assume_placed(&mut self, id: NetId) {
        if !self.gone.contains(id) {
            self.objects.entry(id).or_insert_with(|| Box::new(building(id, None)));
        }
    }

    /// Applies `change` to each object that answers to `id`, and says whether there is one.
    pub(super) fn update(&mut self, id: NetId, mut change: impl FnMut(&mut Object)) -> bool {
        let Some(object) = self.find(id) else { return false };
        change(object);
        if let (true, Some(rival)) = (object.shares_id, &mut object.rival) {
            change(rival);
        }
        true
    }

    pub(super) fn insert(&mut self, object: Object) {
        self.note(object.id);
        self.objects.insert(object.id, Box::new(object));
    }

    /// Enters `id` in the journal.
    pub(super) fn note(&mut self, id: NetId) {
        if let Some(journal) = &mut self.journal {
            journal.push(id);
        }
    }

    pub(super) fn add_alias(&mut self, id: NetId, first: NetId) {
        self.drop_alias(id);
        self.aliases.insert(id, first);
        self.aliases_by_first.insert(widened(first), widened(id));
    }

    pub(super) fn drop_alias(&mut self, id: NetId) {
        if let Some(first) = self.aliases.remove(&id) {
            self.aliases_by_first.remove(widened(first), widened(id));
        }
    }

    /// Sets when an object is to be removed; `None` for never.
    pub(super) fn set_end(&mut self, id: NetId, end: Option<f64>) {
        let id = self.first_id(id);
        if let Some(object) = self.objects.get_mut(&id) {
            self.ends.remove(std::mem::replace(&mut object.ends_at, end), widened(id));
            self.ends.insert(end, widened(id));
        }
    }

    /// An object whose time to be removed has come. Each is given once.
    #[inline]
    pub(super) fn take_due(&mut self, now: f64) -> Option<NetId> {
        self.ends.take_due(now).and_then(narrowed)
    }

    /// Takes a follower off its master's list.
    pub(super) fn leave_master(&mut self, id: NetId) {
        let follower = self.get(id).filter(|object| object.kind == Kind::Follower);
        if let Some(master) = follower.and_then(|follower| follower.owner)
            && let Some(master) = self.objects.get_mut(&master)
        {
            master.followers.remove(&id);
        }
    }

    /// Removes an object and its followers, and returns them.
    pub(super) fn remove(&mut self, id: NetId) -> Vec<Object> {
        let (mut due, mut removed) = (vec![self.first_id(id)], Vec::new());
        while let Some(id) = due.pop() {
            self.leave_master(id);
            let Some(object) = self.objects.remove(&id) else { continue };
            // What a soft reconnect takes away may be created again, such as a hidden enemy.
            if !object.marked {
                self.gone.insert(id, object.identity);
            }
            self.ends.remove(object.ends_at, widened(id));
            while let Some(alias) = self.aliases_by_first.first(widened(id)).and_then(narrowed) {
                self.drop_alias(alias);
            }
            let follows = |other: &Object| other.kind == Kind::Follower && other.owner == Some(id);
            due.extend(
                object.followers.iter().filter(|other| self.get(**other).is_some_and(follows)),
            );
            self.note(id);
            removed.push(*object);
        }
        removed
    }
}
