//! Replicated values by name and type.

mod columns;
mod error;
mod key;
mod kind;
mod masks;
mod packing;
mod places;
#[cfg(feature = "serde")]
mod serialize;
mod table;
pub mod value;
mod values;

pub use self::{
    error::{RunFault, ValueError},
    key::{AnyValue, ValueKey, ValueName, ValueNames, ValueType},
    kind::UnitKind,
    masks::{ActionState, SpellMask},
    table::{MinionPlacement, ValueTable},
    values::UnitValues,
};
