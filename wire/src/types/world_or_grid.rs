//! What `Path` and `Position` share: each is in world units on some builds and on the grid on
//! others.

/// Makes an enum of `World` and `Grid` a union whose tag is never sent, since the build decides it.
/// It takes the union's name and the shape of each arm.
macro_rules! world_or_grid {
    ($ty:ty, $name:literal, $world:expr, $grid:expr) => {
        const _: () = {
            use $crate::{
                decl::{Meaning, shape},
                value::{Choice, Edit, Value, View},
            };

            impl Value for $ty {
                fn view(&self) -> View<'_> {
                    View::Choice(self)
                }

                fn edit(&mut self) -> Edit<'_> {
                    Edit::Choice(self)
                }
            }

            impl Choice for $ty {
                fn schema(&self) -> &'static shape::Choice {
                    &shape::Choice {
                        name: $name,
                        arms: &[
                            shape::Arm { name: "world", values: &[], payload: Some($world) },
                            shape::Arm { name: "grid", values: &[], payload: Some($grid) },
                        ],
                        unnamed: &Meaning::YesNo,
                    }
                }

                fn arm(&self) -> Result<usize, i128> {
                    Ok(matches!(self, Self::Grid(_)).into())
                }

                fn select(&mut self, arm: Result<usize, i128>) -> bool {
                    *self = match arm {
                        Ok(0) => Self::World(Default::default()),
                        _ => Self::Grid(Default::default()),
                    };
                    arm.is_ok()
                }

                fn payload(&self) -> Option<&dyn Value> {
                    Some(match self {
                        Self::World(it) => it,
                        Self::Grid(it) => it,
                    })
                }

                fn payload_mut(&mut self) -> Option<&mut dyn Value> {
                    Some(match self {
                        Self::World(it) => it,
                        Self::Grid(it) => it,
                    })
                }
            }
        };
    };
}

pub(super) use world_or_grid;
