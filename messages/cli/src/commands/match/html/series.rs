//! Compact records of how something changes over time.

use serde::{Serialize, Serializer};

/// A time on the page, in tenths of a second.
pub type Tenth = i32;

/// The tenth in which a time falls.
#[expect(clippy::cast_possible_truncation, reason = "a match lasts a day at most")]
pub fn tenth(seconds: f64) -> Tenth {
    (seconds * 10.0).floor() as Tenth
}

/// The last instant of a tenth, by which all that falls in it has happened.
pub fn seconds(tenth: Tenth) -> f64 {
    (f64::from(tenth) + 0.999_999) / 10.0
}

/// The nearest whole number. The bound keeps the differences of absurd values from overflowing.
#[expect(clippy::cast_possible_truncation, reason = "it is clamped")]
pub fn whole(value: f32) -> i32 {
    value.round().clamp(-1e8, 1e8) as i32
}

/// The times at which something that starts off is switched on, off, on and so forth.
#[derive(Default, Serialize)]
pub struct Switches(Vec<Tenth>);

impl Switches {
    pub fn set(&mut self, time: Tenth, is_on: bool) {
        if is_on != (self.0.len() % 2 == 1) {
            self.0.push(time);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Rows of a time and its values. They are written as one flat list, each number as its difference
/// from the one in the row before.
#[derive(Default)]
pub struct Rows<const N: usize>(Vec<[i32; N]>);

impl<const N: usize> Rows<N> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<const N: usize> Serialize for Rows<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let before = std::iter::once(&[0; N]).chain(&self.0);
        let pairs = self.0.iter().zip(before).flat_map(|(row, before)| row.iter().zip(before));
        serializer.collect_seq(pairs.map(|(now, before)| now - before))
    }
}

/// A value that holds until its next row.
pub type Steps = Rows<2>;

impl Steps {
    pub fn set(&mut self, time: Tenth, value: i32) {
        if self.0.last().is_none_or(|[_, last]| *last != value) {
            self.0.push([time, value]);
        }
    }
}

impl<const N: usize> FromIterator<[i32; N]> for Rows<N> {
    fn from_iter<I: IntoIterator<Item = [i32; N]>>(rows: I) -> Self {
        Self(rows.into_iter().collect())
    }
}

/// Of rows of time, x and z, those that it takes to give the rest to within `slack`, by walking
/// evenly from each to the next.
pub fn corners(samples: &[[i32; 3]], slack: f64) -> Rows<3> {
    let mut kept = Vec::from_iter(samples.first().copied());
    // For each axis, the speeds from the last corner that pass near every sample since.
    let any = [(f64::NEG_INFINITY, f64::INFINITY); 2];
    let mut speeds = any;
    for pair in samples.windows(2) {
        let (before, sample) = (pair[0], pair[1]);
        let speed = |from: [i32; 3], axis: usize, off: f64| {
            (f64::from(sample[axis + 1] - from[axis + 1]) + off) / f64::from(sample[0] - from[0])
        };
        let mut corner = kept[kept.len() - 1];
        let fits =
            |axis: usize| (speeds[axis].0..=speeds[axis].1).contains(&speed(corner, axis, 0.0));
        if !(fits(0) && fits(1)) {
            kept.push(before);
            (corner, speeds) = (before, any);
        }
        for (axis, (least, most)) in speeds.iter_mut().enumerate() {
            *least = least.max(speed(corner, axis, -slack));
            *most = most.min(speed(corner, axis, slack));
        }
    }
    kept.extend(samples.get(1..).and_then(<[_]>::last));
    Rows(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_turns_and_halts_are_kept() {
        let walk = [[0, 0, 0], [5, 10, 0], [10, 21, 0], [15, 30, 0], [20, 30, 10], [25, 30, 10]];
        assert_eq!(corners(&walk, 2.0).0, [walk[0], walk[3], walk[4], walk[5]]);
        assert_eq!(corners(&walk[..1], 2.0).0, [walk[0]]);
        assert!(corners(&[], 2.0).is_empty());
    }

    #[test]
    fn rows_are_written_as_differences() {
        let rows = Steps::from_iter([[10, 100], [15, 90], [30, 90]]);
        assert_eq!(serde_json::to_string(&rows).unwrap(), "[10,100,5,-10,15,0]");
    }
}
