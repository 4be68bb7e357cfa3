//! `sent(server, events, reliable)`.

use proc_macro2::Span;
use rift_builds::{Channel, Delivery, Sender};

use super::keys::{Keys, split};
use crate::mistakes::Mistakes;

#[derive(Clone, Copy, PartialEq)]
pub struct Sent {
    pub senders: &'static [Sender],
    pub channel: Channel,
    pub delivery: Delivery,
}

impl Default for Sent {
    fn default() -> Self {
        Self { senders: &[Sender::Server], channel: Channel::Events, delivery: Delivery::Reliable }
    }
}

const SENDERS: [(&str, &[Sender]); 3] =
    [("server", &[Sender::Server]), ("client", &[Sender::Client]), ("both", Sender::ALL)];

impl Sent {
    /// The key `sent`, and where it is.
    pub(super) fn parse(keys: &Keys, mistakes: &mut Mistakes) -> Option<(Span, Self)> {
        let words = keys.tokens("sent", "sent(server, events, reliable)", mistakes)?;
        let (mut senders, mut channel, mut delivery) = (None, None, None);
        for word in split(words) {
            let text = word.to_string();
            let again = if let Some((_, it)) = SENDERS.iter().find(|(name, _)| *name == text) {
                senders.replace(*it).map(|_| "sender")
            } else if let Some(it) = Channel::ALL.iter().find(|it| it.name() == text) {
                channel.replace(*it).map(|_| "channel")
            } else if let Some(it) = Delivery::ALL.iter().find(|it| it.name() == text) {
                delivery.replace(*it).map(|_| "delivery")
            } else {
                let channels: Vec<_> = Channel::ALL.iter().map(|it| it.name()).collect();
                let message = format!(
                    "expected a sender (`server`, `client`, `both`), a channel (`{}`) or a delivery \
                    (`reliable`, `unreliable`, `unsequenced`)",
                    channels.join("`, `")
                );
                mistakes.add_over(word, message);
                continue;
            };
            if let Some(what) = again {
                mistakes.add_over(word, format!("a second {what}; keep one"));
            }
        }
        let usual = Self::default();
        let senders = senders.unwrap_or(usual.senders);
        let channel = channel.unwrap_or(rift_builds::Route::game(senders[0]).channel);
        let sent = Self { senders, channel, delivery: delivery.unwrap_or(usual.delivery) };
        Some((keys.get("sent")?.name.span(), sent))
    }
}
