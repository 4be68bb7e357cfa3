//! What the two ends of a connection propose, and what they agree on.

use super::habits::{COMMON_UNIT, Habits, LEAST_UNIT};
use crate::datagram::{Bandwidth, Header, Terms, Throttle};

/// The peer id that this end asks to be called by. Addresses and sessions tell connections apart.
pub(super) const OWN_PEER: u16 = 0;

/// The throttle that every client asks for.
pub(super) const THROTTLE: Throttle = Throttle { interval: 5000, rise: 2, fall: 2 };

/// ENet allows one step of window, up to the greatest, for each step of bandwidth.
const WINDOW_STEP: u32 = 4096;
const GREATEST_WINDOW: u32 = 32768;
const BANDWIDTH_STEP: u32 = 65536;

/// What a fragment's command takes before its payload.
const FRAGMENT_LEN: u16 = 24;

/// What a client asks for.
pub(super) fn asked(habits: &Habits) -> Terms {
    Terms {
        peer: OWN_PEER,
        mtu: 1400,
        window: GREATEST_WINDOW,
        channels: habits.channels.into(),
        bandwidth: Bandwidth::default(),
        throttle: THROTTLE,
    }
}

/// What a server agrees to when it is `asked`, if anything. The peer id and the bandwidth stay the
/// client's.
pub(super) fn granted(asked: &Terms, habits: &Habits) -> Option<Terms> {
    // A client of another build has to hear that it is refused.
    let mtu = asked.mtu.clamp(LEAST_UNIT, COMMON_UNIT);
    let window = asked.window.clamp(WINDOW_STEP, GREATEST_WINDOW);
    are_possible(asked, habits).then_some(Terms { mtu, window, ..*asked })
}

/// What a client agrees to when it is `offered`, if anything. The peer id and the bandwidth stay the
/// server's.
pub(super) fn accepted(offered: &Terms, habits: &Habits) -> Option<Terms> {
    let asked = asked(habits);
    (are_possible(offered, habits) && offered.throttle == asked.throttle).then_some(Terms {
        mtu: offered.mtu.clamp(LEAST_UNIT, asked.mtu),
        window: offered.window.clamp(WINDOW_STEP, asked.window),
        channels: offered.channels.min(asked.channels),
        ..*offered
    })
}

fn are_possible(terms: &Terms, habits: &Habits) -> bool {
    let header = Header { peer: Some(terms.peer), ..Header::default() };
    (1..=255).contains(&terms.channels) && header.write(habits.form, &mut Vec::new()).is_ok()
}

/// The terms as this end states them. It never limits its own bandwidth.
pub(super) fn stated(terms: &Terms) -> Terms {
    Terms { peer: OWN_PEER, bandwidth: Bandwidth::default(), ..*terms }
}

/// The reliable bytes that may be in flight, given the bandwidth that the peer says it has.
pub(super) fn window(terms: &Terms) -> u32 {
    match terms.bandwidth.incoming {
        0 => terms.window,
        limit => (limit / BANDWIDTH_STEP * WINDOW_STEP).clamp(WINDOW_STEP, terms.window),
    }
}

/// The bandwidth for which ENet picks `window`.
pub(super) fn bandwidth_for(window: u32) -> Bandwidth {
    Bandwidth { incoming: window / WINDOW_STEP * BANDWIDTH_STEP, outgoing: 0 }
}

/// The longest payload that is not cut into fragments.
pub(super) fn longest_whole(terms: &Terms, habits: &Habits) -> usize {
    (terms.mtu - habits.header_len - FRAGMENT_LEN).into()
}
