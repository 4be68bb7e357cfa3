//! Integers in JSON, which other programs often save as `7.0`.

use std::{any::type_name, fmt, marker::PhantomData};

use serde::{Deserializer, de};

/// The integer that `value` is, where a float holds it exactly.
#[expect(clippy::cast_possible_truncation, reason = "it is whole and in range")]
pub(crate) fn whole<E: de::Error>(value: f64, expected: &dyn de::Expected) -> Result<i64, E> {
    const EXACT: f64 = 9_007_199_254_740_992.0;
    let is_whole = value.fract() == 0.0 && value.abs() < EXACT;
    is_whole
        .then_some(value as i64)
        .ok_or_else(|| E::invalid_value(de::Unexpected::Float(value), expected))
}

pub fn from_json<'de, T: TryFrom<i128>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_i64(Integer(PhantomData))
}

struct Integer<T>(PhantomData<T>);

impl<T: TryFrom<i128>> de::Visitor<'_> for Integer<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(type_name::<T>())
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<T, E> {
        T::try_from(value.into())
            .map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<T, E> {
        T::try_from(value.into())
            .map_err(|_| E::invalid_value(de::Unexpected::Signed(value), &self))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<T, E> {
        whole(value, &self).and_then(|value| self.visit_i64(value))
    }
}
