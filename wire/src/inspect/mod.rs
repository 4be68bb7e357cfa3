//! What is read off packets and declarations: explanations, tables, differences and builds.

pub(crate) mod brief;
pub(crate) mod carried;
pub(crate) mod convert;
pub(crate) mod describe;
pub(crate) mod detect;
pub(crate) mod diff;
pub(crate) mod explain;
