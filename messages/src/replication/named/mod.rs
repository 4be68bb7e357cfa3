//! Replicated values by name and type.

mod columns;
mod error;
mod key;
mod kind;
mod masks;
mod names;
mod packing;
mod places;
#[cfg(feature = "serde")]
mod serialize;
mod table;
mod types;
pub mod value;
mod values;

pub use self::{
    error::{RunFault, ValueError},
    key::{ValueKey, ValueName},
    kind::UnitKind,
    masks::{ActionState, SpellMask},
    names::ValueNames,
    places::MinionPlacement,
    table::ValueTable,
    types::{AnyValue, ValueType},
    values::UnitValues,
};
