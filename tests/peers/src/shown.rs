//! Makes a peer's values look like ours in JSON, so that the two can be compared.

use serde::{Serialize, Serializer};
use serde_json::json;

pub fn text<S: Serializer>(bytes: impl AsRef<[u8]>, to: S) -> Result<S::Ok, S::Error> {
    let text = bytes.as_ref().split(|byte| *byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(text).serialize(to)
}

pub fn side<S: Serializer>(side: &(impl Copy + Into<u32>), to: S) -> Result<S::Ok, S::Error> {
    ["none", "order", "chaos", "neutral"][(*side).into() as usize / 100].serialize(to)
}

pub fn is_order<S: Serializer>(is_order: &bool, to: S) -> Result<S::Ok, S::Error> {
    side(&if *is_order { 100_u32 } else { 200 }, to)
}

pub fn shape<S: Serializer>(shape: &i32, to: S) -> Result<S::Ok, S::Error> {
    if *shape == 0 { "circle".serialize(to) } else { shape.serialize(to) }
}

pub fn vec2<S: Serializer>([x, z]: &[f32; 2], to: S) -> Result<S::Ok, S::Error> {
    json!({ "x": x, "z": z }).serialize(to)
}

pub fn vec3<S: Serializer>([x, y, z]: &[f32; 3], to: S) -> Result<S::Ok, S::Error> {
    json!({ "x": x, "y": y, "z": z }).serialize(to)
}

pub fn ground<S: Serializer>([x, z]: &[f32; 2], to: S) -> Result<S::Ok, S::Error> {
    vec3(&[*x, 0.0, *z], to)
}

pub fn shields<S: Serializer>(shields: &Option<[f32; 3]>, to: S) -> Result<S::Ok, S::Error> {
    shields
        .map(|[magic, physical, any]| json!({ "magic": magic, "physical": physical, "any": any }))
        .serialize(to)
}

pub fn path<S: Serializer>(points: &[[i16; 2]], to: S) -> Result<S::Ok, S::Error> {
    json!({ "grid": points.iter().map(|[x, z]| json!({ "x": x, "z": z })).collect::<Vec<_>>() })
        .serialize(to)
}

pub fn hex<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    const_hex::encode(bytes).serialize(to)
}
