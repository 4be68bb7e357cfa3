//! Enumerations and unions in JSON: `"name"`, `{"name": payload}`, or an unnamed value's number.

use std::{fmt, marker::PhantomData};

use serde::{Deserializer, Serializer, de, ser::SerializeMap};

use super::{Json, Word, record::NextValue, unknown};
use crate::{
    declared::{Choice, Visitor},
    schema::Meaning,
    value::Value,
};

pub fn choice_to_json<C: Choice, S: Serializer>(choice: &C, to: S) -> Result<S::Ok, S::Error> {
    struct Entry<M>(M, &'static str);

    impl<M: SerializeMap> Visitor for Entry<M> {
        type Error = M::Error;

        fn field<T: Value>(&mut self, _: usize, payload: &T, _: &T) -> Result<(), M::Error> {
            self.0.serialize_entry(self.1, &Json(payload))
        }
    }

    match choice.arm().map(|arm| &C::SCHEMA.arms[arm]) {
        Err(value) => integer_to_json(value, to),
        Ok(arm) if arm.payload.is_none() => to.serialize_str(arm.name),
        Ok(arm) => {
            let mut entry = Entry(to.serialize_map(Some(1))?, arm.name);
            choice.visit(choice, &mut entry)?;
            entry.0.end()
        }
    }
}

/// In 64 bits, which more formats have than 128.
pub(crate) fn integer_to_json<S: Serializer>(value: i128, to: S) -> Result<S::Ok, S::Error> {
    match (u64::try_from(value), i64::try_from(value)) {
        (Ok(value), _) => to.serialize_u64(value),
        (_, Ok(value)) => to.serialize_i64(value),
        _ => to.serialize_i128(value),
    }
}

pub fn choice_from_json<'de, C: Choice, D: Deserializer<'de>>(from: D) -> Result<C, D::Error> {
    from.deserialize_any(Arms(PhantomData))
}

struct Arms<C>(PhantomData<C>);

impl<C: Choice> Arms<C> {
    fn unnamed<E: de::Error>(value: i128) -> Result<C, E> {
        match *C::SCHEMA.unnamed {
            Meaning::Integer { min, max } if !(min..=max).contains(&value) => {
                Err(E::custom(format_args!("{value} is outside {min}..={max}")))
            }
            _ => Ok(C::from_arm(Err(value))),
        }
    }
}

impl<'de, C: Choice> de::Visitor<'de> for Arms<C> {
    type Value = C;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name or number of a {}", C::SCHEMA.name)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<C, E> {
        Self::unnamed(value.into())
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<C, E> {
        Self::unnamed(value.into())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<C, E> {
        super::integer::whole(value, &self).and_then(|value| self.visit_i64(value))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<C, E> {
        let names = || C::SCHEMA.arms.iter().map(|arm| arm.name);
        let arm = names().position(|known| known == name);
        Ok(C::from_arm(Ok(arm.ok_or_else(|| unknown("unknown value", name, names()))?)))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<C, A::Error> {
        let not_one = || de::Error::custom(format_args!("a {} has one key", C::SCHEMA.name));
        let mut choice = self.visit_str(&map.next_key::<Word<'_>>()?.ok_or_else(not_one)?.0)?;
        choice.fill(NextValue(&mut map, PhantomData))?;
        if map.next_key::<de::IgnoredAny>()?.is_some() { Err(not_one()) } else { Ok(choice) }
    }
}
