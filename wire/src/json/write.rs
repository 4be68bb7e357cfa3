//! Writing a value for people, as JSON has it.

use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeMap, SerializeSeq},
};

use super::{
    foreign::pieces,
    number::{write_f32, write_f64, write_integer},
    residue::Found,
    words::{Hex, NotUtf8, RESIDUE, TAG},
};
use crate::{
    base::{Family, Sender},
    decl::{Message, Raw},
    value::{Held, Record, Unknown, View, walk},
};

/// A value, for serde. The view is lent, since moving one takes about as long as writing a number.
pub(crate) struct Shown<'a>(pub &'a View<'a>);

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self.0 {
            View::Unsigned(value) => to.serialize_u64(value),
            View::Signed(value) => to.serialize_i64(value),
            View::Id(id) => to.serialize_u32(id.0),
            View::Bool(value) => to.serialize_bool(value),
            View::F32(value) => write_f32(value, to),
            View::F64(value) => write_f64(value, to),
            View::Text(text) => match str::from_utf8(text) {
                Ok(text) => to.serialize_str(text),
                Err(_) => NotUtf8 { hex: Hex(text.into()) }.serialize(to),
            },
            View::Bytes(bytes) => Hex(bytes.into()).serialize(to),
            View::Axes(names, axes) => {
                let mut map = to.serialize_map(Some(names.len()))?;
                for (name, axis) in names.iter().zip(axes.iter()) {
                    map.serialize_entry(*name, &Shown(&axis.view()))?;
                }
                map.end()
            }
            View::List(entries) => {
                let mut seq = to.serialize_seq(Some(entries.count()))?;
                for entry in entries.iter() {
                    seq.serialize_element(&Shown(&entry.view()))?;
                }
                seq.end()
            }
            View::Optional(Some(value)) => to.serialize_some(&Shown(&value.view())),
            View::Optional(None) => to.serialize_none(),
            View::Record(record) => {
                let mut map = to.serialize_map(None)?;
                record_entries(record, None, &mut map).and_then(|()| map.end())
            }
            View::Packet(packet) => {
                let mut map = to.serialize_map(None)?;
                packet_entries(packet.held(), &mut map).and_then(|()| map.end())
            }
            View::Choice(choice) => {
                match (choice.arm().map(|arm| choice.schema().arms[arm].name), choice.payload()) {
                    (Err(value), _) => write_integer(value, to),
                    (Ok(name), None) => to.serialize_str(name),
                    (Ok(name), Some(payload)) => {
                        let mut map = to.serialize_map(Some(1))?;
                        map.serialize_entry(name, &Shown(&payload.view())).and_then(|()| map.end())
                    }
                }
            }
            View::Custom(value) => {
                Hex(value.to_bytes().map_err(S::Error::custom)?.into()).serialize(to)
            }
            View::Keeper(keeper) => Shown(&keeper.inner()).serialize(to),
        }
    }
}

pub(super) fn packet_entries<M: SerializeMap>(held: Held<'_>, map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry(TAG, held.name())?;
    match held {
        Held::Message(message, record) => record_entries(record, Some(message), map),
        Held::Unknown(unknown) => unknown_entries(unknown, map),
    }
}

fn record_entries<M: SerializeMap>(
    record: &dyn Record,
    message: Option<&Message>,
    map: &mut M,
) -> Result<(), M::Error> {
    let kept = record.residue();
    let (source, mut found) = (kept.build(), Found::default());
    found.is_local = message.zip(source).is_some_and(|(it, build)| it.local.contains(build));
    for (index, field) in record.layout().fields.iter().enumerate() {
        if source.is_some_and(|build| !field.builds.contains(build))
            && walk::is_hidden(record, index)
        {
            continue;
        }
        if let Some(value) = record.field(index) {
            let view = &value.view();
            if let Some(build) = source {
                found.search(view, field.name, build);
            }
            map.serialize_entry(field.name, &Shown(view))?;
        } else if let Some(pieces) = pieces(record, index).map_err(M::Error::custom)? {
            map.serialize_entry(field.name, &pieces)?;
        }
    }
    match source {
        Some(build) if found.needs_residue(kept) => {
            map.serialize_entry(RESIDUE, &found.into_residue(kept, build))
        }
        _ => Ok(()),
    }
}

fn unknown_entries<M: SerializeMap>(unknown: &Unknown, map: &mut M) -> Result<(), M::Error> {
    let Unknown { command, subject, body, build, sender, family, quirks } = unknown;
    map.serialize_entry("command", command)?;
    map.serialize_entry("subject", &subject.0)?;
    map.serialize_entry("body", &Hex(body.into()))?;
    if let Some(build) = build {
        map.serialize_entry("build", build)?;
    }
    if *sender != Sender::Server {
        map.serialize_entry("sender", sender)?;
    }
    if *family != Family::Game {
        map.serialize_entry("family", family)?;
    }
    if *quirks != 0 {
        map.serialize_entry("header", &Hex::of_quirks(*quirks))?;
    }
    Ok(())
}

impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Int(value) | Self::YesNo(value) => write_integer(value, to),
            // Widened, so that a reader whose numbers are all doubles gets the exact value.
            Self::F32(value) if value.is_finite() => to.serialize_f64(value.into()),
            Self::F32(value) => write_f32(value, to),
            Self::F64(value) => write_f64(value, to),
            Self::Text(text) => Shown(&View::Text(text)).serialize(to),
            Self::Bytes(bytes) => Hex(bytes.into()).serialize(to),
        }
    }
}
