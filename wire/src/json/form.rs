//! The steps of reading that are the same in both forms of a value.

use std::marker::PhantomData;

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, Error as _, IgnoredAny, SeqAccess},
};

use crate::value::{AnyPacket, Edit, Entries, HeldMut, Value};

/// A way in which values are spelled. Whatever reads a list or an object uses it for the parts.
pub(super) trait Form {
    /// Reads into `place`. It is borrowed, since moving an [`Edit`] from call to call is slow.
    fn read<'de, D: Deserializer<'de>>(place: &mut Edit<'_>, from: D) -> Result<(), D::Error>;
}

/// A value that is about to be read in the form `F`.
pub(super) struct Part<'a, F>(&'a mut dyn Value, PhantomData<F>);

impl<'a, F> Part<'a, F> {
    pub(super) fn new(value: &'a mut dyn Value) -> Self {
        Self(value, PhantomData)
    }
}

impl<'de, F: Form> DeserializeSeed<'de> for Part<'_, F> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        F::read(&mut self.0.edit(), from)
    }
}

/// Reads the entries of a list, an array or a point.
pub(super) fn list_from<'de, F: Form, A: SeqAccess<'de>>(
    entries: &mut dyn Entries,
    mut seq: A,
) -> Result<(), A::Error> {
    /// Asking a list for an entry adds it, so that waits until the input is known to have one.
    struct Entry<'a, F>(&'a mut dyn Entries, usize, PhantomData<F>);

    impl<'de, F: Form> DeserializeSeed<'de> for Entry<'_, F> {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
            match self.0.entry_mut(self.1) {
                Some(entry) => F::read(&mut entry.edit(), from),
                None => IgnoredAny::deserialize(from).map(drop),
            }
        }
    }

    entries.cut(0);
    let mut count = 0;
    while seq.next_element_seed(Entry::<F>(entries, count, PhantomData))?.is_some() {
        count += 1;
    }
    match entries.count() {
        due if due == count => Ok(()),
        due => Err(A::Error::invalid_length(count, &&*format!("{due} entries"))),
    }
}

/// Makes `packet` the default of the message `name`.
pub(super) fn select<'p, E: de::Error>(
    packet: &'p mut dyn AnyPacket,
    name: &str,
) -> Result<HeldMut<'p>, E> {
    if packet.select(name) {
        Ok(packet.held_mut())
    } else {
        Err(E::custom(format_args!("there is no message {name:?} here")))
    }
}
