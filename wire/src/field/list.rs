//! Arrays, vectors and options.

use std::{
    io::{Read, Seek, Write},
    iter::repeat,
};

use deku::{DekuError, reader::Reader, writer::Writer};

use super::{Fixed, List, Wire};
use crate::{
    Build,
    codec::{
        Ctx, Out,
        ctx::{invalid, make_room},
    },
    schema::Shape,
    value::{Inspect, Keeper, Value},
};

#[inline(always)]
pub(crate) fn read_entries<T: Wire<As>, As, R: Read + Seek>(
    list: &mut Vec<T>,
    reader: &mut Reader<R>,
    ctx: Ctx,
    count: usize,
) -> Result<(), DekuError> {
    // The count comes from the wire, so it buys no memory until the bytes are known to be there.
    let least = const { T::SHAPE.least() };
    ctx.need(reader, count.saturating_mul(least.max(1)))?;
    make_room(list, count);
    // Only an entry that owns memory is worth reading over.
    list.truncate(if std::mem::needs_drop::<T>() { count } else { 0 });
    for entry in &mut *list {
        entry.read(reader, ctx)?;
    }
    for _ in list.len()..count {
        let mut entry = T::default();
        entry.read(reader, ctx)?;
        list.push(entry);
    }
    Ok(())
}

/// Reads entries with `read` until the enclosure ends.
#[inline]
pub(super) fn read_to_end<T: Default, R: Read + Seek>(
    list: &mut Vec<T>,
    reader: &mut Reader<R>,
    ctx: Ctx,
    read: impl Fn(&mut T, &mut Reader<R>) -> Result<(), DekuError>,
) -> Result<(), DekuError> {
    let mut count = 0;
    while let left @ 1.. = ctx.left(reader) {
        if count == list.len() {
            // Often there is only one, and it may be large.
            make_room(list, 1);
            list.push(T::default());
        }
        read(&mut list[count], reader)?;
        if ctx.left(reader) == left {
            return Err(invalid("an entry takes no room"));
        }
        count += 1;
    }
    if count < list.len() {
        list.truncate(count);
    }
    Ok(())
}

#[inline]
pub(crate) fn write_entries<'a, T: Wire<As> + 'a, As, W: Write + Seek>(
    entries: impl IntoIterator<Item = &'a T>,
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    for (index, entry) in entries.into_iter().enumerate() {
        out.entry(
            index,
            #[inline(always)]
            || entry.write(writer, out),
        )?;
    }
    Ok(())
}

impl<T: Wire> List for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List(T::SHAPE);

    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn read_entries<R: Read + Seek>(
        &mut self,
        reader: &mut Reader<R>,
        ctx: Ctx,
        count: usize,
    ) -> Result<(), DekuError> {
        read_entries(self, reader, ctx, count)
    }

    #[inline]
    fn write_entries<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        write_entries(self, writer, out)
    }
}

/// Without a `len`, a list runs to the end of its enclosure.
impl<T: Wire> Wire for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List(T::SHAPE);

    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        read_to_end(self, reader, ctx, |entry, reader| entry.read(reader, ctx))
    }

    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        write_entries(self, writer, out).map(|()| out.end())
    }
}

impl<T: Fixed, const N: usize> Fixed for [T; N] {
    const WIDTH: usize = T::WIDTH * N;
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);

    #[inline(always)]
    fn get(bytes: &[u8], build: Build) -> Self {
        std::array::from_fn(|index| T::get(&bytes[index * T::WIDTH..][..T::WIDTH], build))
    }

    #[inline(always)]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        for (index, entry) in self.iter().enumerate() {
            out.entry(
                index,
                #[inline(always)]
                || entry.put(&mut bytes[index * T::WIDTH..][..T::WIDTH], out),
            );
        }
    }
}

impl<T: Wire, const N: usize> Wire for [T; N]
where
    Self: Default,
{
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);

    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        self.iter_mut().try_for_each(|entry| entry.read(reader, ctx))
    }

    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        write_entries(self, writer, out)
    }
}

macro_rules! containers {
    ($([$($generics:tt)*] $ty:ty { $($extra:tt)* })*) => {$(
        impl<T: Value, $($generics)*> Inspect for $ty {
            fn children(&self, each: &mut dyn FnMut(&dyn Inspect)) {
                self.iter().for_each(|entry| each(entry));
            }

            fn keepers_mut(&mut self, each: &mut dyn FnMut(&mut dyn Keeper)) {
                self.iter_mut().for_each(|entry| entry.keepers_mut(each));
            }
        }

        impl<T: Value, $($generics)*> Value for $ty where Self: Default {
            #[inline]
            fn same(&self, other: &Self) -> bool {
                self.iter().len() == other.iter().len() && self.iter().zip(other).all(|(a, b)| a.same(b))
            }

            fn same_padded(&self, other: &Self) -> bool {
                let (blank, len) = (T::default(), self.iter().len().max(other.iter().len()));
                let padded = self.iter().chain(repeat(&blank)).zip(other.iter().chain(repeat(&blank)));
                padded.take(len).all(|(a, b)| a.same(b))
            }

            $($extra)*
        }
    )*};
}

containers! {
    [] Vec<T> {
        crate::__json!(crate::json::list_to_json, crate::json::list_from_json);
    }
    [const N: usize] [T; N] {
        crate::__json!(crate::json::list_to_json, crate::json::array_from_json);
    }
    [] Option<T> {
        #[inline]
        fn is_absent(&self) -> bool {
            self.is_none()
        }

        crate::__json!(crate::json::option_to_json, crate::json::option_from_json);
    }
}
