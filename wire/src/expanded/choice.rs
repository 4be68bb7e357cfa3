//! Enumerations and unions: from an arm to its number on a build, and back.

use std::hint::select_unpredictable;

use crate::{
    base::{Bits, Build, Builds, Loss},
    codec::{Input, Out, Read},
    decl::{Shape, shape},
    types::{Fixed, Number, Plain, Wire},
    value::{Choice, Value},
};

/// A table from a number to an arm, for an enum with too many numbers to compare one by one. The
/// first array gives a row for each build's index, and each row has an arm's place for every
/// number.
pub type PlaceTable = (&'static [u8; Build::SLOTS], &'static [&'static [u8]]);

/// The number of each of an enum's first 16 arms, if it fits a `u16` and is the same on every
/// build. Most do, and are then written without a search.
type Steady = [Option<u16>; 16];

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
const fn steady(choice: &shape::Choice) -> Steady {
    let (mut numbers, mut place) = ([None; _], 0);
    while place < numbers.len() && place < choice.arms.len() {
        if let [(builds, number @ 0..=0xffff)] = *choice.arms[place].values
            && Builds::ALL.difference(builds).is_empty()
        {
            numbers[place] = Some(number as u16);
        }
        place += 1;
    }
    numbers
}

/// An enum with `#[layout]`. An *arm* is one of its named variants, and an arm's *place* is its
/// index in the schema. The variant for unnamed numbers has the place after the last arm's.
pub trait Arms: Sized {
    const SCHEMA: &'static shape::Choice;
    const PLACES: Option<PlaceTable> = None;
    const STEADY: Steady = steady(Self::SCHEMA);

    fn place(&self) -> usize;

    /// The number in the variant for unnamed numbers, or 0 in any other.
    fn unnamed(&self) -> i128;

    /// The value with this `place` and this `unnamed` number, with a default payload.
    fn at(place: usize, unnamed: i128) -> Self;

    fn held(&self) -> Option<&dyn Value> {
        None
    }

    fn held_mut(&mut self) -> Option<&mut dyn Value> {
        None
    }
}

impl<T: Arms> Choice for T {
    fn schema(&self) -> &'static shape::Choice {
        T::SCHEMA
    }

    fn arm(&self) -> Result<usize, i128> {
        let place = self.place();
        if place < T::SCHEMA.arms.len() { Ok(place) } else { Err(self.unnamed()) }
    }

    fn select(&mut self, arm: Result<usize, i128>) -> bool {
        *self = T::at(arm.unwrap_or(usize::MAX), arm.err().unwrap_or(0));
        true
    }

    fn payload(&self) -> Option<&dyn Value> {
        self.held()
    }

    fn payload_mut(&mut self) -> Option<&mut dyn Value> {
        self.held_mut()
    }
}

/// The place of the arm that `number` names on `build`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[must_use]
pub fn place_of<T: Arms>(number: i128, build: Build) -> usize {
    search(T::SCHEMA, T::PLACES, number, build)
}

/// Which arm comes next cannot be predicted, so this uses conditional moves where a `match` would
/// branch. The optimiser unrolls the loops, since the schema is a constant.
#[cfg_attr(not(debug_assertions), inline(always))]
fn search(choice: &shape::Choice, table: Option<PlaceTable>, number: i128, build: Build) -> usize {
    let mut found = choice.arms.len();
    if let Some((row_of, rows)) = table {
        let row = rows[usize::from(row_of[build.index()])];
        let place = usize::try_from(number).ok().and_then(|number| row.get(number));
        return place.map_or(found, |place| usize::from(*place));
    }
    for (place, arm) in choice.arms.iter().enumerate() {
        for (builds, value) in arm.values {
            let is_it = (*value == number) & is_in(*builds, build);
            found = select_unpredictable(is_it, place, found);
        }
    }
    found
}

/// The number of `value` on the build being written.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn number_of<T: Arms>(value: &T, out: Out<'_>) -> i128 {
    // A table, because a `match` on the place would compile to a jump that cannot be predicted.
    let place = value.place();
    match const { &T::STEADY }.get(place) {
        Some(Some(number)) => (*number).into(),
        _ => varying_number(T::SCHEMA, place, value.unnamed(), out),
    }
}

fn varying_number(choice: &shape::Choice, place: usize, unnamed: i128, out: Out<'_>) -> i128 {
    match choice.arms.get(place).and_then(|arm| arm.value(out.build())) {
        Some(number) => number,
        None => unlisted_number(choice, place, unnamed, out),
    }
}

/// Handles an arm that has no number on this build, which is a loss, and an unnamed `value`. That
/// is a loss if it comes from another build, or if this build has a name for it.
#[cold]
fn unlisted_number(choice: &shape::Choice, place: usize, value: i128, out: Out<'_>) -> i128 {
    if let Some(arm) = choice.arms.get(place) {
        out.lose(Loss::NoValue(arm.name));
        return 0;
    }
    match choice.arm(out.build(), value) {
        Some(arm) if out.other_source().is_none() => {
            out.lose(Loss::Named { value, name: arm.name });
        }
        _ => return out.unnamed(value),
    }
    value
}

/// Reads an enumeration for which the layout gives no width, at that of the integer `I`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn decode_number<T: Number + Wire, I: Fixed + Into<i128>>(input: &mut Input<'_>) -> Read<T> {
    let raw = I::get(input.fixed(I::WIDTH, <T as Wire>::SHAPE)?, input.build);
    Ok(T::from_raw(raw.into(), input.build))
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn encode_number<T: Number, I: Wire + Number>(value: &T, bytes: &mut Vec<u8>, out: Out<'_>) {
    I::from_raw(value.to_raw(out), out.build()).encode(bytes, out);
}

/// An enum whose tag is sent apart from its payload.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a union, or not in this encoding",
    note = "`tag` takes an enum with `#[layout]` whose variants hold values"
)]
pub trait Union<As = Plain>: Arms {
    const SHAPE: &'static Shape;

    /// Reads the payload of the arm that it is in.
    fn decode_arm(&mut self, input: &mut Input<'_>) -> Read<()>;

    fn encode_arm(&self, bytes: &mut Vec<u8>, out: Out<'_>);
}

/// The arms of a union's shape.
#[must_use]
pub const fn arms_of(shape: &'static Shape) -> &'static shape::Choice {
    let Shape::Union(choice) = shape else { unreachable!() };
    choice
}

/// The tag of the field `name`, shifted into its word.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn pack_tag<T: Arms>(bits: Bits, name: &str, value: &T, out: Out<'_>) -> u64 {
    let losses = out.losses();
    let tag = out.narrow(number_of(value, out), bits);
    out.blame(losses, name);
    tag << bits.shift
}

/// `builds.contains(build)`. The extra comparison lets the optimiser drop the test for a number
/// that every build has.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_in(builds: Builds, build: Build) -> bool {
    (builds == Builds::ALL) | builds.contains(build)
}
