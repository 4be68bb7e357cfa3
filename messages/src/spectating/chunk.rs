use rift_wire::{Bytes, layout};

/// Carries a piece of a chunk or a key frame. The `data` of all its pieces, put end to end, is a
/// series of [`StreamRecord`](crate::StreamRecord)s.
///
/// Send all the pieces of one chunk, in order, before any of the next. Piece 0 describes the chunk
/// and makes the spectator forget an incomplete one; a 3.13 client fails if it is left out.
///
/// Playback waits at a gap in the ids. The one way to skip ahead is to send the chunks for loading,
/// then a key frame, and go on from that frame's `next_chunk`.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.150" => 234, "1.0.0.151" => none, "3.03" => 237, "3.04" => none, "3.6" => 237,
    "3.7" => none, "3.12" => 237, "4.1" => 236, "4.11" => 237,
])]
pub struct StreamChunk {
    /// The chunk's id. Chunks and key frames are numbered separately, each from 1.
    pub chunk: u32,
    /// How many pieces the chunk is cut into.
    pub fragments: u32,
    /// Which piece this is, counting from zero.
    pub index: u32,
    /// The chunk's part in the stream.
    pub kind: ChunkKind,
    /// The length of all the pieces' `data` together, in bytes.
    pub size: u32,
    /// How many seconds of play it covers, which matters only for the final chunk. It is sent in 32
    /// bits, signed on some builds.
    #[layout(width = [
        "1.0.0.150" => i32, "3.12" => u32, "4.1" => i32, "4.14" => u32, "4.18" => i32,
    ])]
    pub duration: i64,
    /// The id of the chunk to play after a key frame. With zero, the spectator works it out from
    /// the intervals in [`StreamMetadata`](crate::StreamMetadata).
    pub next_chunk: u32,
    /// This piece's bytes.
    pub data: Bytes,
}

/// The part that a chunk plays in a stream.
#[layout]
pub enum ChunkKind {
    /// A stretch of play.
    #[layout(value = 1)]
    Ordinary,
    /// The whole field at one moment.
    #[layout(value = 2)]
    KeyFrame,
    /// The last of the chunks for loading.
    #[layout(value = 3)]
    EndOfStartup,
    /// The first stretch of play.
    #[layout(value = 4)]
    GameStart,
    /// A chunk for loading, other than the last.
    #[layout(value = 5)]
    Startup,
    /// Any other number.
    #[layout(other)]
    Other(u8),
}
