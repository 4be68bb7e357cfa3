//! The library, tested from outside. One binary, to link once.

mod conformance;
mod properties;
