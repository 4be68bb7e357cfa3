//! How much is read before a file is refused.

/// The longest packet, in bytes.
pub const MAX_PACKET: usize = rift_enet::MAX_PAYLOAD;
/// The longest line, JSON record or replay's metadata, in bytes.
pub const MAX_LINE: usize = 8 << 20;
/// The longest block of a pcap or pcapng capture, in bytes.
pub const MAX_BLOCK: usize = 1 << 20;
/// The longest `.rofl`, in bytes.
pub const MAX_REPLAY: usize = 256 << 20;
/// How many chunks and keyframes a `.rofl` may have.
pub const MAX_ENTRIES: usize = 1 << 16;
/// How many bytes one chunk or keyframe may inflate to.
pub const MAX_ENTRY: usize = 16 << 20;
/// How many times the bytes read so far a `.rofl` may inflate to, on top of twice [`MAX_ENTRY`].
pub const MAX_INFLATION: usize = 32;
/// How many bytes of memory the packets may take that are read ahead to find the build.
pub const MAX_READ_AHEAD: usize = 32 << 20;
