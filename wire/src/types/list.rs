//! Arrays, vectors and options.

use super::{
    Fixed, List, Plain, Wire,
    traits::{Counted, anew},
};
use crate::{
    base::{Build, Fault, Loss},
    codec::{Input, Out, Read, input::Refused},
    decl::{Event, Shape, Step},
    value::{Edit, Entries, Optional, Value, View},
};

/// Empties `list`, and gives it room for `len` entries. A fresh allocation is cheaper than growing
/// an old one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn empty<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() >= len {
        list.clear();
    } else {
        *list = Vec::with_capacity(len);
    }
}

/// Adds a default entry. `push` would make it on the stack and copy it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn grow<T: Default>(list: &mut Vec<T>) {
    list.extend(std::iter::once_with(T::default));
}

/// Makes `list` a copy of `entries`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn refill<T: Clone>(list: &mut Vec<T>, entries: &[T]) {
    empty(list, entries.len());
    list.extend_from_slice(entries);
}

/// A copy of `entries`, in the memory of `spare` if that has enough.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn refilled<T: Clone>(spare: Option<&mut Vec<T>>, entries: &[T]) -> Vec<T> {
    let mut list = spare.map(std::mem::take).unwrap_or_default();
    refill(&mut list, entries);
    list
}

/// Tells the watcher that the entry at `index` starts. Returns how many bytes are left, for
/// [`leave_entry`].
#[cfg_attr(not(debug_assertions), inline(always))]
fn enter_entry(input: &Input<'_>, index: usize) -> usize {
    input.see(|| Event::Enter(Step::Index(index)));
    input.rest.len()
}

/// Ends an entry. One that took no bytes is refused, or a list could go on for ever.
#[cfg_attr(not(debug_assertions), inline(always))]
fn leave_entry(input: &Input<'_>, before: usize) -> Read<()> {
    if input.rest.len() == before {
        return input.refuse(|| Fault::EmptyEntry);
    }
    input.leave();
    Ok(())
}

/// Reads the entry at `index` with `read`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn entry<'a, T>(
    input: &mut Input<'a>,
    index: usize,
    read: impl FnOnce(&mut Input<'a>) -> Read<T>,
) -> Read<T> {
    let before = enter_entry(input, index);
    let value = read(input)?;
    leave_entry(input, before)?;
    Ok(value)
}

/// Reads `count` entries, or else up to the end of the enclosure.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn decode_entries<T: Wire<As>, As>(
    input: &mut Input<'_>,
    count: Option<usize>,
    list: &mut Vec<T>,
) -> Read<()> {
    // The count is untrusted, so reserve no more entries than the remaining bytes could hold.
    let most = input.rest.len() / const { if T::SHAPE.least() > 0 { T::SHAPE.least() } else { 1 } };
    let room =
        count.unwrap_or(if const { T::SHAPE.width().is_some() } { most } else { 0 }).min(most);
    // Earlier entries are kept and overwritten only if they own memory that can be reused.
    if !std::mem::needs_drop::<T>() || list.is_empty() {
        empty(list, room);
    }
    // Fixed-width entries are converted in one pass. If the bytes run out, a second read with a
    // watcher takes the loop below, which finds the entry at fault.
    if const { T::GET.is_some() }
        && let (Some(get), Some(width @ 1..)) = const { (T::GET, T::SHAPE.width()) }
        && input.scope.watcher.is_none()
        && count.unwrap_or(room) == room
    {
        let (run, build) = (input.take(room * width)?, input.build);
        list.clear();
        list.extend(run.chunks_exact(width).map(|bytes| get(bytes, build)));
        return if count.is_none() && input.has_more() { Err(Refused) } else { Ok(()) };
    }
    let mut index = 0;
    while has_entry(input, count, index) {
        let before = enter_entry(input, index);
        let can_grow = const { !T::SHAPE.has_foreign_field() };
        if std::mem::needs_drop::<T>() && (can_grow || index < list.len()) {
            if index == list.len() {
                grow(list);
            }
            list[index].decode_over(input)?;
        } else {
            list.push(T::decode(input, None)?);
        }
        leave_entry(input, before)?;
        index += 1;
    }
    list.truncate(index);
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn has_entry(input: &Input<'_>, count: Option<usize>, index: usize) -> bool {
    count.map_or(input.has_more(), |count| index < count)
}

/// Writes the entry at `index`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn encode_entry<T: Wire<As>, As>(
    entry: &T,
    index: usize,
    bytes: &mut Vec<u8>,
    out: Out<'_>,
) {
    let (losses, start) = (out.losses(), bytes.len());
    entry.encode(bytes, out);
    if const { T::SHAPE.least() == 0 } && bytes.len() == start {
        out.lose(Loss::Empty);
    }
    out.blame_entry(losses, index);
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[expect(clippy::needless_range_loop, reason = "an iterator would be compiled for each type")]
pub(crate) fn encode_entries<T: Wire<As>, As>(entries: &[T], bytes: &mut Vec<u8>, out: Out<'_>) {
    for index in 0..entries.len() {
        encode_entry(&entries[index], index, bytes, out);
    }
}

impl<T> Counted for Vec<T> {
    #[inline]
    fn counted(&self) -> usize {
        self.len()
    }
}

/// The encoding is that of the entries.
impl<T: Wire<As>, As> List<As> for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List(T::SHAPE);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        decode_entries(input, Some(count), self)
    }

    #[inline]
    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_entries(self, bytes, out);
    }
}

