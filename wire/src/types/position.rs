//! A point with a height, and the two ways it is sent.

use super::{
    Fixed, Plain,
    path::{Grid, World},
    world_or_grid::world_or_grid,
};
use crate::{
    base::{
        Build, Loss,
        point::{GridPoint, Origin, Vec3},
    },
    codec::Out,
    decl::Shape,
    value::{Edit, Entries, Value, View},
};

/// A point with a height, which old builds send in world units and the rest on a map's grid.
///
/// As with a [`Path`](crate::Path), only the map's [`Origin`] turns one kind into the other, so it
/// holds the kind it was given. A layout sends it as [`World`] or as [`Grid`].
///
/// ```
/// use rift_wire::{GridPosition, Origin, Position, Vec2, Vec3};
///
/// let origin = Origin(Vec2::new(6991.0, 7223.0));
/// let position = Position::from(GridPosition { x: 10, y: 52.5, z: -5 });
/// assert_eq!(position.to_world(origin), Vec3::new(7011.0, 52.5, 7213.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Position {
    /// In world units.
    World(Vec3),
    /// On a map's grid.
    Grid(GridPosition),
}

/// A [`GridPoint`] with a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GridPosition {
    /// Grid steps along the first ground axis.
    pub x: i16,
    /// Height, in world units.
    pub y: f32,
    /// Grid steps along the second ground axis.
    pub z: i16,
}

impl Position {
    /// Where it is in world units.
    #[must_use]
    pub fn to_world(self, origin: Origin) -> Vec3 {
        match self {
            Self::World(point) => point,
            Self::Grid(GridPosition { x, y, z }) => {
                let ground = origin.to_world(GridPoint::new(x, z));
                Vec3::new(ground.x, y, ground.z)
            }
        }
    }

    /// Where it is on the grid; `None` if it lies off it.
    #[must_use]
    pub fn to_grid(self, origin: Origin) -> Option<GridPosition> {
        match self {
            Self::World(point) => {
                let GridPoint { x, z } = origin.to_grid(point.ground())?;
                Some(GridPosition { x, y: point.y, z })
            }
            Self::Grid(point) => Some(point),
        }
    }
}

impl From<Vec3> for Position {
    fn from(point: Vec3) -> Self {
        Self::World(point)
    }
}

impl From<GridPosition> for Position {
    fn from(point: GridPosition) -> Self {
        Self::Grid(point)
    }
}

/// The map's origin, at height zero.
impl Default for Position {
    #[inline]
    fn default() -> Self {
        Self::Grid(GridPosition::default())
    }
}

impl Fixed<World> for Position {
    const WIDTH: usize = <Vec3 as Fixed>::WIDTH;
    const SHAPE: &'static Shape = <Vec3 as Fixed>::SHAPE;

    #[inline]
    fn get(bytes: &[u8], build: Build) -> Self {
        Self::World(Fixed::<Plain>::get(bytes, build))
    }

    #[inline]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        let point = match (*self, out.origin()) {
            (Self::World(point), _) => point,
            (_, Some(origin)) => self.to_world(origin),
            (_, None) => return out.lose(Loss::PathKind("world")),
        };
        Fixed::<Plain>::put(&point, bytes, out);
    }
}

crate::__wire_by_fixed!(Position, World);

impl Fixed<Grid> for Position {
    const WIDTH: usize = 8;
    const SHAPE: &'static Shape = &Shape::Mixed(&[
        ("x", <i16 as Fixed>::SHAPE),
        ("y", <f32 as Fixed>::SHAPE),
        ("z", <i16 as Fixed>::SHAPE),
    ]);

    #[inline]
    fn get(bytes: &[u8], build: Build) -> Self {
        Self::Grid(GridPosition {
            x: Fixed::get(&bytes[..2], build),
            y: Fixed::get(&bytes[2..6], build),
            z: Fixed::get(&bytes[6..8], build),
        })
    }

    #[inline]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        let point = match (*self, out.origin()) {
            (Self::Grid(point), _) => Ok(point),
            (_, Some(origin)) => self.to_grid(origin).ok_or(Loss::OffGrid),
            (_, None) => Err(Loss::PathKind("grid")),
        };
        match point {
            Ok(GridPosition { x, y, z }) => {
                x.put(&mut bytes[..2], out);
                y.put(&mut bytes[2..6], out);
                z.put(&mut bytes[6..8], out);
            }
            Err(loss) => out.lose(loss),
        }
    }
}

crate::__wire_by_fixed!(Position, Grid);

world_or_grid!(Position, "Position", <Self as Fixed<World>>::SHAPE, <Self as Fixed<Grid>>::SHAPE);

impl GridPosition {
    const AXES: &[&str] = &["x", "y", "z"];
}

impl Value for GridPosition {
    fn view(&self) -> View<'_> {
        View::Axes(Self::AXES, self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Axes(Self::AXES, self)
    }
}

impl Entries for GridPosition {
    fn count(&self) -> usize {
        Self::AXES.len()
    }

    fn entry(&self, index: usize) -> Option<&dyn Value> {
        let axes: [&dyn Value; 3] = [&self.x, &self.y, &self.z];
        axes.into_iter().nth(index)
    }

    fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value> {
        let axes: [&mut dyn Value; 3] = [&mut self.x, &mut self.y, &mut self.z];
        axes.into_iter().nth(index)
    }

    fn cut(&mut self, count: usize) {
        let Self { x, y, .. } = *self;
        *self = match count {
            0 => Self::default(),
            1 => Self { x, ..Self::default() },
            2 => Self { x, y, z: 0 },
            _ => *self,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Target, Vec2, codec::Report};

    const ORIGIN: Origin = Origin(Vec2::new(1000.0, 2000.0));
    const IN_WORLD: Position = Position::World(Vec3::new(1020.0, 52.5, 1990.0));
    const ON_GRID: Position = Position::Grid(GridPosition { x: 10, y: 52.5, z: -5 });

    /// What is read back after `position` is sent as `As`; `None` if it does not fit.
    fn sent<As>(position: Position, origin: Option<Origin>) -> Option<Position>
    where
        Position: Fixed<As>,
    {
        let target = Target::from(Build::NEWEST);
        let report = Report::new(origin.map_or(target, |origin| target.with_origin(origin)));
        let mut bytes = vec![0; Position::WIDTH];
        position.put(&mut bytes, report.out());
        report.is_clean().then(|| Position::get(&bytes, Build::NEWEST))
    }

    #[test]
    fn only_a_change_of_kind_takes_an_origin() {
        assert_eq!(sent::<World>(IN_WORLD, None), Some(IN_WORLD));
        assert_eq!(sent::<Grid>(ON_GRID, None), Some(ON_GRID));
        assert_eq!(sent::<World>(ON_GRID, None), None);
        assert_eq!(sent::<Grid>(IN_WORLD, None), None);
        assert_eq!(sent::<World>(ON_GRID, Some(ORIGIN)), Some(IN_WORLD));
        assert_eq!(sent::<Grid>(IN_WORLD, Some(ORIGIN)), Some(ON_GRID));
    }

    #[test]
    fn a_point_off_the_grid_is_refused() {
        assert_eq!(sent::<Grid>(Vec3::new(1e6, 0.0, 0.0).into(), Some(ORIGIN)), None);
    }
}
