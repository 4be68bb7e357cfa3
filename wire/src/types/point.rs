//! Points on the wire.

use super::{Fixed, Plain};
use crate::{
    base::{
        Build, Loss,
        point::{GridPoint, Vec2, Vec3},
    },
    codec::Out,
    decl::Shape,
    value::{Edit, Entries, Value, View},
};

macro_rules! points {
    ($($name:ident { $($axis:ident),* }: $ty:ty;)*) => {$(
        impl $name {
            const AXES: &[&str] = &[$(stringify!($axis)),*];
        }

        impl Fixed for $name {
            const WIDTH: usize = size_of::<Self>();
            const SHAPE: &'static Shape = &Shape::Axes(Self::AXES, <$ty as Fixed>::SHAPE);

            #[inline(always)]
            fn get(bytes: &[u8], build: Build) -> Self {
                let mut axes = bytes.chunks_exact(size_of::<$ty>());
                Self { $($axis: Fixed::<Plain>::get(axes.next().unwrap_or_default(), build)),* }
            }

            #[inline(always)]
            fn put(&self, bytes: &mut [u8], out: Out<'_>) {
                Fixed::<Plain>::put(&[$(self.$axis),*], bytes, out);
            }
        }

        crate::__wire_by_fixed!($name, Plain);

        impl Entries for $name {
            fn count(&self) -> usize {
                Self::AXES.len()
            }

            fn entry(&self, index: usize) -> Option<&dyn Value> {
                Some(*[$(&self.$axis),*].get(index)?)
            }

            fn entry_mut(&mut self, index: usize) -> Option<&mut dyn Value> {
                Some([$(&mut self.$axis),*].into_iter().nth(index)?)
            }

            fn cut(&mut self, count: usize) {
                [$(&mut self.$axis),*].into_iter().skip(count).for_each(|axis| *axis = 0_u8.into());
            }
        }

        impl Value for $name {
            fn view(&self) -> View<'_> {
                View::Axes(Self::AXES, self)
            }

            fn edit(&mut self) -> Edit<'_> {
                Edit::Axes(Self::AXES, self)
            }

            #[inline(always)]
            fn same(&self, other: &Self) -> bool {
                $(self.$axis.same(&other.$axis))&&*
            }
        }
    )*};
}

points! {
    Vec2 { x, z }: f32;
    Vec3 { x, y, z }: f32;
    GridPoint { x, z }: i16;
}

/// Sends a [`Vec3`] without its height.
#[derive(Debug)]
pub enum Ground {}

impl Fixed<Ground> for Vec3 {
    const WIDTH: usize = <Vec2 as Fixed>::WIDTH;
    const SHAPE: &'static Shape = <Vec2 as Fixed>::SHAPE;

    #[inline(always)]
    fn get(bytes: &[u8], build: Build) -> Self {
        let Vec2 { x, z } = Fixed::get(bytes, build);
        Self { x, y: 0.0, z }
    }

    #[inline(always)]
    fn put(&self, bytes: &mut [u8], out: Out<'_>) {
        if self.y != 0.0 {
            out.lose_field("y", Loss::NoField);
        }
        self.ground().put(bytes, out);
    }
}

crate::__wire_by_fixed!(Vec3, Ground);
