//! Puts a case's fields and our decoded value into one form: a number or a text for each name.
//!
//! The cases name what is on the wire, and our structs name what it means, so this file is the
//! dictionary between the two. Every field on either side must find its partner.

use std::collections::BTreeMap;

use heck::ToSnakeCase;
use rift_messages::{Build, Builds, Message, Packet, builds};
use serde_json::{Map, Value, json};

pub type Flat = BTreeMap<String, String>;

/// Wire details that a value has no field for. Exact round trips cover them.
const NO_FIELD: &[&str] = &[
    "echo",
    "command",
    "padding",
    "extendedCommand",
    "unused",
    "unused7",
    "unusedLow",
    "unusedHigh",
    "unknown",
    "unread",
    "size",
    "carried",
    "itemCount",
    "appearanceCount",
    "effectStackCount",
    "assetSize",
    "hasShields",
    "hasTeleportToken",
    "pointCount",
    "targetCount",
    "length",
];

/// Their names that are not simply ours in camel case: the message or "" for any, theirs, ours.
const RENAMED: &[(&str, Builds, &str, &str)] = &[
    ("", Builds::ALL, "team", "side"),
    ("", Builds::ALL, "targetableToTeam", "targetable_by"),
    ("", Builds::ALL, "magicShield", "magic"),
    ("", Builds::ALL, "physicalShield", "physical"),
    ("", Builds::ALL, "shield", "any"),
    ("", Builds::ALL, "summonerSlots", "summoner_spell"),
    ("FogSet", Builds::ALL, "shown", "drawn"),
    ("ItemAdded", Builds::ALL, "tellTheClient", "announce"),
    ("MapProp", builds!("4.18.."), "kind", "sort"),
    ("MapPropChanged", Builds::ALL, "first", "starts_at"),
    ("MapPropChanged", Builds::ALL, "second", "lasts"),
    ("MapPropChanged", Builds::ALL, "flags", "value"),
    ("MapPropChanged", Builds::ALL, "kind", "change"),
    ("MapPropChanged", Builds::ALL, "byteA", "option"),
    ("MapPropChanged", Builds::ALL, "byteB", "effect"),
    ("MapPropChanged", Builds::ALL, "byteC", "point"),
    ("RegionAdded", builds!("..4.1"), "kind", "audience"),
    ("RegionAdded", Builds::ALL, "kind", "shape"),
    ("RegionAdded", Builds::ALL, "otherUnit", "object"),
    ("RegionAttached", Builds::ALL, "kind", "audience"),
    ("RegionMoved", Builds::ALL, "x", "to_x"),
    ("RegionMoved", Builds::ALL, "z", "to_z"),
    ("UnitDied", builds!("..4.18"), "kind", "announced"),
    ("UnitDied", Builds::ALL, "standing", "zombie"),
    ("", Builds::ALL, "x", "at_x"),
    ("", Builds::ALL, "y", "at_y"),
    ("", Builds::ALL, "z", "at_z"),
];

const SPELL_CHANGES: &[&str] =
    &["targeting", "name", "range", "max_range", "shown_range", "icon", "targets"];

/// The names of an enumerated field's values from zero up, with "" for none.
fn value_names(message: &str, field: &str, build: Build) -> Vec<&'static str> {
    let on = |builds: Builds| builds.contains(build);
    let names: &[&str] = match (message, field) {
        ("CreateChampion", "side") => &["chaos", "order"],
        (_, "roaming") => &["inactive", "hostile", "fleeing"],
        (_, "shape") => &["circle"],
        (_, "movement_kind") => &["nothing", "moving_at_speed", "moving", "standing"],
        ("MapProp", "kind") => &["active", "scenery"],
        (_, "change") if on(builds!("..1.0.0.124")) => &["apply", "link_effect"],
        (_, "change") if on(builds!("..4.18")) => &["animate", "link_effect", "look"],
        (_, "change") => &["", "animate", "link_effect", "look"],
        ("SpellSlotChanged", "kind") if on(builds!("..3.8")) => {
            &["targeting", "name", "range", "icon", "targets"]
        }
        ("SpellSlotChanged", "kind") if on(builds!("..4.18")) => SPELL_CHANGES,
        ("SpellSlotChanged" | "SpellSlotChangedForOwner", "kind") => {
            return [&[""], SPELL_CHANGES].concat();
        }
        _ => &[],
    };
    names.to_vec()
}

