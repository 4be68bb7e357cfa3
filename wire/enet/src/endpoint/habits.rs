//! What differs by build in how a client holds its connection.

use std::time::Duration;

use rift_wire::{Build, Builds, Channel, builds};

use crate::datagram::{Header, HeaderForm};

/// The range of units that ENet agrees to. No datagram is longer than the greatest.
pub(super) const LEAST_UNIT: u16 = 576;
pub(super) const GREATEST_UNIT: u16 = 4096;

/// The longest datagram that a client of any build takes.
pub(super) const COMMON_UNIT: u16 = 996;

/// How long a real server went on without an acknowledgement.
pub(super) const SERVER_PATIENCE: Duration = Duration::from_secs(16);
/// How long a client repeats a connect that gets no answer.
pub(super) const CONNECT_PATIENCE: Duration = Duration::from_millis(31_500);

/// The longest datagram that a client takes.
const LONGEST_DATAGRAM: [(Builds, u16); 2] =
    [(builds!("..1.0.0.127"), GREATEST_UNIT), (builds!("1.0.0.127.."), COMMON_UNIT)];

/// The seconds that a client waits for an acknowledgement, while it loads and in play. Nothing is
/// recorded for 1.0.0.127 to 1.0.0.139, which get the earlier figures.
const PATIENCE: [(Builds, [u64; 2]); 2] =
    [(builds!("..1.0.0.140"), [30, 30]), (builds!("1.0.0.140.."), [60, 15])];

/// One build's row of each table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    pub form: HeaderForm,
    /// The length of a header with a time. No datagram is shorter.
    pub header_len: u16,
    pub longest_datagram: u16,
    pub channels: u8,
    pub patience_loading: Duration,
    pub patience_playing: Duration,
}

impl Habits {
    pub(super) fn of(build: Build) -> Self {
        let patience = build.look_up(&PATIENCE).expect("every build has a row");
        let [patience_loading, patience_playing] = patience.map(Duration::from_secs);
        let (form, mut header) = (HeaderForm::of(build), Vec::new());
        Header { sent_time: Some(0), ..Header::default() }
            .write(form, &mut header)
            .expect("zeros fit");
        Self {
            form,
            header_len: header.len().try_into().expect("a header is short"),
            longest_datagram: build.look_up(&LONGEST_DATAGRAM).expect("every build has a row"),
            // The roster's is the last channel on every build.
            channels: Channel::Roster.number(build) + 1,
            patience_loading,
            patience_playing,
        }
    }
}
