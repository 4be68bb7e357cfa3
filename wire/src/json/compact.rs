//! The form for binary formats, which may not say what comes next: no names, and nothing left out.
//!
//! A record is a tuple of its fields and its residue, a union one of its arm and payload, and a
//! packet one of its name and its record.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, Error as _, SeqAccess, Unexpected, Visitor},
    ser::{Error as _, SerializeTuple},
};

use super::{
    foreign::{pieces, set_foreign},
    form::{Form, Part, list_from, select},
    residue::{Found, Residue},
    words::Hex,
};
use crate::{
    base::{Build, Family, NetId, Sender},
    value::{Edit, Held, HeldMut, Pieces, Record, Unknown, Value, View},
};

/// A [`Residue`] with every key.
type Junk<'a> = (Build, [Hex<'a>; 4], BTreeMap<String, Hex<'a>>, Option<i64>);
/// An [`Unknown`].
type Bytes<'a> = (u16, u32, Hex<'a>, Option<Build>, Sender, Family, u32);
/// An arm's place, or an unnamed number as its sign and its size.
type Arm = Result<usize, (bool, u64)>;

/// A value, for serde.
pub(super) struct Packed<'a>(pub View<'a>);

impl Serialize for Packed<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            View::Unsigned(value) => to.serialize_u64(value),
            View::Signed(value) => to.serialize_i64(value),
            View::Id(id) => to.serialize_u64(id.0.into()),
            View::Bool(value) => to.serialize_bool(value),
            // Some formats keep only that a NaN is one.
            View::F32(value) => to.serialize_u32(value.to_bits()),
            View::F64(value) => to.serialize_u64(value.to_bits()),
            View::Text(bytes) | View::Bytes(bytes) => Hex(bytes.into()).serialize(to),
            View::Custom(value) => {
                Hex(value.to_bytes().map_err(S::Error::custom)?.into()).serialize(to)
            }
            View::Axes(_, entries) | View::List(entries) => {
                to.collect_seq(entries.iter().map(|entry| Packed(entry.view())).collect::<Vec<_>>())
            }
            View::Optional(value) => value.map(|value| Packed(value.view())).serialize(to),
            View::Keeper(keeper) => Packed(keeper.inner()).serialize(to),
            View::Record(record) => Fields(record).serialize(to),
            View::Choice(choice) => {
                let size = |value: i128| u64::try_from(value.abs()).unwrap_or(u64::MAX);
                let arm: Arm = choice.arm().map_err(|value| (value < 0, size(value)));
                (arm, Packed(View::Optional(choice.payload()))).serialize(to)
            }
            View::Packet(packet) => match packet.held() {
                Held::Message(it, record) => (it.name(), Fields(record)).serialize(to),
                held @ Held::Unknown(it) => {
                    let body = Hex((*it.body).into());
                    let bytes: Bytes<'_> =
                        (it.command, it.subject.0, body, it.build, it.sender, it.family, it.quirks);
                    (held.name(), bytes).serialize(to)
                }
            },
        }
    }
}

struct Fields<'a>(&'a dyn Record);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (record, fields) = (self.0, self.0.layout().fields);
        let (mut tuple, mut found) = (to.serialize_tuple(fields.len() + 1)?, Found::default());
        let source = record.residue().build();
        for (index, field) in fields.iter().enumerate() {
            let Some(view) = record.field(index).map(|value| value.view()) else {
                tuple.serialize_element(&pieces(record, index).map_err(S::Error::custom)?)?;
                continue;
            };
            source.into_iter().for_each(|at| found.search(&view, field.name, at));
            tuple.serialize_element(&Packed(view))?;
        }
        // Unlike in JSON, even a clean record says where it was read, which costs little here.
        let junk = source.map(|build| -> Junk<'_> {
            let it = found.into_residue(record.residue(), build);
            (it.build, [it.header, it.unused, it.padding, it.trailing], it.junk, it.arm)
        });
        tuple.serialize_element(&junk)?;
        tuple.end()
    }
}

/// The form for binary formats.
pub(super) enum Compact {}