/// The field that holds the header's net id.
fn header_field(message: &str, build: Build) -> &'static str {
    match message {
        "SpawnFromBarracks" if builds!("..1.0.0.143").contains(build) => "barracks",
        "SpawnPet" if builds!("..1.0.0.138").contains(build) => "owner",
        "SpawnPet" => "pet",
        "SpawnUnit" => "spawner",
        "CreateFollower" => "master",
        "FollowerMaster" => "follower",
        "MarkerMoved" => "marker",
        "ChampionRemoved" | "ShopEnabled" => "champion",
        "SpawnFromBarracks" | "GoldGained" | "TeamChanged" | "SpawnBot" | "SpawnTurret"
        | "SpawnMarker" => "subject",
        _ if ["Create", "Map", "Particle", "Region", "Fog", "Character"]
            .iter()
            .any(|start| message.starts_with(start)) =>
        {
            "subject"
        }
        _ => "unit",
    }
}

#[expect(clippy::cast_possible_truncation, reason = "every float on the wire is an f32")]
fn spell(value: &Value) -> String {
    match value {
        Value::Bool(yes) => u8::from(*yes).to_string(),
        Value::Number(number) if number.is_f64() => {
            f64::from(number.as_f64().unwrap() as f32).to_string()
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

pub fn put(flat: &mut Flat, key: String, value: &Value) {
    assert_eq!(flat.insert(key, spell(value)), None, "two fields have one name");
}

pub fn theirs(message: &str, build: Build, fields: &Value) -> Flat {
    let mut flat = Flat::new();
    Theirs { message, build }.object(&mut flat, "", fields.as_object().unwrap());
    flat
}

struct Theirs<'a> {
    message: &'a str,
    build: Build,
}

impl Theirs<'_> {
    fn object(&self, flat: &mut Flat, prefix: &str, object: &Map<String, Value>) {
        let mut object = object.clone();
        resolve_steps(&mut object);
        for (key, value) in &object {
            let name = self.name(key, prefix);
            match value {
                Value::Null => {}
                Value::Object(_) if key == "path" => {
                    self.object(flat, "path.", value.as_object().unwrap());
                }
                Value::Object(inner) => self.object(flat, prefix, inner),
                _ if NO_FIELD.contains(&&**key) => {}
                Value::Array(entries) => {
                    for (index, entry) in entries.iter().enumerate() {
                        let place = format!("{name}[{index}]");
                        match entry {
                            _ if key == "messages" => put(flat, place, &entry["body"]),
                            Value::Object(entry) => self.object(flat, &format!("{place}."), entry),
                            _ => put(flat, place, entry),
                        }
                    }
                }
                _ => put(flat, format!("{prefix}{name}"), &self.meaning(key, &name, value)),
            }
        }
    }

    fn name(&self, key: &str, prefix: &str) -> String {
        let applies = |(message, builds, theirs, _): &&(&str, Builds, &str, &str)| {
            *theirs == key && ["", self.message].contains(message) && builds.contains(self.build)
        };
        match key {
            "netId" => header_field(self.message, self.build).into(),
            "offsetFrom" => "targets[0]".into(),
            _ => RENAMED
                .iter()
                .find(applies)
                .filter(|_| prefix.is_empty())
                .map_or(key.to_snake_case(), |row| row.3.into()),
        }
    }

    fn meaning(&self, key: &str, name: &str, value: &Value) -> Value {
        let names = value_names(self.message, name, self.build);
        let named = value.as_u64().and_then(|number| names.get(usize::try_from(number).ok()?));
        match (named, value.as_u64()) {
            (Some(name), _) if !name.is_empty() => json!(name),
            _ if key == "startsAt" => json!(value.as_f64().unwrap() / 1000.0),
            (_, Some(side @ (0 | 100 | 200 | 300)))
                if name == "side" && !self.message.ends_with("TeamSight") =>
            {
                json!(["none", "order", "chaos", "neutral"][usize::try_from(side / 100).unwrap()])
            }
            _ => value.clone(),
        }
    }
}

/// Turns a compact path's first point and steps into its points.
pub fn resolve_steps(path: &mut Map<String, Value>) {
    let Some(Value::Array(steps)) = path.remove("steps") else { return };
    let mut point = ["firstX", "firstZ"]
        .map(|key| i16::try_from(path.remove(key).unwrap().as_i64().unwrap()).unwrap());
    let mut points = vec![json!({"x": point[0], "z": point[1]})];
    for step in steps {
        for (value, axis) in point.iter_mut().zip(["x", "z"]) {
            let part = |kind| {
                step[format!("{axis}{kind}")].as_i64().map(|number| i16::try_from(number).unwrap())
            };
            *value = part("Whole").unwrap_or_else(|| value.wrapping_add(part("Step").unwrap()));
        }
        points.push(json!({"x": point[0], "z": point[1]}));
    }
    path.remove("flags");
    path.insert("points".into(), points.into());
}

pub fn ours(message: &Message, build: Build) -> Flat {
    let mut flat = Flat::new();
    let mut value = serde_json::to_value(message).unwrap();
    if value.get("subject") == Some(&Value::Null) {
        let repeated = ["source", "turret", "unit"].into_iter().find_map(|key| value.get(key));
        value["subject"] = repeated.unwrap().clone();
    }
    if message.name() == "RegionAdded" && builds!("4.1..").contains(build) {
        assert_eq!(value["at"].as_object_mut().unwrap().remove("y"), Some(json!(0.0)));
    }
    flatten(&mut flat, "", value.as_object().unwrap());
    for (index, carried) in message.carried().iter().enumerate() {
        let body = carried.encode(build).unwrap();
        assert_eq!(Message::decode(&body, build).as_ref(), Ok(carried));
        put(&mut flat, format!("messages[{index}]"), &json!(const_hex::encode(body)));
    }
    flat
}

fn flatten(flat: &mut Flat, prefix: &str, object: &Map<String, Value>) {
    for (key, value) in object {
        match (&**key, value) {
            ("message" | "messages" | "residue", _) | (_, Value::Null) => {}
            ("motion" | "change", Value::Object(arm)) => {
                let tag = if key == "motion" { "movement_kind" } else { "kind" };
                let name = arm.keys().next().unwrap();
                put(flat, tag.into(), &json!(name));
                flatten(flat, if name.starts_with("moving") { "path." } else { prefix }, arm);
            }
            ("motion", tag) => put(flat, "movement_kind".into(), tag),
            (_, Value::Object(axes)) if axes.contains_key("x") => {
                axes.iter()
                    .for_each(|(axis, value)| put(flat, format!("{prefix}{key}_{axis}"), value));
            }
            (_, Value::Object(inner)) => flatten(flat, prefix, inner),
            (_, Value::Array(entries)) => {
                let list = match &**key {
                    "world" | "grid" => "points",
                    "units" => "targets",
                    key => key,
                };
                for (index, entry) in entries.iter().enumerate() {
                    match entry {
                        Value::Object(entry) => flatten(flat, &format!("{list}[{index}]."), entry),
                        _ => put(flat, format!("{list}[{index}]"), entry),
                    }
                }
            }
            _ => put(flat, format!("{prefix}{key}"), value),
        }
    }
}
