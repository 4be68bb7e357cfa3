//! Paths, and the three ways they are sent.

use std::{
    borrow::Cow,
    fmt,
    io::{Read, Seek, Write},
};

use deku::{DekuError, reader::Reader, writer::Writer};

use super::{GridPoint, List, Origin, Vec2, Wire, compact::Flags, text::Home};
use crate::{
    Build, Loss,
    codec::{Ctx, Out},
    schema::Shape,
    value::{Inspect, Keeper, Trait, Value},
};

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
    pub(super) points: Points,
    /// The flags of a compact path that differ from the ones we would send, if any do.
    pub(super) odd: Option<Box<(Home, Flags)>>,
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

    /// The memory of its grid points, to be filled again.
    #[inline]
    pub(super) fn take_grid(&mut self) -> Vec<GridPoint> {
        if let Points::Grid(points) = &mut self.points {
            std::mem::take(points)
        } else {
            Vec::new()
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
                &mut self,
                reader: &mut Reader<R>,
                ctx: Ctx,
                count: usize,
            ) -> Result<(), DekuError> {
                self.odd = None;
                $read(self, reader, ctx, count)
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
    World: &Shape::List(<Vec2 as Wire>::SHAPE), read_world, world, write_whole
}

encoding! {
    /// Sends a [`Path`] as pairs of `i16` on the grid.
    Grid: &Shape::List(<GridPoint as Wire>::SHAPE), read_grid, grid, write_whole
}

encoding! {
    /// Sends a [`Path`] as flags, a first grid point, and then each coordinate either whole or as
    /// a one-byte step from the one before. It has 1 to 128 points.
    Compact: &Shape::CompactPath, super::compact::read, grid, super::compact::write
}

fn read_world<R: Read + Seek>(
    path: &mut Path,
    reader: &mut Reader<R>,
    ctx: Ctx,
    count: usize,
) -> Result<(), DekuError> {
    let mut points = Vec::new();
    points.read_entries(reader, ctx, count).map(|()| path.points = Points::World(points))
}

fn read_grid<R: Read + Seek>(
    path: &mut Path,
    reader: &mut Reader<R>,
    ctx: Ctx,
    count: usize,
) -> Result<(), DekuError> {
    let mut points = path.take_grid();
    points.read_entries(reader, ctx, count).map(|()| path.points = Points::Grid(points))
}

fn write_whole<T: Wire, W: Write + Seek>(
    _: &Path,
    points: &[T],
    writer: &mut Writer<W>,
    out: Out<'_>,
) -> Result<(), DekuError> {
    super::write_entries(points, writer, out)
}
