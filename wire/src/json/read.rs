//! Reading a value that people or other programs wrote.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{
        self, Error as _, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
        value::MapAccessDeserializer,
    },
};

use super::{
    envelope::Envelope,
    form::{Form, Part, list_from},
    number::{Number, special},
    objects::{packet_from, record_from},
    words::{Hex, NotUtf8, Word, unknown},
};
use crate::{
    base::Builds,
    decl::Meaning,
    value::{Choice, Edit, Entries},
};

/// The form for people.
pub(super) enum Readable {}

impl Form for Readable {
    fn read<'de, D: Deserializer<'de>>(place: &mut Edit<'_>, from: D) -> Result<(), D::Error> {
        match place {
            Edit::Keeper(keeper) => Self::read(&mut keeper.inner_mut(), from),
            Edit::Optional(_) => from.deserialize_option(Seed(place)),
            _ => from.deserialize_any(Seed(place)),
        }
    }
}

/// Puts what the input has next into a value, if it is of a kind that the value takes.
struct Seed<'a, 'e>(&'a mut Edit<'e>);

impl Seed<'_, '_> {
    #[inline(always)]
    fn number<E: de::Error>(self, number: Number) -> Result<(), E> {
        let is_taken = match self.0 {
            Edit::Integer(place) => number.whole().is_some_and(|value| place.set(value)),
            Edit::Choice(choice) => number.whole().map_or(Ok(false), |it| numbered(*choice, it))?,
            Edit::F32(place) => number.to_f32().map(|value| **place = value).is_some(),
            Edit::F64(place) => {
                **place = number.to_f64();
                true
            }
            _ => false,
        };
        if is_taken { Ok(()) } else { Err(number.refused(&self)) }
    }
}

/// Makes `choice` the value with this number: its arm, if that is the same on every build.
fn numbered<E: de::Error>(choice: &mut dyn Choice, value: i128) -> Result<bool, E> {
    let schema = choice.schema();
    if let Meaning::Integer { min, max } = *schema.unnamed
        && !(min..=max).contains(&value)
    {
        return Err(E::custom(format_args!("{value} is outside {min}..={max}")));
    }
    let mut arms = schema.arms.iter();
    let arm = arms.position(|arm| arm.payload.is_none() && arm.values == [(Builds::ALL, value)]);
    Ok(choice.select(arm.ok_or(value)))
}

fn named<E: de::Error>(choice: &mut dyn Choice, name: &str) -> Result<(), E> {
    let names = || choice.schema().arms.iter().map(|arm| arm.name);
    let arm = names().position(|known| known == name);
    let arm = arm.ok_or_else(|| unknown("unknown value", name, names()))?;
    choice.select(Ok(arm));
    Ok(())
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut float = |name| write!(f, r#"a number that fits an {name}, "inf", "-inf" or "NaN""#);
        match &self.0 {
            Edit::F32(_) => float("f32"),
            Edit::F64(_) => float("f64"),
            Edit::Integer(place) => f.write_str(place.name()),
            Edit::Bool(_) => f.write_str("a boolean"),
            Edit::Text(_) => f.write_str("a string"),
            Edit::Bytes(_) | Edit::Custom(_) => f.write_str("a string of hex"),
            Edit::Axes(names, _) => write!(f, "a point with {}", names.join(", ")),
            Edit::List(_) => f.write_str("a list"),
            Edit::Record(record) => {
                write!(f, "an object with the fields of {}", record.layout().name)
            }
            Edit::Choice(choice) => write!(f, "the name or number of a {}", choice.schema().name),
            Edit::Packet(_) => f.write_str(r#"an object with a "message""#),
            Edit::Optional(_) | Edit::Keeper(_) => f.write_str("a value"),
        }
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.number(Number::Unsigned(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.number(Number::Signed(value))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.number(Number::Float(value))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        let Edit::Bool(place) = self.0 else {
            return Err(E::invalid_type(Unexpected::Bool(value), &self));
        };
        **place = value;
        Ok(())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let taken = match self.0 {
            Edit::Text(place) => return place.set(text.as_bytes()).map_err(E::custom),
            Edit::Custom(place) => return place.set_bytes(&Hex::parse(text)?.0).map_err(E::custom),
            Edit::Choice(choice) => return named(*choice, text),
            Edit::Bytes(place) => {
                return Hex::parse(text).map(|hex| **place = (*hex.0).into());
            }
            Edit::F32(place) => special(text, |bits| bits.try_into().ok().map(f32::from_bits))
                .map(|value| **place = value),
            Edit::F64(place) => {
                special(text, |bits| Some(f64::from_bits(bits))).map(|value| **place = value)
            }
            _ => None,
        };
        taken.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        let Edit::Optional(place) = self.0 else {
            return Err(E::invalid_type(Unexpected::Unit, &self));
        };
        place.set(false);
        Ok(())
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_none()
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.0 {
            Edit::Optional(place) => {
                place.set(true).map_or(Ok(()), |it| Readable::read(&mut it.edit(), from))
            }
            place => Readable::read(place, from),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<(), A::Error> {
        match self.0 {
            Edit::List(entries) | Edit::Axes(_, entries) => list_from::<Readable, _>(*entries, seq),
            _ => Err(A::Error::invalid_type(Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        match self.0 {
            Edit::Record(record) => {
                record.reset();
                return record_from::<Readable, _>(*record, map, None);
            }
            Edit::Packet(packet) => {
                return packet_from::<Readable, _>(*packet, map, &mut Envelope::default());
            }
            Edit::Axes(names, axes) => return point_from(names, *axes, map),
            Edit::Text(place) => {
                let NotUtf8 { hex } = NotUtf8::deserialize(MapAccessDeserializer::new(map))?;
                return place.set(&hex.0).map_err(A::Error::custom);
            }
            _ => {}
        }
        match (map.next_key::<Word<'_>>()?, &mut *self.0) {
            (Some(Word(key)), _) if key == Number::KEY => {
                self.number(Number::from_digits(&mut map)?)
            }
            (key, Edit::Choice(choice)) => {
                let name = choice.schema().name;
                let not_one = || A::Error::custom(format_args!("a {name} has one key"));
                named(*choice, &key.ok_or_else(not_one)?.0)?;
                match choice.payload_mut() {
                    Some(payload) => map.next_value_seed(Part::<Readable>::new(payload))?,
                    None => map
                        .next_value()
                        .map_err(|_| A::Error::custom("this value has no payload"))?,
                }
                map.next_key::<IgnoredAny>()?.map_or(Ok(()), |_| Err(not_one()))
            }
            _ => Err(A::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

fn point_from<'de, A: MapAccess<'de>>(
    names: &'static [&'static str],
    axes: &mut dyn Entries,
    mut map: A,
) -> Result<(), A::Error> {
    axes.cut(0);
    let mut seen = 0_u8;
    while let Some(Word(key)) = map.next_key()? {
        let place = names.iter().position(|name| *name == key);
        let found = place.and_then(|place| Some((place, axes.entry_mut(place)?)));
        let (place, axis) = found.ok_or_else(|| A::Error::unknown_field(&key, names))?;
        if seen >> place & 1 == 1 {
            return Err(A::Error::duplicate_field(names[place]));
        }
        seen |= 1 << place;
        map.next_value_seed(Part::<Readable>::new(axis))?;
    }
    Ok(())
}
