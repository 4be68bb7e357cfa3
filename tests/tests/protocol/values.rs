//! A decoded message, as JSON, holds each value that `explain` shows, at the path that it names.

use std::{collections::HashSet, ptr};

use rift_messages::wire::{Annotation, Raw};
use serde_json::Value;

use crate::{
    names::our_path,
    offsets::{is_unused, until_zero},
    report::Findings,
};

type Convert = fn(f64) -> f64;

/// How a number may differ from what was sent. Each use gets a line among the reviewed names.
const CONVERSIONS: &[(&str, Convert)] = &[
    ("sent in thousandths", |sent| sent / 1000.0),
    ("sent in hundredths", |sent| sent / 100.0),
    ("sent in hundredths, from 128", |sent| (sent - 128.0) / 100.0),
    ("sent as an unsigned byte", |sent| sent - 256.0),
];

/// The numbers of the sides, for a field whose wire type hides their names from `explain`.
const SIDES: [(i128, &str); 4] = [(0, "none"), (100, "order"), (200, "chaos"), (300, "neutral")];

/// What frames a message, and is no field of it.
const FRAMING: &[&str] = &["command", "extended_command", "echo"];

pub fn compare(fields: &[Annotation], message: &Value, findings: &mut Findings) {
    let mut seen = HashSet::new();
    for (place, field) in fields.iter().enumerate().filter(|(_, field)| !is_unused(field)) {
        // The size before a carried message can have the path of one of its fields.
        let opens = |next: &Annotation| next.path.ends_with("].command");
        if field.path.ends_with("].size") && fields.get(place + 1).is_some_and(opens) {
            continue;
        }
        match holds(field, message, &mut seen) {
            Ok(None) => {}
            // A carried message's conversions are listed under its own name.
            Ok(Some(_)) if field.path.starts_with("messages[") => {}
            Ok(Some(how)) => {
                findings.pairs.insert(format!("{} ({how})", our_path(&field.path)));
            }
            Err(found) => findings
                .fault(format!("`{}` has another value", our_path(&field.path)), || {
                    format!("{:?} ({:?}) was sent, and JSON has {found:?}", field.value, field.name)
                }),
        }
    }
    note_unsent(message, &mut Vec::new(), &seen, findings);
}

/// Whether `message` holds the field, with the conversion if there is one, or else what it holds.
fn holds<'a>(
    field: &Annotation,
    message: &'a Value,
    seen: &mut HashSet<*const Value>,
) -> Result<Option<String>, Option<&'a Value>> {
    let (outer, name) = field.path.rsplit_once('.').unwrap_or(("", &field.path));
    let Some(record) = find(message, outer) else {
        return if is_vacant(message, outer) { Ok(None) } else { Err(None) };
    };
    if let Some((how, of)) = name.strip_suffix(')').and_then(|name| name.split_once('(')) {
        let value = find(record, of);
        seen.extend(value.filter(|_| how == "tag").map(ptr::from_ref));
        return if derives(how, field, value.unwrap_or(&Value::Null)) {
            Ok(None)
        } else {
            Err(value)
        };
    }
    if let Some(axis) = name.strip_suffix("_step").filter(|_| outer.ends_with(']')) {
        seen.extend(record.get(axis).map(ptr::from_ref));
        return if steps(message, outer, axis, field.value) { Ok(None) } else { Err(Some(record)) };
    }
    let Some(value) = find(record, name) else {
        let is_framing = FRAMING.contains(&name) && record["message"].is_string();
        // A header that repeats a field is null while the two agree.
        let repeats = record.as_object().is_some_and(|record| {
            record.get(name).is_some() && record.values().any(|it| is_same(field, it))
        });
        let is_absent = is_framing || repeats || is_vacant(record, name);
        return if is_absent { Ok(None) } else { Err(None) };
    };
    seen.insert(ptr::from_ref(value));
    if is_same(field, value) {
        return Ok(None);
    }
    converted(field.value, value).map(Some).ok_or(Some(value))
}

/// The name of the arm that a path such as `view.tag(motion)` selects.
pub fn arm<'a>(message: &'a Value, path: &str) -> Option<&'a str> {
    let (outer, union) = path.strip_suffix(')')?.rsplit_once("tag(")?;
    let union = find(find(message, outer)?, union)?;
    union.as_str().or_else(|| Some(union.as_object()?.keys().next()?))
}

/// The value at a path, unless it is null.
fn find<'a>(mut value: &'a Value, path: &str) -> Option<&'a Value> {
    for step in path.split(['.', '[']).filter(|step| !step.is_empty()) {
        value = match step.strip_suffix(']') {
            Some(index) => entries(value)?.get(index.parse::<usize>().unwrap())?,
            None => untagged(value).get(step)?,
        };
    }
    Some(value).filter(|value| !value.is_null())
}

/// The entries of a list, or the points of a path.
fn entries(value: &Value) -> Option<&Vec<Value>> {
    untagged(value).as_array()
}

/// A path or a position, whichever units it is in.
fn untagged(value: &Value) -> &Value {
    let is_tagged = value.as_object().is_some_and(|object| object.len() == 1);
    value.get("world").or(value.get("grid")).filter(|_| is_tagged).unwrap_or(value)
}

