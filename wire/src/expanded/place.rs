//! A field outside a block, in each of the ways that it is bounded or absent.
//!
//! All but `read` read over an earlier value: a list that is made and then moved stalls the processor.

use deku::DekuError;

use super::choice::{Union, place_of};
use crate::{
    base::{Fault, Loss},
    codec::{Input, Out, Read},
    decl::{Event, Layout, Presence},
    types::{
        List, Wire,
        list::{encode_entries, encode_entry},
    },
    value::Value,
};

/// An earlier value, whose memory a read may take.
pub type Spare<'a, T> = Option<&'a mut T>;
pub type Buffer = Vec<u8>;
pub type Deku<T> = Result<T, DekuError>;

/// A value that finds its own end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read<As, T: Wire<As>>(input: &mut Input<'_>, name: &str, spare: Spare<'_, T>) -> Read<T> {
    input.enter(name);
    let value = T::decode(input, spare)?;
    input.leave();
    Ok(value)
}

/// [`read`] over an earlier value.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_over<As, T: Wire<As>>(input: &mut Input<'_>, name: &str, value: &mut T) -> Read<()> {
    input.enter(name);
    value.decode_over(input)?;
    input.leave();
    Ok(())
}

/// Makes an option present, and gives its value to read over. The earlier value stays only if it
/// may own memory, since asking whether there is one is a branch that cannot be predicted.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn present<T: Default>(option: &mut Option<T>) -> &mut T {
    if !std::mem::needs_drop::<T>() {
        *option = None;
    }
    option.get_or_insert_default()
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write<As, T: Wire<As>>(name: &str, value: &T, bytes: &mut Buffer, out: Out<'_>) {
    let losses = out.losses();
    value.encode(bytes, out);
    out.file(losses, name);
}

