//! How each build's client joins, and how its server answered. It is the only file of this module
//! that names builds.

use std::time::Duration;

use rift_wire::{Build, Builds, Delivery, builds};

use crate::behaviour::Behaviour;

/// What a client that lost its connection in play does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comeback {
    /// It stays disconnected, and has to be started again.
    Restart,
    /// It can connect again and keep its world, which the server corrects between
    /// [`Reconnected`](crate::Reconnected) and [`ResyncEnded`](crate::ResyncEnded).
    Resync,
    /// Likewise, between two [`SoftReconnect`](crate::SoftReconnect)s.
    SoftReconnect,
}

impl Comeback {
    /// The way of `build`.
    #[must_use]
    pub fn of(build: Build) -> Self {
        let rules = Behaviour::of(build).joining;
        if rules.marking_stage.is_some() {
            Self::SoftReconnect
        } else if rules.resynchronises == Some(true) {
            Self::Resync
        } else {
            Self::Restart
        }
    }
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "it is a row of a table")]
pub(super) struct Conduct {
    pub comeback: Comeback,
    /// The time between two `QueryStatus`.
    pub query_every: Duration,
    /// Whether a client sends `ReconnectedInMatch` on its first connection too.
    pub always_greets: bool,
    /// Whether that follows `Register` at once, and does not wait for `Registered`.
    pub greets_early: bool,
    /// Whether any verdict but zero accepts its build.
    pub takes_any_yes: bool,
    /// Whether `SpawnStart` takes a client that reconnected by itself out of play.
    pub spawn_run_ends_play: bool,
    /// Whether a client asks for its statistics as play begins.
    pub asks_for_stats: bool,
    /// Whether a client fills its payloads up to whole blocks of the cipher.
    pub pads: bool,
    /// The most bytes in a line of chat.
    pub longest_chat: usize,
    /// Whether all builds of the patch speak alike, so that a server can take any of them.
    pub patch_is_enough: bool,
    /// Whether the spawn run of a match that has begun brings units into sight too.
    pub late_run_has_sight: bool,
    /// Whether `GameEnded` has to wait for the client's champion.
    pub ending_needs_champion: bool,
    /// Whether a pause can end with a countdown.
    pub counts_down: bool,
    /// How real servers sent `CameraAck` and `Replication`, where that is not as declared.
    pub camera_ack: Option<Delivery>,
    pub replication: Option<Delivery>,
}

impl Conduct {
    #[rustfmt::skip]
    pub fn of(build: Build) -> Self {
        let on = |builds: Builds| builds.contains(build);
        Self {
            comeback: Comeback::of(build),
            query_every: Duration::from_millis(build.look_up(&[(builds!("..1.0.0.140"), 500)]).unwrap_or(10)),
            always_greets: on(builds!("0.9.22.14..1.0.0.141")),
            greets_early: on(builds!("1.0.0.74, 1.0.0.140..1.0.0.151, 3.13, 4.4, 4.17")),
            takes_any_yes: on(builds!("1.0.0.128..")),
            spawn_run_ends_play: on(builds!("3.10..")),
            asks_for_stats: on(builds!("4.5..")),
            pads: on(builds!("..1.0.0.116")),
            longest_chat: build.look_up(&[(builds!("1.0.0.151..3.02"), 127)]).unwrap_or(511),
            // The later build of 4.7 has a message that the earlier lacks.
            patch_is_enough: on(builds!("4.1..4.7, 4.8..")),
            late_run_has_sight: on(builds!("4.1..")),
            ending_needs_champion: on(builds!("0.8.13.26")),
            counts_down: on(builds!("1.0.0.126..")),
            camera_ack: on(builds!("1.0.0.136")).then_some(Delivery::Unreliable),
            replication: on(builds!("1.0.0.136")).then_some(Delivery::Unsequenced),
        }
    }
}
