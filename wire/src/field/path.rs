//! Paths, and the three ways they are sent.

use std::{
    borrow::Cow,
    fmt,
    io::{Read, Seek, Write},
};

use bitvec::{BitArr, order::Lsb0, view::BitView};
use deku::{DekuError, reader::Reader, writer::Writer};

use super::{GridPoint, List, Origin, Vec2, Wire, text::Home};
use crate::{
    Build, Loss,
    codec::{Ctx, Out, ctx::invalid},
    schema::Shape,
    value::{Inspect, Keeper, Trait, Value},
};

/// The most points that a compact path can have.
pub(crate) const MAX_COMPACT: usize = 128;

/// A bit for each coordinate of a compact path after the first point's.
type Flags = BitArr!(for 2 * MAX_COMPACT, in u8, Lsb0);

/// The points that a unit walks through, starting where it is.
///
/// Old builds send world points and the rest send grid points. Only a map's [`Origin`] turns one
/// kind into the other, so a path holds the kind it was given.
///
/// ```
/// use rift_wire::{GridPoint, Origin, Path, Vec2};
///
/// let origin = Origin(Vec2::new(6991.0, 7223.0));
/// let path = Path::from(vec![GridPoint::new(0, 0), GridPoint::new(10, -5)]);
/// assert_eq!(path.to_world(origin)[1], Vec2::new(7011.0, 7213.0));
/// ```
#[derive(Clone)]
pub struct Path {
    points: Points,
    /// The flags of a compact path that differ from the ones we would send, if any do.
    odd: Option<Box<(Home, Flags)>>,
}

/// The points of a [`Path`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Points {
    /// In world units.
    World(Vec<Vec2>),
    /// On a map's grid.
    Grid(Vec<GridPoint>),
}

impl Path {
    /// Its points, of whichever kind it holds.
    #[must_use]
    pub fn points(&self) -> &Points {
        &self.points
    }

    /// How many points it has.
    #[must_use]
    #[inline]
    pub fn len(&self) -> usize {
        match &self.points {
            Points::World(points) => points.len(),
            Points::Grid(points) => points.len(),
        }
    }

    /// Whether it has none.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its points in world units.
    #[must_use]
    pub fn to_world(&self, origin: Origin) -> Vec<Vec2> {
        match &self.points {
            Points::World(points) => points.clone(),
            Points::Grid(points) => points.iter().map(|point| origin.to_world(*point)).collect(),
        }
    }

    /// Its points on the grid; `None` if one lies off it.
    #[must_use]
    pub fn to_grid(&self, origin: Origin) -> Option<Vec<GridPoint>> {
        match &self.points {
            Points::World(points) => points.iter().map(|point| origin.to_grid(*point)).collect(),
            Points::Grid(points) => Some(points.clone()),
        }
    }

    fn world(&self, out: Out<'_>) -> Result<Cow<'_, [Vec2]>, Loss> {
        match (&self.points, out.origin()) {
            (Points::World(points), _) => Ok(points.into()),
            (_, Some(origin)) => Ok(self.to_world(origin).into()),
            _ if self.is_empty() => Ok(Cow::default()),
            _ => Err(Loss::PathKind("world")),
        }
    }

    #[inline]
    fn grid(&self, out: Out<'_>) -> Result<Cow<'_, [GridPoint]>, Loss> {
        match (&self.points, out.origin()) {
            (Points::Grid(points), _) => Ok(points.into()),
            (_, Some(origin)) => self.to_grid(origin).map(Cow::from).ok_or(Loss::OffGrid),
            _ if self.is_empty() => Ok(Cow::default()),
            _ => Err(Loss::PathKind("grid")),
        }
    }
}

impl From<Points> for Path {
    #[inline]
    fn from(points: Points) -> Self {
        Self { points, odd: None }
    }
}

impl From<Vec<Vec2>> for Path {
    #[inline]
    fn from(points: Vec<Vec2>) -> Self {
        Points::World(points).into()
    }
}

impl From<Vec<GridPoint>> for Path {
    #[inline]
    fn from(points: Vec<GridPoint>) -> Self {
        Points::Grid(points).into()
    }
}

impl Default for Path {
    #[inline]
    fn default() -> Self {
        Points::Grid(Vec::new()).into()
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points.fmt(f)
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        match (&self.points, &other.points) {
            (Points::World(a), Points::World(b)) => a.same(b),
            (Points::Grid(a), Points::Grid(b)) => a == b,
            _ => self.is_empty() && other.is_empty(),
        }
    }
}

impl Inspect for Path {
    fn trait_of(&self) -> Trait<'_> {
        Trait::Keeper(self)
    }

    fn keepers_mut(&mut self, each: &mut dyn FnMut(&mut dyn Keeper)) {
        each(self);
    }
}

impl Keeper for Path {
    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        let (_, odd) = self.odd.as_deref().filter(|(home, _)| *home == Home::of(build))?;
        Some(odd.data[..=odd.last_one()? / 8].to_vec())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        let mut odd = Flags::ZERO;
        odd.data.iter_mut().zip(junk).for_each(|(byte, junk)| *byte = *junk);
        self.odd = Some(Box::new((Home::of(build), odd)));
    }
}