/// Whether the path leads past the end of a list, to a place of a table that is not in use.
fn is_vacant(value: &Value, path: &str) -> bool {
    path.match_indices(']').any(|(end, _)| {
        let (list, index) = path[..end].rsplit_once('[').unwrap();
        let list = find(value, list).and_then(Value::as_array);
        list.is_some_and(|list| list.len() <= index.parse().unwrap())
    })
}

/// Whether a number such as `len(items)` agrees with the value that it is derived from.
fn derives(how: &str, field: &Annotation, of: &Value) -> bool {
    let (Raw::Int(sent) | Raw::YesNo(sent)) = field.value else { return false };
    let len = entries(of).map(|entries| entries.len() as i128);
    match how {
        "has" => of.is_null() == (sent == 0),
        "lacks" => of.is_null() == (sent != 0),
        "len" => len.is_none_or(|len| len == sent),
        // No more places can be in use than the table has.
        "taken" => len.is_some_and(|len| len == sent || len > 0 && !(0..len).contains(&sent)),
        "tag" => of.as_number().is_none_or(|number| number.as_i128() == Some(sent)),
        // A wrong size would put later fields out of place.
        _ => how == "size",
    }
}

/// Whether a point of a compact path is the last one's plus its step.
fn steps(message: &Value, point: &str, axis: &str, step: Raw) -> bool {
    let (path, index) = point.trim_end_matches(']').rsplit_once('[').unwrap();
    let (points, index) = (find(message, path).and_then(entries), index.parse::<usize>().unwrap());
    let at = |index: usize| i16::try_from(points?[index][axis].as_i64()?).ok();
    let taken = at(index).zip(at(index - 1)).map(|(next, last)| next.wrapping_sub(last));
    // How a coordinate was sent is no part of the value.
    axis.ends_with("_is") || taken.is_some_and(|taken| step == Raw::Int(taken.into()))
}

fn is_same(field: &Annotation, value: &Value) -> bool {
    match (field.value, field.name) {
        (_, Some(name)) => value == name,
        (Raw::YesNo(sent), _) => *value == (sent != 0),
        (Raw::Int(sent), _) if SIDES.iter().any(|side| side.0 == sent && value == side.1) => true,
        (Raw::Int(sent), _) => {
            value.as_number().and_then(serde_json::Number::as_i128) == Some(sent)
        }
        (Raw::F32(sent), _) => is_near(sent.into(), value, 0.0),
        (Raw::F64(sent), _) => value.as_f64() == Some(sent),
        (Raw::Bytes(sent), _) => *value == const_hex::encode(sent),
        (Raw::Text(sent), _) => {
            let text = value.as_str().map(|text| text.as_bytes().to_vec());
            let text = text.or_else(|| value["hex"].as_str().map(rift_tests::hex));
            text.is_some_and(|text| until_zero(&text) == until_zero(sent))
        }
    }
}

/// Whether `value` is `expected` as an `f32`, give or take that share of it.
#[expect(clippy::cast_possible_truncation, reason = "JSON has the shortest digits of an f32")]
fn is_near(expected: f64, value: &Value, share: f64) -> bool {
    match (value.as_f64(), value.as_str()) {
        (Some(found), _) => {
            (f64::from(found as f32) - expected).abs() <= share * expected.abs() + 1e-44
        }
        (_, Some(word)) => word.starts_with(&expected.to_string()) && !expected.is_finite(),
        _ => false,
    }
}

#[expect(clippy::cast_precision_loss, reason = "a conversion is compared within a margin")]
fn converted(sent: Raw, value: &Value) -> Option<String> {
    let number = match (sent, value) {
        (Raw::YesNo(_), Value::Bool(_)) => return Some("sent inverted".into()),
        (Raw::YesNo(sent), Value::String(name)) => {
            return Some(format!("{} is {name}", u8::from(sent != 0)));
        }
        (Raw::Int(sent), Value::String(name)) => return Some(format!("{sent} is {name}")),
        (Raw::Int(sent @ ..0), _) if value.as_u64().map(i128::from) == Some(sent + (1 << 32)) => {
            return Some("sent signed".into());
        }
        (Raw::Int(sent), _) => sent as f64,
        (Raw::F32(sent), _) => sent.into(),
        _ => return None,
    };
    if matches!(sent, Raw::Int(_)) && value.is_f64() && is_near(number, value, 1e-6) {
        return Some("sent whole".into());
    }
    let found = CONVERSIONS.iter().find(|(_, convert)| is_near(convert(number), value, 1e-6));
    found.map(|(how, _)| (*how).into())
}

/// Notes each value that no annotation accounts for, unless it is empty.
fn note_unsent<'a>(
    value: &'a Value,
    path: &mut Vec<&'a str>,
    seen: &HashSet<*const Value>,
    findings: &mut Findings,
) {
    match value {
        Value::Array(entries) => {
            entries.iter().for_each(|it| note_unsent(it, path, seen, findings));
        }
        Value::Object(record) if record.contains_key("message") && !path.is_empty() => {}
        Value::Object(record) if !record.contains_key("hex") => {
            for (name, value) in
                record.iter().filter(|it| !["message", "residue"].contains(&&**it.0))
            {
                path.push(name);
                note_unsent(value, path, seen, findings);
                path.pop();
            }
        }
        _ if seen.contains(&ptr::from_ref(value)) => {}
        _ if value.is_null() || *value == 0.0 || *value == false || value == "" => {}
        _ => {
            findings.pairs.insert(format!("{} (not sent, and so {value})", path.join(".")));
        }
    }
}
