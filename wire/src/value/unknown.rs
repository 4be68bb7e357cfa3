//! Messages that have no layout.

use std::fmt;

use crate::{
    base::{Build, Family, NetId, Sender},
    codec::header::Quirks,
};

pub(crate) const NAME: &str = "Unknown";

/// A message whose command has no layout, kept as bytes. It encodes only on the build it was read
/// on, since the same command means something else on another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Unknown {
    /// Its command.
    pub command: u16,
    /// The net id in its header.
    pub subject: NetId,
    /// All that followed the header.
    pub body: Vec<u8>,
    /// The build it was read on. With `None` it is written as it stands on any build.
    pub build: Option<Build>,
    /// Who sent it.
    pub sender: Sender,
    /// The family that its command is of, which decides its header.
    pub family: Family,
    #[doc(hidden)]
    pub quirks: Quirks,
}

#[expect(clippy::missing_fields_in_debug, reason = "the rest is no part of its value")]
impl fmt::Debug for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct(NAME);
        if (self.sender, self.family) != <_>::default() {
            shown.field("sender", &self.sender).field("family", &self.family);
        }
        shown
            .field("command", &self.command)
            .field("subject", &self.subject)
            .field("body", &format_args!("[{}]", const_hex::encode(&self.body)))
            .finish()
    }
}
