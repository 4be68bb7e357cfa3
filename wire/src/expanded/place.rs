//! Reading and writing a field that is in no block, with a function for each way that its length or
//! its presence is given.
//!
//! All the readers but `read` overwrite an earlier value, since making a list and then moving it
//! stalls the processor.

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

/// An earlier value, if there is one, whose buffers a read may take over.
pub type Spare<'a, T> = Option<&'a mut T>;
pub type Buffer = Vec<u8>;
pub type Deku<T> = Result<T, DekuError>;

/// Reads a value whose own type knows where it ends.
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

/// Makes an option present, and returns its value to be overwritten. An earlier value is kept only
/// if its type may own memory, since testing for one is a branch that cannot be predicted.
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
    out.blame(losses, name);
}

/// Reads a list of `count` entries.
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
    out.blame(losses, name);
}

/// Reads a value that must take exactly `size` bytes.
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

/// Starts writing an inner enclosure. Returns the outer one's state, for [`disclose`].
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn enclose(out: Out<'_>) -> bool {
    out.set_ended(false)
}

/// Ends the enclosure that [`enclose`] started.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn disclose(outer: bool, out: Out<'_>) {
    out.set_ended(outer);
}

/// Reads the arm of a union that `tag` names. If `value` is in that arm already, its payload's
/// memory is reused.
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
    out.blame(losses, name);
}

/// Writes a list that has a fixed `count` on every build. A short list is filled up from the
/// field's declared `default`, whose last entry repeats. Entries past `count` are a loss unless
/// they equal that filler.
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
    out.blame(losses, name);
}

/// Writes a list that has a fixed `count` on this build and a free length on another. Filling it up
/// would change its value, so any other length is a loss.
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

/// Reports a loss unless a list's `len` equals `value`, which is what its `count` expression `rule`
/// will give a reader.
#[inline]
pub fn check_count(name: &str, len: usize, rule: &str, value: Option<i128>, out: Out<'_>) {
    if value != i128::try_from(len).ok() {
        let value = value.map_or_else(|| "no number".into(), |value| value.to_string());
        let why = format!("it has {len} entries, and `{rule}` gives {value}");
        out.lose_field(name, Loss::Contradiction(why));
    }
}

/// Reports that the field `name` contradicts the expression `rule`. `how` opens the sentence.
#[cold]
pub fn contradicts(name: &str, how: &str, rule: &str, out: Out<'_>) {
    out.lose_field(name, Loss::Contradiction(format!("{how} `{rule}`")));
}

/// The value of an expression that may fail with `?`, as deku's may.
#[inline]
pub fn attempt<T>(expression: impl FnOnce() -> Deku<T>) -> Deku<T> {
    expression()
}

/// Calls the closure of deku's `until`. Passing it through here lets the compiler infer its
/// parameter's type.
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

/// Returns the contents of an `Option` that comes at or after a point where the body may stop. If
/// the body has stopped already, a present value is a loss.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn after_end<'v, T>(name: &str, value: &'v Option<T>, out: Out<'_>) -> Option<&'v T> {
    if value.is_some() && out.has_ended() {
        out.lose_field(name, Loss::AfterEnd);
    }
    value.as_ref()
}

/// Called after writing an `Option` that is present whenever bytes remain. An absent one ends the
/// body. A present one has to take some bytes, or it would be read back as absent: `len` is how
/// many it took, in bytes or in bits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ending(name: &str, is_present: bool, len: usize, out: Out<'_>) {
    if !is_present {
        out.end();
    } else if len == 0 {
        out.lose_field(name, Loss::Empty);
    }
}

/// The value to send for an absent `Option` on a build that always sends it: its declared
/// `default`, or else its type's. The latter is a loss if the value was read as absent on another
/// build, because we would be making it up.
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
