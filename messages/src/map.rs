//! What a client knows from its map, and no message tells it.

use rift_wire::{NetId, Origin, Vec2};

/// The origin of each map on record. No map's differs between builds.
const ORIGINS: [(u32, f32, f32); 9] = [
    (1, 6991.0, 7223.0),
    (2, 6991.0, 7223.0),
    (3, 7479.0, 7147.0),
    (4, 6710.0, 6696.0),
    (6, 6991.0, 7223.0),
    (8, 6947.0, 6609.0),
    (10, 7708.0, 7227.0),
    (11, 7358.0, 7412.0),
    (12, 6560.0, 6309.0),
];

/// The numbers of the maps whose [`origin`] is on record.
pub fn numbers() -> impl Iterator<Item = u32> {
    ORIGINS.into_iter().map(|(map, ..)| map)
}

/// The point from which map number `map` measures its paths.
#[must_use]
pub fn origin(map: u32) -> Option<Origin> {
    ORIGINS.into_iter().find(|row| row.0 == map).map(|(_, x, z)| Origin(Vec2::new(x, z)))
}

/// The top byte of the ids of a map's own objects.
const OWN: u32 = 0xFF00_0000;

/// The id of the object that a map places under `name`. Case counts.
///
/// ```
/// assert_eq!(rift_messages::map::object_id("HQ_T1").0, 0xFFF9_7DB5);
/// ```
#[must_use]
pub fn object_id(name: &str) -> NetId {
    NetId(crc32fast::hash(name.as_bytes()) | OWN)
}

/// Whether `id` is of the kind that [`object_id`] gives.
#[must_use]
pub fn is_object_id(id: NetId) -> bool {
    id.0 & OWN == OWN
}