/// So many entries.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_list<As, T: List<As>>(
    input: &mut Input<'_>,
    name: &str,
    count: usize,
    list: &mut T,
) -> Read<()> {
    input.enter(name);
    list.decode_entries(input, count)?;
    input.leave();
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_list<As, T: List<As>>(name: &str, list: &T, bytes: &mut Buffer, out: Out<'_>) {
    let losses = out.losses();
    list.encode_entries(bytes, out);
    out.file(losses, name);
}

/// So many bytes.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_sized<As, T: Wire<As>>(
    input: &mut Input<'_>,
    name: &str,
    size: usize,
    value: &mut T,
) -> Read<()> {
    input.enter(name);
    let after = input.narrow(size)?;
    value.decode_over(input)?;
    input.widen(after)?;
    input.leave();
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_sized<As, T: Wire<As>>(name: &str, value: &T, bytes: &mut Buffer, out: Out<'_>) {
    let outer = enclose(out);
    write(name, value, bytes, out);
    disclose(outer, out);
}

/// Starts an enclosure, and returns what [`disclose`] takes at its end.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn enclose(out: Out<'_>) -> bool {
    out.set_ended(false)
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn disclose(outer: bool, out: Out<'_>) {
    out.set_ended(outer);
}

/// That arm of a union. It keeps its payload's memory if the arm is the same.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_arm<As, T: Union<As>>(
    input: &mut Input<'_>,
    name: &str,
    tag: i128,
    value: &mut T,
) -> Read<()> {
    let place = place_of::<T>(tag, input.build);
    if place != value.place() || place == T::SCHEMA.arms.len() {
        *value = T::at(place, tag);
    }
    input.see(|| Event::Arm(name, T::SCHEMA.arms.get(place).map(|arm| arm.name)));
    input.enter(name);
    value.decode_arm(input)?;
    input.leave();
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_arm<As, T: Union<As>>(name: &str, value: &T, bytes: &mut Buffer, out: Out<'_>) {
    let losses = out.losses();
    value.encode_arm(bytes, out);
    out.file(losses, name);
}

/// A list that has a fixed `count` on every build. It is filled up from its declared `default`,
/// whose last entry goes on for ever, and it may end in more of that than the build has room for.
#[inline]
pub fn write_padded<As, T: Wire<As> + Value>(
    (name, count): (&str, usize),
    list: &[T],
    default: &[T],
    bytes: &mut Buffer,
    out: Out<'_>,
) {
    let (losses, blank) = (out.losses(), T::default());
    let filler = |index: usize| default.get(index).or(default.last()).unwrap_or(&blank);
    for index in 0..count {
        encode_entry(list.get(index).unwrap_or_else(|| filler(index)), index, bytes, out);
    }
    for index in (count..list.len()).filter(|index| !list[*index].same(filler(*index))) {
        out.lose_entry(index, Loss::NoEntry(count));
    }
    out.file(losses, name);
}

/// A list that has a fixed `count` on this build alone, so that its length is part of its value.
pub fn write_exactly<As, T: Wire<As>>(
    (name, count): (&str, usize),
    list: &[T],
    bytes: &mut Buffer,
    out: Out<'_>,
) {
    out.field(name, || {
        if list.len() < count {
            out.lose(Loss::TooFew { len: list.len(), count });
        }
        encode_entries(&list[..list.len().min(count)], bytes, out);
        (count..list.len()).for_each(|index| out.lose_entry(index, Loss::NoEntry(count)));
    });
}

/// Checks that a list has the entries that the expression `rule` gives a reader.
#[inline]
pub fn check_count(name: &str, len: usize, rule: &str, value: Option<i128>, out: Out<'_>) {
    if value != i128::try_from(len).ok() {
        let value = value.map_or_else(|| "no number".into(), |value| value.to_string());
        let why = format!("it has {len} entries, and `{rule}` gives {value}");
        out.lose_field(name, Loss::Contradiction(why));
    }
}

/// Reports a field that the expression `rule` is at odds with.
#[cold]
pub fn contradicts(name: &str, how: &str, rule: &str, out: Out<'_>) {
    out.lose_field(name, Loss::Contradiction(format!("{how} `{rule}`")));
}

/// The value of an expression that may fail with `?`, as deku's may.
#[inline]
pub fn attempt<T>(expression: impl FnOnce() -> Deku<T>) -> Deku<T> {
    expression()
}

/// Calls a user's closure in such a way that its parameter needs no type.
#[inline]
pub fn apply<T>(entry: &T, is_last: impl FnOnce(&T) -> bool) -> bool {
    is_last(entry)
}

#[cold]
pub fn failed_read<T>(input: &Input<'_>, name: &str, error: &DekuError) -> Read<T> {
    input.reject(input.rest, name, Fault::Custom(error.to_string()))
}

#[cold]
pub fn failed_write(name: &str, error: &DekuError, out: Out<'_>) {
    out.lose_field(name, Loss::Custom(error.to_string()));
}

/// What to write of an `Option` that follows a place where the body may stop.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn after_end<'v, T>(name: &str, value: &'v Option<T>, out: Out<'_>) -> Option<&'v T> {
    if value.is_some() && out.has_ended() {
        out.lose_field(name, Loss::AfterEnd);
    }
    value.as_ref()
}

/// Closes an `Option` that is there if bytes remain. If it is present, it took `len` of them.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ending(name: &str, is_present: bool, len: usize, out: Out<'_>) {
    if !is_present {
        out.end();
    } else if len == 0 {
        out.lose_field(name, Loss::Empty);
    }
}

/// What to send for an absent `Option` on a build that always sends it: its declared `default`.
/// Without one, a value that arrived absent is not made up without a word.
#[cold]
pub fn required<T: Default>(layout: &Layout, name: &str, default: Option<T>, out: Out<'_>) -> T {
    let is_optional = |from: &_| {
        layout.slot(name, *from).is_some_and(|(.., presence)| presence != Presence::Always)
    };
    if let (None, Some(from)) = (&default, out.other_source().filter(is_optional)) {
        out.lose_field(name, Loss::NotOptional { from });
    }
    default.unwrap_or_default()
}
