//! The library, tested from outside. One binary, to link once.
#![expect(clippy::float_cmp, reason = "a value must come back exactly")]

mod captures;
mod client;
mod convert;
mod detect;
mod formats;
mod framing;
mod memory;
mod own;
mod promises;
mod properties;
mod replay;
mod replication;
mod scaling;
mod schema;
mod server;
mod stored;
mod systems;
mod traits;
mod unions;
