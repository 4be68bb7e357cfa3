//! How packets travelled, where the file does not say: `--sender` and `--channel`.

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use rift_wire::{Build, Channel, Route, Sender, json::Envelope, schema::Sent};

use crate::{set::Member, stop::Stop};

/// The route of hex lines, which hold only bytes.
#[derive(Args, Clone, Copy, PartialEq)]
pub struct HexRoute {
    /// Who sends the packets of hex lines
    #[arg(long, value_parser = sender(), ignore_case = true, default_value = Self::USUAL.sender.name())]
    pub sender: Sender,
    /// The channel of hex lines: 0 registration, 1 to 4 the game, 5 chat, 6 the roster (7 from 3.13)
    #[arg(long, value_name = "N", default_value_t = Self::USUAL.channel)]
    pub channel: u8,
}

impl HexRoute {
    pub const USUAL: Self = Self { sender: Sender::Server, channel: 3 };

    pub(crate) fn on(self, build: Build) -> Result<Route, Stop> {
        Ok(Route::new(self.sender, channel(self.channel, build)?))
    }
}

/// The same options for the commands that list messages, where they narrow the list.
#[derive(Args, Clone, Copy)]
pub struct RouteFilter {
    /// List only the messages that this end sends
    #[arg(long, value_parser = sender(), ignore_case = true)]
    sender: Option<Sender>,
    /// List only the messages of this channel
    #[arg(long, value_name = "N")]
    channel: Option<u8>,
}

impl RouteFilter {
    /// The test for a way of sending, with the channels numbered as on `build`.
    pub(crate) fn on(self, build: Build) -> Result<impl Fn(&Sent) -> bool, Stop> {
        let channel = self.channel.map(|number| channel(number, build)).transpose()?;
        Ok(move |sent: &Sent| {
            self.sender.is_none_or(|sender| sent.is_by(sender))
                && channel.is_none_or(|channel| channel == sent.channel)
        })
    }
}

fn sender() -> impl TypedValueParser<Value = Sender> {
    PossibleValuesParser::new(Sender::ALL.iter().map(|sender| sender.name())).map(|typed| {
        let named = Sender::ALL.iter().find(|sender| sender.name().eq_ignore_ascii_case(&typed));
        *named.expect("clap has checked the name")
    })
}

fn channel(number: u8, build: Build) -> Result<Channel, Stop> {
    Channel::from_number(number, build).ok_or_else(|| {
        let last = Channel::Roster.number(build);
        Stop::Usage(format!("{build} has no channel {number}; it has 0 to {last}"))
    })
}

/// How `message` travels on `build`. What its declaration leaves open comes from its `envelope`,
/// and failing that from the `usual` route.
pub fn route_of(
    message: &dyn Member,
    envelope: &Envelope,
    usual: Route,
    build: Build,
) -> Result<Route, String> {
    let name = message.name();
    let (senders, family, own) =
        match (message.unknown(), message.schema().and_then(|it| it.sent(build))) {
            (Some(it), _) => (std::slice::from_ref(&it.sender), it.family, None),
            (_, Some(sent)) => (sent.senders, sent.family, Some(sent.channel)),
            (_, None) => return Err(format!("{build} has no {name}")),
        };
    let sender = match envelope.sender() {
        Some(stated) if senders.contains(&stated) => stated,
        Some(_) => {
            let sender = senders[0].name();
            return Err(format!("{name} is the {sender}'s, and its direction says otherwise"));
        }
        None if senders.contains(&usual.sender) => usual.sender,
        None => senders[0],
    };
    let stated = envelope.channel.and_then(|number| Channel::from_number(number, build));
    // A stated channel of another family was numbered for another build.
    let likely = [stated, envelope.channel.is_none().then_some(usual.channel), own];
    let mut channels = likely.into_iter().flatten().chain(Channel::ALL.iter().copied());
    let channel = channels.find(|channel| {
        channel.family(build) == family
            && Channel::from_number(channel.number(build), build) == Some(*channel)
    });
    channel
        .map(|channel| Route::new(sender, channel))
        .ok_or_else(|| format!("{build} has no channel for the {} family", family.name()))
}
