//! Rewriting a packet for another build.

use crate::{Build, DecodeError, EncodeError, Packet, Target};

/// What [`convert`] made of one packet.
#[derive(Clone, Debug, Default)]
pub struct Converted {
    /// One packet for each message, since a batch is unwrapped.
    pub packets: Vec<Vec<u8>>,
    /// What a [lossy](Target::lossy) target left out.
    pub dropped: Vec<EncodeError>,
}

/// Why [`convert`] failed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ConvertError {
    /// The packet is not valid on the build it is from.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// The other build cannot carry it.
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

/// Rewrites a packet of build `from` for `to`, which is a [`Build`] or a [`Target`].
///
/// # Errors
/// If any message of the packet cannot be read, or cannot be written as the target asks.
pub fn convert<P: Packet>(
    packet: &[u8],
    from: Build,
    to: impl Into<Target>,
) -> Result<Converted, ConvertError> {
    let (target, mut converted) = (to.into(), Converted::default());
    for message in P::decode_all(packet, from) {
        let mut bytes = Vec::with_capacity(packet.len().min(256));
        converted.dropped.extend(message?.encode_with(target, &mut bytes)?);
        if !bytes.is_empty() {
            converted.packets.push(bytes);
        }
    }
    Ok(converted)
}
