//! How values travel on 0.8.13.26, the one build without `Replication`.

use rift_wire::{NetId, layout};

use super::ValueRun;

/// Sets values in group 0 of one unit, on the build before [`Replication`](crate::Replication).
///
/// No table is recorded for that build, so the values have no names or types here, and stay words.
/// A client reads no word for a bit that is past the unit's last value in the group.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 49)]
pub struct ValueGroup0 {
    /// The unit whose values change.
    #[layout(header)]
    pub unit: NetId,
    /// The new values.
    pub run: ValueRun,
}

/// [`ValueGroup0`] for group 1, whose values have no recorded table either.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 50)]
pub struct ValueGroup1 {
    /// The unit whose values change.
    #[layout(header)]
    pub unit: NetId,
    /// The new values.
    pub run: ValueRun,
}

/// [`ValueGroup0`] for group 2, whose values have no recorded table either.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 51)]
pub struct ValueGroup2 {
    /// The unit whose values change.
    #[layout(header)]
    pub unit: NetId,
    /// The new values.
    pub run: ValueRun,
}

/// [`ValueGroup0`] for group 3, whose values have no recorded table either.
#[layout(sent(server, events, reliable), builds = "0.8.13.26", command = 52)]
pub struct ValueGroup3 {
    /// The unit whose values change.
    #[layout(header)]
    pub unit: NetId,
    /// The new values.
    pub run: ValueRun,
}