impl Value for Path {
    crate::__json!(
        |path: &Self, serializer| serde::Serialize::serialize(&path.points, serializer),
        |deserializer| <Points as serde::Deserialize>::deserialize(deserializer).map(Self::from)
    );
}

crate::__serde!(Path);

/// Implements [`List`] for one encoding of a path.
macro_rules! encoding {
    ($(#[$doc:meta])* $name:ident: $shape:expr, $read:expr, $points:ident, $write:expr) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name {}

        impl List<$name> for Path {
            const SHAPE: &'static Shape = $shape;

            #[inline]
            fn count(&self) -> usize {
                self.len()
            }

            #[inline]
            fn read_entries<R: Read + Seek>(
                reader: &mut Reader<R>,
                ctx: Ctx,
                count: usize,
            ) -> Result<Self, DekuError> {
                $read(reader, ctx, count).map(Self::from)
            }

            #[inline]
            fn write_entries<W: Write + Seek>(
                &self,
                writer: &mut Writer<W>,
                out: Out<'_>,
            ) -> Result<(), DekuError> {
                match self.$points(out) {
                    Ok(points) => $write(self, &points, writer, out),
                    Err(loss) => Ok(out.lose(loss)),
                }
            }
        }
    };
}

encoding! {
    /// Sends a [`Path`] as pairs of `f32` in world units.
    World: &Shape::List(<Vec2 as Wire>::SHAPE), Vec::<Vec2>::read_entries, world, write_whole
}

encoding! {
    /// Sends a [`Path`] as pairs of `i16` on the grid.
    Grid: &Shape::List(<GridPoint as Wire>::SHAPE), Vec::<GridPoint>::read_entries, grid, write_whole
}

encoding! {
    /// Sends a [`Path`] as flags, a first grid point, and then each coordinate either whole or as
    /// a one-byte step from the one before. It has 1 to 128 points.
    Compact: &Shape::CompactPath, read_compact, grid, write_compact
}

fn write_whole<T: Wire, W: Write + Seek>(
    _: &Path,
    points: &[T],
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    super::write_entries(points, writer, out)
}

/// Whether a careful sender would send `next` as a step.
#[inline]
fn is_near(last: i16, next: i16) -> bool {
    i8::try_from(i32::from(next) - i32::from(last)).is_ok()
}

#[inline]
fn read_compact<R: Read + Seek>(
    reader: &mut Reader<R>,
    ctx: Ctx,
    count: usize,
) -> Result<Path, DekuError> {
    if !(1..=MAX_COMPACT).contains(&count) {
        return Err(invalid("a compact path has too few or too many points"));
    }
    let later = count - 1;
    let mut flags = Flags::ZERO;
    ctx.fill(reader, &mut flags.data[..later.div_ceil(4)])?;
    let mut last = <GridPoint as Wire>::read(reader, ctx)?;
    ctx.need(reader, later * 2)?;

    let mut points = Vec::with_capacity(count);
    points.push(last);
    for index in 0..later {
        for (flag, axis) in [(2 * index, &mut last.x), (2 * index + 1, &mut last.z)] {
            let is_step = flags.data.view_bits::<Lsb0>()[flag];
            let next = if is_step {
                axis.wrapping_add(<i8 as Wire>::read(reader, ctx)?.into())
            } else {
                <i16 as Wire>::read(reader, ctx)?
            };
            // What stays set is odd: a spare bit, or a choice that we would not make.
            flags.set(flag, is_step != is_near(*axis, next));
            *axis = next;
        }
        points.push(last);
    }
    let odd = (flags.data != Flags::ZERO.data).then(|| Box::new((Home::of(ctx.build()), flags)));
    Ok(Path { points: Points::Grid(points), odd })
}

#[inline]
fn write_compact<W: Write + Seek>(
    path: &Path,
    points: &[GridPoint],
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    if !(1..=MAX_COMPACT).contains(&points.len()) {
        out.lose(Loss::PathLength(points.len()));
        return Ok(());
    }
    let moves =
        || points.windows(2).flat_map(|pair| [(pair[0].x, pair[1].x), (pair[0].z, pair[1].z)]);
    let step = |last: i16, next: i16| i8::try_from(next.wrapping_sub(last)).ok();

    let odd = path.odd.as_deref().filter(|(home, _)| home.is_at(out));
    let mut flags = odd.map_or(Flags::ZERO, |(_, odd)| *odd);
    for (flag, (last, next)) in moves().enumerate() {
        let is_step = flags[flag] != is_near(last, next) && step(last, next).is_some();
        flags.set(flag, is_step);
    }
    writer.write_bytes(&flags.data[..(points.len() - 1).div_ceil(4)])?;
    points[0].write(writer, out)?;
    for (flag, (last, next)) in moves().enumerate() {
        match step(last, next).filter(|_| flags[flag]) {
            Some(step) => step.write(writer, out)?,
            None => next.write(writer, out)?,
        }
    }
    Ok(())
}
