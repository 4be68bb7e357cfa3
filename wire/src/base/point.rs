//! Places and directions. `x` and `z` run along the ground, and `y` is height.

use std::fmt;

macro_rules! point {
    ($(#[$attr:meta])* $name:ident { $($(#[$doc:meta])* $axis:ident),* }: $ty:ty) => {
        $(#[$attr])*
        #[derive(Clone, Copy, Default, PartialEq)]
        pub struct $name {$(
            $(#[$doc])*
            pub $axis: $ty,
        )*}

        impl $name {
            /// From its coordinates.
            #[must_use]
            pub const fn new($($axis: $ty),*) -> Self {
                Self { $($axis),* }
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple("")$(.field(&self.$axis))*.finish()
            }
        }
    };
}

point! {
    /// A place or direction on the ground, in world units.
    Vec2 {
        /// Along the first ground axis.
        x,
        /// Along the second.
        z
    }: f32
}

point! {
    /// A place or direction in world units.
    Vec3 {
        /// Along the first ground axis.
        x,
        /// Height.
        y,
        /// Along the second ground axis.
        z
    }: f32
}

point! {
    /// A point of a path, in steps of two world units from a map's [`Origin`].
    #[derive(Eq, Hash)]
    GridPoint {
        /// Along the first ground axis.
        x,
        /// Along the second.
        z
    }: i16
}

impl Vec3 {
    /// The place on the ground below it.
    #[must_use]
    pub const fn ground(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}

/// The world position of a map's grid point (0, 0). It is never sent: both ends know the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Origin(pub Vec2);

impl Origin {
    const WORLD_UNITS_PER_STEP: f32 = 2.0;

    /// Where `point` is in the world.
    #[must_use]
    pub fn to_world(self, point: GridPoint) -> Vec2 {
        let axis = |origin, steps| origin + Self::WORLD_UNITS_PER_STEP * f32::from(steps);
        Vec2::new(axis(self.0.x, point.x), axis(self.0.z, point.z))
    }

    /// The grid point for `point`, rounded towards the origin; `None` if it is off the grid.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "the range is checked")]
    pub fn to_grid(self, point: Vec2) -> Option<GridPoint> {
        let axis = |origin: f32, world: f32| {
            let steps = ((world - origin) / Self::WORLD_UNITS_PER_STEP).trunc();
            (f32::from(i16::MIN)..=f32::from(i16::MAX)).contains(&steps).then_some(steps as i16)
        };
        Some(GridPoint::new(axis(self.0.x, point.x)?, axis(self.0.z, point.z)?))
    }
}
