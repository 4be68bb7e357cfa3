//! `explain` shows each field of the layout's, raw and at its place.

use std::ops::Range;

use rift_messages::wire::{Annotation, Raw};
use serde_json::Value;

use crate::{
    names::{our_path, pair, their_path},
    report::Findings,
    spec::{Field, Sent},
    values::arm,
};

/// Fields that the layouts name and that we may treat as unused, since a sender has no choice in them.
const IMPLIED: &[&str] = &["blobLength", "capacity", "length", "list", "reserved", "unknown"];

/// An annotation's place, in bits from the start of the packet.
pub fn bits_of(field: &Annotation) -> Range<usize> {
    let start = 8 * field.offset + field.bits.map_or(0, |bits| bits.shift as usize);
    start..start + field.bits.map_or(8 * field.size, |bits| bits.width as usize)
}

pub fn is_unused(field: &Annotation) -> bool {
    matches!(field.path.rsplit('.').next(), Some("unused" | "padding" | "trailing"))
}

pub fn until_zero(text: &[u8]) -> &[u8] {
    text.split(|byte| *byte == 0).next().unwrap()
}

pub fn compare(theirs: &[Field], ours: &[Annotation], message: &Value, findings: &mut Findings) {
    let mut ours: Vec<_> = ours.iter().map(|field| (bits_of(field), field)).collect();
    ours.retain(|(bits, _)| !bits.is_empty());
    ours.sort_by_key(|(bits, _)| bits.start);
    for field in theirs.iter().filter(|field| !field.bits.is_empty()) {
        let first = ours.partition_point(|(bits, _)| bits.end <= field.bits.start);
        let count = ours[first..].partition_point(|(bits, _)| bits.start < field.bits.end);
        let shown = &ours[first..first + count];
        if !is_shown(field, shown) {
            findings.fault(format!("`{}` is not shown raw", their_path(field)), || {
                let shown = shown.iter().map(|(bits, it)| (bits, &it.path, it.value));
                format!(
                    "{:?} in bits {:?}, but {:?}",
                    field.value,
                    field.bits,
                    shown.collect::<Vec<_>>()
                )
            });
        }
        shown.iter().for_each(|(_, ours)| note_names(field, ours, message, findings));
    }
}

/// Whether the annotations that overlap `field` show it.
fn is_shown(field: &Field, shown: &[(Range<usize>, &Annotation)]) -> bool {
    if field.node.is_unused() {
        return true;
    }
    if shown.iter().all(|(_, ours)| is_unused(ours)) && !IMPLIED.contains(&&*field.node.name) {
        return false;
    }
    let is_covered = shown.first().is_some_and(|(bits, _)| bits.start == field.bits.start)
        && shown.windows(2).all(|pair| pair[0].0.end == pair[1].0.start);
    let is_exact = is_covered && shown.last().is_some_and(|(bits, _)| bits.end == field.bits.end);
    match (field.value, shown) {
        // Ours may include a terminator that the layout lists apart, or leave one out.
        (Sent::Text(sent), [(bits, Annotation { value: Raw::Text(text), .. }), ..]) => {
            is_covered
                && bits.end.abs_diff(field.bits.end) <= 8
                && until_zero(sent) == until_zero(text)
        }
        (Sent::Bytes(sent), [(_, Annotation { value: Raw::Bytes(bytes), .. })]) => {
            is_exact && sent == *bytes
        }
        // Bytes that we know more of, such as a carried message, whose end may be trailing bytes.
        (Sent::Bytes(_), _) => is_exact || field.node.name == "body",
        (Sent::Float(sent), [(_, Annotation { value: Raw::F32(float), .. })]) => {
            is_exact && sent.to_bits() == float.to_bits()
        }
        (Sent::Int(sent), [(_, Annotation { value: Raw::Int(int) | Raw::YesNo(int), .. })]) => {
            is_exact && sent == *int
        }
        // A number that we split into its bits.
        (Sent::Int(sent), [_, _, ..]) => {
            is_exact
                && shown.iter().all(|(bits, ours)| {
                    let part = sent >> (bits.start - field.bits.start) & ((1 << bits.len()) - 1);
                    matches!(ours.value, Raw::Int(int) | Raw::YesNo(int) if int == part)
                })
        }
        _ => false,
    }
}

fn note_names(field: &Field, ours: &Annotation, message: &Value, findings: &mut Findings) {
    let node = field.node;
    let steers = node.spans || node.uses.amount.is_some() || !node.uses.compared.is_empty();
    let is_plumbing = field.within.last().is_some_and(|outer| outer.kind == "CarriedMessage")
        || node.is_unused() && is_unused(ours)
        || steers && ours.path.ends_with(')')
        || node.name == "netId" && ours.path == "subject";
    if !is_plumbing {
        // Where we name the entries of a list, their order must show.
        let is_entry = field.within.last().is_some_and(|outer| outer.kind == "list");
        let is_named = is_entry && !ours.path.contains('[') && !is_unused(ours);
        let place = if is_named { format!("[{}]", field.place) } else { String::new() };
        findings.pairs.extend(pair(&(their_path(field) + &place), &our_path(&ours.path)));
    }
    if let Sent::Int(sent) = field.value
        && let Some((_, name)) = node.values.iter().find(|(value, _)| *value == sent)
    {
        let our_name = match ours.value {
            Raw::YesNo(value) => Some(if value == 0 { "no" } else { "yes" }),
            _ => ours.name.or_else(|| arm(message, &ours.path)),
        };
        let pair = pair(name, our_name.unwrap_or("(a number)"));
        findings.pairs.extend(pair.map(|pair| format!("{}: {pair}", their_path(field))));
    }
}