/// Without a `len`, a list runs to the end of its enclosure.
impl<T: Wire> Wire for Vec<T> {
    const SHAPE: &'static Shape = &Shape::List(T::SHAPE);

    crate::__by_slices!(Plain);

    #[inline]
    fn decode(input: &mut Input<'_>, spare: Option<&mut Self>) -> Read<Self> {
        anew(spare, |list| decode_entries(input, None, list))
    }

    #[inline]
    fn decode_over(&mut self, input: &mut Input<'_>) -> Read<()> {
        decode_entries(input, None, self)
    }

    #[inline]
    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_entries(self, bytes, out);
        out.end();
    }
}

impl<T: Fixed, const N: usize> Fixed for [T; N] {
    const WIDTH: usize = T::WIDTH * N;
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(bytes: &[u8], build: Build) -> Self {
        std::array::from_fn(|index| T::get(&bytes[index * T::WIDTH..][..T::WIDTH], build))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        for (index, entry) in self.iter().enumerate() {
            let losses = out.losses();
            entry.put(&mut bytes[index * T::WIDTH..][..T::WIDTH], out);
            out.blame_entry(losses, index);
        }
    }
}

impl<T: Wire, const N: usize> Wire for [T; N]
where
    Self: Default,
{
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);

    crate::__by_slices!(Plain);

    fn decode(input: &mut Input<'_>, _: Option<&mut Self>) -> Read<Self> {
        let mut array = Self::default();
        for (index, place) in array.iter_mut().enumerate() {
            *place = entry(input, index, |input| T::decode(input, None))?;
        }
        Ok(array)
    }

    fn encode(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        encode_entries(self, bytes, out);
    }
}

impl<T: Value + Default> Entries for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn entry(&self, index: usize) -> Option<&dyn Value> {
        Some(self.get(index)?)
    }

    fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value> {
        if index == self.len() {
            self.push(T::default());
        }
        Some(self.get_mut(index)?)
    }

    fn cut(&mut self, count: usize) {
        self.truncate(count);
    }
}

impl<T: Value, const N: usize> Entries for [T; N] {
    fn count(&self) -> usize {
        N
    }

    fn entry(&self, index: usize) -> Option<&dyn Value> {
        Some(self.get(index)?)
    }

    fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value> {
        Some(self.get_mut(index)?)
    }

    fn cut(&mut self, _: usize) {}
}

macro_rules! lists {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<$($generics)*> Value for $ty {
            fn view(&self) -> View<'_> {
                View::List(self)
            }

            fn edit(&mut self) -> Edit<'_> {
                Edit::List(self)
            }

            #[inline]
            fn same(&self, other: &Self) -> bool {
                self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.same(b))
            }
        }
    )*};
}

lists! {
    [T: Value + Default] Vec<T>;
    [T: Value, const N: usize] [T; N];
}

impl<T: Value + Default> Optional for Option<T> {
    fn set(&mut self, present: bool) -> Option<&mut dyn Value> {
        if !present {
            *self = None;
            return None;
        }
        Some(self.get_or_insert_default())
    }

    fn is_present(&self) -> bool {
        self.is_some()
    }
}

impl<T: Value + Default> Value for Option<T> {
    fn view(&self) -> View<'_> {
        View::Optional(if let Some(value) = self { Some(value) } else { None })
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Optional(self)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(a), Some(b)) => a.same(b),
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}