impl Form for Compact {
    fn read<'de, D: Deserializer<'de>>(place: &mut Edit<'_>, from: D) -> Result<(), D::Error> {
        match place {
            Edit::Integer(place) => {
                let is_signed = place.name().starts_with('i');
                let value = if is_signed {
                    i64::deserialize(from)?.into()
                } else {
                    u64::deserialize(from)?.into()
                };
                let too_wide = || D::Error::custom(format_args!("{value} is out of range"));
                place.set(value).then_some(()).ok_or_else(too_wide)
            }
            Edit::Bool(place) => bool::deserialize(from).map(|value| **place = value),
            Edit::F32(place) => u32::deserialize(from).map(|bits| **place = f32::from_bits(bits)),
            Edit::F64(place) => u64::deserialize(from).map(|bits| **place = f64::from_bits(bits)),
            Edit::Bytes(place) => Hex::deserialize(from).map(|bytes| **place = (*bytes.0).into()),
            Edit::Text(place) => place.set(&Hex::deserialize(from)?.0).map_err(D::Error::custom),
            Edit::Custom(it) => it.set_bytes(&Hex::deserialize(from)?.0).map_err(D::Error::custom),
            Edit::Keeper(keeper) => Self::read(&mut keeper.inner_mut(), from),
            Edit::Axes(..) | Edit::List(_) => from.deserialize_seq(Unpack(place)),
            Edit::Optional(_) => from.deserialize_option(Unpack(place)),
            Edit::Record(it) => from.deserialize_tuple(it.layout().fields.len() + 1, Unpack(place)),
            Edit::Choice(_) | Edit::Packet(_) => from.deserialize_tuple(2, Unpack(place)),
        }
    }
}

/// The payload of an arm, which is sent as an `Option` so that every arm has two entries.
struct Payload<'a>(Option<&'a mut dyn Value>);

impl<'de> DeserializeSeed<'de> for Payload<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Payload<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the payload of that arm")
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        if self.0.is_none() { Ok(()) } else { Err(E::invalid_type(Unexpected::Unit, &self)) }
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let Some(value) = self.0 else {
            return Err(D::Error::invalid_type(Unexpected::Option, &self));
        };
        Compact::read(&mut value.edit(), from)
    }
}

fn next<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de>>(
    seq: &mut A,
    seed: S,
) -> Result<S::Value, A::Error> {
    seq.next_element_seed(seed)?.ok_or_else(|| A::Error::custom("a tuple is cut short"))
}

fn next_of<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(seq: &mut A) -> Result<T, A::Error> {
    next(seq, std::marker::PhantomData)
}

/// Reads into a value that has parts.
struct Unpack<'a, 'e>(&'a mut Edit<'e>);

impl<'de> DeserializeSeed<'de> for Unpack<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        Compact::read(self.0, from)
    }
}

impl<'de> Visitor<'de> for Unpack<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value in its binary form")
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        if let Edit::Optional(place) = self.0 {
            place.set(false);
        }
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let Edit::Optional(place) = self.0 else { return self.deserialize(from) };
        Payload(place.set(true)).visit_some(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        match self.0 {
            Edit::Axes(_, entries) | Edit::List(entries) => list_from::<Compact, _>(*entries, seq),
            Edit::Record(record) => fields_from(*record, &mut seq),
            Edit::Choice(choice) => {
                let arm = next_of::<_, Arm>(&mut seq)?.map_err(
                    |(is_negative, size)| if is_negative { -1 } else { 1 } * i128::from(size),
                );
                if !choice.select(arm) || choice.arm() != arm {
                    return Err(A::Error::custom("there is no such arm"));
                }
                next(&mut seq, Payload(choice.payload_mut()))
            }
            Edit::Packet(packet) => match select(*packet, &next_of::<_, String>(&mut seq)?)? {
                HeldMut::Message(record) => next(&mut seq, Unpack(&mut Edit::Record(record))),
                HeldMut::Unknown(unknown) => {
                    let (command, subject, Hex(body), build, sender, family, quirks): Bytes<'_> =
                        next_of(&mut seq)?;
                    let (subject, body) = (NetId(subject), body.into());
                    *unknown = Unknown { command, subject, body, build, sender, family, quirks };
                    Ok(())
                }
            },
            _ => Err(A::Error::invalid_type(Unexpected::Seq, &self)),
        }
    }
}

fn fields_from<'de, A: SeqAccess<'de>>(
    record: &mut dyn Record,
    seq: &mut A,
) -> Result<(), A::Error> {
    record.reset();
    let mut foreign = Vec::new();
    for index in 0..record.layout().fields.len() {
        match record.field_mut(index) {
            Some(value) => next(seq, Part::<Compact>::new(value))?,
            None => foreign.extend(next_of::<_, Option<Pieces>>(seq)?.map(|it| (index, it))),
        }
    }
    set_foreign(record, foreign)?;
    next_of::<_, Option<Junk<'_>>>(seq)?.map_or(Ok(()), |(build, bytes, junk, arm)| {
        let [header, unused, padding, trailing] = bytes;
        Residue { build, header, unused, padding, junk, trailing, arm }.restore(record)
    })
}
