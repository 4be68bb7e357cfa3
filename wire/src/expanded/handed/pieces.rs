//! Converts a field whose type only deku knows to its bytes and back. JSON holds such a field as
//! those bytes.

use std::fmt::Debug;

use super::{
    reading::{Reading, alone},
    writing::Writing,
};
use crate::{
    base::Build,
    codec::{Read, Report},
    value::Pieces,
};

impl Pieces {
    /// The bytes of one value. It fails unless they read back as the same value.
    pub fn one<T: Debug + PartialEq>(
        value: &T,
        build: Build,
        write: impl Fn(&mut Writing<'_>),
        read: impl FnOnce(&mut Reading<'_, '_>) -> Read<T>,
    ) -> Result<Self, String> {
        let report = Report::new(build.into());
        let mut bytes = Vec::new();
        let mut writing = Writing::new(&mut bytes, None, report.out());
        writing.checked("", Some(value), write, read);
        writing.finish();
        report.verdict("").map(|_| Self::One(bytes)).map_err(|error| error.loss().to_string())
    }

    pub fn many<T>(list: &[T], each: impl Fn(&T) -> Result<Self, String>) -> Result<Self, String> {
        list.iter().map(each).collect::<Result<_, _>>().map(Self::Many)
    }

    pub fn optional<T>(
        value: &Option<T>,
        inner: impl Fn(&T) -> Result<Self, String>,
    ) -> Result<Self, String> {
        value.as_ref().map_or(Ok(Self::Absent), inner)
    }

    pub fn into_one<T>(
        self,
        build: Build,
        read: impl FnOnce(&mut Reading<'_, '_>) -> Read<T>,
    ) -> Result<T, String> {
        let Self::One(bytes) = self else { return Err("expected a string of hex".into()) };
        match alone(&bytes, 0, build, read) {
            (Ok(value), end) if end.div_ceil(8) == bytes.len() => Ok(value),
            _ => Err(format!("{} is not one value of its type", const_hex::display(&bytes))),
        }
    }

    pub fn into_many<T>(self, each: impl Fn(Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        let Self::Many(entries) = self else { return Err("expected a list".into()) };
        entries.into_iter().map(each).collect()
    }

    pub fn into_optional<T>(
        self,
        inner: impl Fn(Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        if matches!(self, Self::Absent) { Ok(None) } else { inner(self).map(Some) }
    }
}
