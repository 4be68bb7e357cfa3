//! The public types have the traits that users expect. A missing one does not compile.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
};

use rift_capture as capture;
use rift_enet::{self as enet, datagram, endpoint};
use rift_messages::{behaviour::Behaviour, *};

/// Checks that each type after the colon has the traits before it.
macro_rules! have {
    ([$($traits:tt)+]: $($kind:ty),+ $(,)?) => {
        const _: () = {
            const fn has<T: $($traits)+>() {}
            $(has::<$kind>();)+
        };
    };
}

// An error goes into a `Box<dyn Error + Send + Sync>`.
have!([Error + Send + Sync + 'static]:
    DecodeError, EncodeError, wire::BuildError, wire::ConvertError, wire::TextError,
    wire::testing::Failure, ValueError, server::ServerError, live::GuestError, live::LineupError,
    capture::Error, enet::BadKey, enet::KeyLengthError, enet::Silence, datagram::ReadError,
    datagram::WriteError, endpoint::SendError,
);

// An id or a small choice is a key in a map.
have!([Copy + Debug + Eq + Hash + Send + Sync]:
    Build, Builds, Channel, Family, Route, Sender, wire::Delivery, NetId, ClientId, RegionId, Node,
    PlayerId, NameHash, ItemId, Side, GridPoint, Text<8>, UnitKind, ValueName, client::Kind,
    client::Level, client::Rule, endpoint::ConnectionId, wire::testing::Style,
);

have!([Copy + Debug + Eq + Hash + Send + Sync]: wire::Header, wire::Frame<'static>);
have!([Display]: Build, Builds, Channel, Family, Sender, wire::Delivery, NetId);
have!([FromIterator<u8> + Extend<u8> + AsRef<[u8]>]: Bytes);

// A value is compared in a test.
have!([Clone + Debug + PartialEq + Send + Sync]:
    Message, Unknown, EnterSight, Path, Position, Vec2, Vec3, LongText, Bytes, Slots<NetId>,
    DecodeError, EncodeError, Target, wire::json::Envelope, wire::testing::Check,
    wire::testing::Failure, UnitValues, ValueTable, client::Finding, client::Region,
    server::Delivery, server::ServerError, history::Happening, live::GuestEvent, live::HostEvent,
    capture::Place, datagram::Command<'static>, datagram::Header, endpoint::Cause,
);

// A model is copied to try something on it.
have!([Clone + Debug + Send + Sync]:
    Batch, Target, wire::Catalog, wire::Decoder<Message>, wire::Detector, Behaviour,
    client::Client, client::Files, client::Object, server::Server, server::Unit, history::Match,
    history::Recorder, live::Lineup, capture::Metadata, capture::Options, enet::Cipher, enet::Key,
    endpoint::Config,
);

// What holds a file or a connection moves to the thread that works it.
have!([Debug + Send]:
    capture::Capture, capture::Messages<Message>, enet::Listener, endpoint::Endpoint, endpoint::Udp,
    enet::sim::Wire, live::Guest, live::GuestLink, live::Host, live::HostLink,
);
