//! Paths, and the three ways they are sent.

use std::{borrow::Cow, fmt};

use super::{
    List, Plain, Wire,
    compact::{self, Flags},
    junk::JunkSource,
    list::encode_entries,
    traits::Counted,
    world_or_grid::world_or_grid,
};
use crate::{
    base::{
        Build, Loss,
        point::{GridPoint, Origin, Vec2},
    },
    codec::{Input, Out, Read},
    decl::Shape,
    value::{Edit, Keeper, Value, View},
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
    points: Points,
    /// The junk of a compact path: the flags that were sent XOR the ones that we would send, if
    /// they differ.
    odd: Option<Box<(JunkSource, Flags)>>,
}

/// The points of a [`Path`].
#[derive(Clone, Debug, PartialEq)]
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

    /// Becomes an empty path of grid points, reusing its buffer if it can, and returns the list to
    /// fill.
    #[inline(always)]
    fn blank_grid(&mut self) -> &mut Vec<GridPoint> {
        self.odd = None;
        if !matches!(self.points, Points::Grid(_)) {
            self.points = Points::Grid(Vec::new());
        }
        let Points::Grid(points) = &mut self.points else { unreachable!() };
        points.clear();
        points
    }

    /// Writes the compact form of a path that has world points to convert, or junk in its flags.
    #[cold]
    fn write_unusual(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        let odd = self.odd.as_deref().filter(|(source, _)| source.is_written_to(out));
        match self.grid(out) {
            Ok(points) => {
                compact::write(&points, |group| odd.map_or(0, |(_, odd)| odd[group]), bytes, out);
            }
            Err(loss) => out.lose(loss),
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

impl Default for Points {
    #[inline]
    fn default() -> Self {
        Self::Grid(Vec::new())
    }
}

impl Default for Path {
    #[inline]
    fn default() -> Self {
        Points::default().into()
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

impl Counted for Path {
    #[inline]
    fn counted(&self) -> usize {
        self.len()
    }
}

impl Value for Path {
    fn view(&self) -> View<'_> {
        View::Keeper(self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Keeper(self)
    }
}

impl Keeper for Path {
    fn inner(&self) -> View<'_> {
        self.points.view()
    }

    fn inner_mut(&mut self) -> Edit<'_> {
        self.points.edit()
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn junk(&self, build: Build) -> Option<Vec<u8>> {
        let (_, odd) =
            self.odd.as_deref().filter(|(source, _)| *source == JunkSource::of(build))?;
        Some(odd[..=odd.iter().rposition(|byte| *byte != 0)?].to_vec())
    }

    fn set_junk(&mut self, junk: &[u8], build: Build) {
        let mut odd = Flags::default();
        odd.iter_mut().zip(junk).for_each(|(byte, junk)| *byte = *junk);
        self.odd = Some(Box::new((JunkSource::of(build), odd)));
    }
}

world_or_grid!(Points, "Path", <Vec<Vec2> as Wire>::SHAPE, <Vec<GridPoint> as Wire>::SHAPE);

/// Sends the points of a [`Path`], or a [`Position`](crate::Position), as `f32` in world units.
#[derive(Debug)]
pub enum World {}

impl List<World> for Path {
    const SHAPE: &'static Shape = <Vec<Vec2> as Wire>::SHAPE;

    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        let mut points = Vec::new();
        if let Points::World(old) = &mut self.points {
            std::mem::swap(old, &mut points);
        }
        List::<Plain>::decode_entries(&mut points, input, count).map(|()| *self = points.into())
    }

    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        match self.world(out) {
            Ok(points) => encode_entries::<_, Plain>(&points, bytes, out),
            Err(loss) => out.lose(loss),
        }
    }
}

/// Sends the points of a [`Path`], or a [`Position`](crate::Position), as `i16` on the grid. A
/// height stays an `f32`.
#[derive(Debug)]
pub enum Grid {}

impl List<Grid> for Path {
    const SHAPE: &'static Shape = <Vec<GridPoint> as Wire>::SHAPE;

    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        List::<Plain>::decode_entries(self.blank_grid(), input, count)
    }

    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        match self.grid(out) {
            Ok(points) => encode_entries::<_, Plain>(&points, bytes, out),
            Err(loss) => out.lose(loss),
        }
    }
}

/// Sends a [`Path`] as flags, a first grid point, and then each coordinate either whole or as a
/// one-byte step from the one before. It has 1 to 128 points, or none if it `MAY_BE_EMPTY`.
#[derive(Debug)]
pub enum Compact<const MAY_BE_EMPTY: bool = false> {}

impl<const MAY_BE_EMPTY: bool> List<Compact<MAY_BE_EMPTY>> for Path {
    const SHAPE: &'static Shape = &Shape::CompactPath { may_be_empty: MAY_BE_EMPTY };

    #[inline]
    fn decode_entries(&mut self, input: &mut Input<'_>, count: usize) -> Read<()> {
        let points = self.blank_grid();
        if !(MAY_BE_EMPTY && count == 0) {
            self.odd = compact::read(input, count, points)?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn encode_entries(&self, bytes: &mut Vec<u8>, out: Out<'_>) {
        match (&self.points, &self.odd) {
            _ if MAY_BE_EMPTY && self.is_empty() => {}
            (Points::Grid(points), None) => compact::write(points, |_| 0, bytes, out),
            _ => self.write_unusual(bytes, out),
        }
    }
}
