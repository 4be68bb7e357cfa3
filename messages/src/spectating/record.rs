use rift_wire::{Bytes, NetId, layout};

/// One message of a match, as it is stored in a spectator's chunks and in a `.rofl` replay.
///
/// To save room, a record can give its time, command and net id in terms of the record before it.
/// All three start from zero in each chunk and key frame. The message is then the command, the net
/// id and `body`, in that order.
///
/// A record is not a packet. To read a series of them, call deku's `from_reader_with_ctx` with the
/// [`Build`](crate::Build) until the chunk's bytes run out; `to_writer` writes one.
///
/// The format is recorded only for the builds that are declared here; the others may well share it.
#[layout(builds = "1.0.0.140, 3.8.0.154, 3.10, 4.17..", fields(
    u8 { channel: 4, lacks(size), lacks(object), lacks(command), lacks(time) },
    time, time_delta, size, short_size, command, object, object_delta, body))]
pub struct StreamRecord {
    /// The number of the channel that carried the message, up to 15.
    pub channel: u8,
    /// When it was sent, in seconds into the stream. A spectator plays the records at zero without
    /// waiting, and sets its clock by the first that is later.
    pub time: Option<f32>,
    /// Without `time`, the milliseconds since the record before.
    #[deku(cond = "time.is_none()")]
    pub time_delta: u8,
    /// The length of `body` in bytes, which any record may give in this long form.
    pub size: Option<u32>,
    /// Without `size`, that length in a single byte.
    #[deku(cond = "size.is_none()")]
    pub short_size: u8,
    /// The first byte of the message, or `None` to repeat that of the record before.
    pub command: Option<u8>,
    /// The net id in the message's header.
    pub object: Option<NetId>,
    /// Without `object`, what to add to the net id of the record before.
    #[deku(cond = "object.is_none()")]
    pub object_delta: i8,
    /// The rest of the message. After command 254, it starts with the extended command.
    #[deku(count = "size.unwrap_or(u32::from(*short_size))")]
    pub body: Bytes,
}
