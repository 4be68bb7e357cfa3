//! Places and directions. `x` and `z` run along the ground, and `y` is height.

use std::{fmt, ops};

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
    ///
    /// ```
    /// # use rift_wire::Vec2;
    /// let (from, to) = (Vec2::new(1.0, 1.0), Vec2::new(4.0, 5.0));
    /// assert_eq!(from.distance(to), 5.0);
    /// assert_eq!(from.lerp(to, 0.5), (from + to) / 2.0);
    /// assert_eq!((to - from).direction(), Some(Vec2::new(0.6, 0.8)));
    /// assert_eq!(-from * 2.0, Vec2::new(-2.0, -2.0));
    /// assert_eq!(Vec2::ZERO.direction(), None);
    /// ```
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

/// Gives a type of `f32` coordinates its measures and its arithmetic, axis by axis.
macro_rules! vector {
    ($name:ident { $($axis:ident),* }) => {
        impl $name {
            /// Zero on every axis.
            pub const ZERO: Self = Self { $($axis: 0.0),* };

            /// Its distance from zero.
            #[must_use]
            #[inline]
            pub fn length(self) -> f32 {
                Self::ZERO.distance(self)
            }

            /// The length of the straight line to `other`.
            #[must_use]
            #[inline]
            #[expect(clippy::cast_possible_truncation, reason = "it is rounded on purpose")]
            pub fn distance(self, other: Self) -> f32 {
                self.distance_f64(other) as f32
            }

            /// [`distance`](Self::distance) before it is rounded, for adding up many of them.
            #[must_use]
            #[inline]
            pub fn distance_f64(self, other: Self) -> f64 {
                let way = other - self;
                (0.0 $(+ f64::from(way.$axis) * f64::from(way.$axis))*).sqrt()
            }

            /// The same direction with a length of 1, or `None` if its length is zero.
            #[must_use]
            #[inline]
            pub fn direction(self) -> Option<Self> {
                let length = self.length();
                (length != 0.0).then(|| self / length)
            }

            /// The place that lies a `share` of the way to `other`: itself at 0, and `other` at 1.
            #[must_use]
            #[inline]
            pub fn lerp(self, other: Self, share: f32) -> Self {
                self + (other - self) * share
            }

            /// Whether no coordinate is infinite or not a number.
            #[must_use]
            #[inline]
            pub const fn is_finite(self) -> bool {
                $(self.$axis.is_finite())&&*
            }
        }

        impl ops::Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self { $($axis: -self.$axis),* }
            }
        }

        operator!($name, Add::add, AddAssign::add_assign, |it, by: Self| $(it.$axis += by.$axis),*);
        operator!($name, Sub::sub, SubAssign::sub_assign, |it, by: Self| $(it.$axis -= by.$axis),*);
        operator!($name, Mul::mul, MulAssign::mul_assign, |it, by: f32| $(it.$axis *= by),*);
        operator!($name, Div::div, DivAssign::div_assign, |it, by: f32| $(it.$axis /= by),*);
    };
}

/// An operator such as `+=` from its steps, and `+` from that.
macro_rules! operator {
    (
        $name:ident, $plain:ident::$plain_fn:ident, $assign:ident::$assign_fn:ident,
        |$it:ident, $by:ident: $ty:ty| $($step:expr),*
    ) => {
        impl ops::$assign<$ty> for $name {
            #[inline]
            fn $assign_fn(&mut self, $by: $ty) {
                let $it = self;
                $($step;)*
            }
        }

        impl ops::$plain<$ty> for $name {
            type Output = Self;

            #[inline]
            fn $plain_fn(mut self, by: $ty) -> Self {
                ops::$assign::$assign_fn(&mut self, by);
                self
            }
        }
    };
}

vector!(Vec2 { x, z });
vector!(Vec3 { x, y, z });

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
