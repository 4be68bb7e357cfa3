//! What a message has besides its body: commands and routes.

use super::{Layout, Shape};
use crate::base::{Build, Builds, Channel, Delivery, Family, Form, Route, Sender};

/// A message: its commands, how it travels, and its body.
#[derive(Debug)]
pub struct Message {
    /// The body.
    pub layout: &'static Layout,
    /// Each command with the builds that use it, oldest first. In a family without commands it is
    /// 0.
    pub commands: &'static [(Builds, u16)],
    /// Each way that it travels with the builds that use it, oldest first.
    pub routes: &'static [(Builds, Sent)],
    /// Who sends it on its newest build: the server, if both ends do.
    pub sender: Sender,
    /// Where it travels on its newest build.
    pub channel: Channel,
    /// Whether the transport resends it until it arrives, on its newest build.
    pub reliable: bool,
    /// The builds on which its values mean something else than on any other. Read on one of these,
    /// it is written for no other.
    pub local: Builds,
    /// The path of the module that declares it.
    pub module: &'static str,
    /// Three bytes for each build's index: the command as a little-endian `u16`, then the index in
    /// `routes` plus one, or 0 if the build lacks the message.
    by_build: &'static [u8; 3 * Build::SLOTS],
}

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sent {
    /// Who sends it: one end, or both with the server first.
    pub senders: &'static [Sender],
    /// Where.
    pub channel: Channel,
    /// Which header and numbering that channel has on these builds.
    pub family: Family,
    /// How.
    pub delivery: Delivery,
}

impl Sent {
    /// Whether `sender` sends it.
    #[must_use]
    #[inline]
    pub const fn is_by(&self, sender: Sender) -> bool {
        self.senders.len() > 1 || self.senders[0] as u8 == sender as u8
    }

    /// Its route: the server's, if both ends send it.
    #[must_use]
    #[inline]
    pub const fn route(&self) -> Route {
        Route::new(self.senders[0], self.channel)
    }
}

impl Message {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        layout: &'static Layout,
        commands: &'static [(Builds, u16)],
        routes: &'static [(Builds, Sent)],
        local: Builds,
        module: &'static str,
        by_build: &'static [u8; 3 * Build::SLOTS],
    ) -> Self {
        let newest = &routes[routes.len() - 1].1;
        let (sender, channel) = (newest.senders[0], newest.channel);
        let reliable = matches!(newest.delivery, Delivery::Reliable);
        Self { layout, commands, routes, sender, channel, reliable, local, module, by_build }
    }

    /// The struct's name.
    #[must_use]
    pub const fn name(&self) -> &'static str {
        self.layout.name
    }

    /// Its system: the module just under its crate's root that it is declared in, at any depth. That
    /// is `combat` for `game::combat::death` and `match` for `game::r#match`. A message at the root
    /// has the crate's name.
    #[must_use]
    pub fn system(&self) -> &'static str {
        let name = self.module.split("::").nth(1).unwrap_or(self.module);
        name.strip_prefix("r#").unwrap_or(name)
    }

    /// The builds that have it.
    #[must_use]
    pub const fn builds(&self) -> Builds {
        self.layout.builds
    }

    /// Its command on `build`, if it exists there.
    #[must_use]
    #[inline]
    pub const fn command(&self, build: Build) -> Option<u16> {
        match self.on(build) {
            Some((command, _)) => Some(command),
            None => None,
        }
    }

    /// How it travels on `build`, if it exists there.
    #[must_use]
    #[inline]
    pub const fn sent(&self, build: Build) -> Option<&'static Sent> {
        match self.on(build) {
            Some((_, sent)) => Some(sent),
            None => None,
        }
    }

    /// Its command and how it travels on `build`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) const fn on(&self, build: Build) -> Option<(u16, &'static Sent)> {
        let at = 3 * build.index();
        let command = u16::from_le_bytes([self.by_build[at], self.by_build[at + 1]]);
        match (self.by_build[at + 2], self.routes) {
            (0, _) => None,
            // Most messages have one route. With an arm of its own, that is a constant to the
            // optimiser.
            (_, [(_, only)]) => Some((command, only)),
            (place, routes) => Some((command, &routes[place as usize - 1].1)),
        }
    }

    /// Whether a header with this family and command, from `sender`, means this message on `build`.
    #[inline]
    pub(crate) fn answers_to(&self, build: Build, sender: Sender, key: (Family, u16)) -> bool {
        self.on(build).is_some_and(|(own, sent)| (sent.family, own) == key && sent.is_by(sender))
    }

    /// Its builds, split into stretches that send it in the same way. A new stretch starts wherever
    /// its route, its header's form, a layout at any depth or an enumeration's numbers change. The
    /// command may change within a stretch.
    #[must_use]
    pub fn eras(&self) -> Vec<Builds> {
        let edges = Shape::Record(self.layout).edges();
        let (mut eras, mut last) = (Vec::<Builds>::new(), None);
        for build in self.builds().iter() {
            let framing = self.sent(build).map(|sent| (sent, Form::of(sent.family, build)));
            match eras.last_mut().filter(|_| !edges.contains(build) && framing == last) {
                Some(era) => *era = era.union(Builds::only(build)),
                None => eras.push(Builds::only(build)),
            }
            last = framing;
        }
        eras
    }
}
