use rift_wire::{LongText, layout};

/// Asks for the stream, and says how much of it the spectator has. It follows the spectator's own
/// [`Registered`](crate::Registered).
#[layout(sent(client, requests, reliable), command = [
    "1.0.0.141" => 248, "1.0.0.143" => 247, "1.0.0.144" => 234, "1.0.0.150" => 231, "3.01" => 234,
    "4.1" => 233, "4.11" => 234,
])]
pub struct StreamRequest {
    /// Whether the answer is to start with [`StreamMetadata`].
    pub wants_metadata: bool,
    /// Whether the server may skip ahead to a recent key frame. A spectator allows it while it has
    /// nothing but the chunks for loading.
    pub jump_to_latest: bool,
    /// The id after that of its newest chunk, or 1 if it has none.
    pub from_chunk: u32,
    /// The id after that of its newest key frame, or 1 if it has none.
    pub from_key_frame: u32,
}

/// Tells a spectator how the stream is divided in time. It is the first answer to a
/// [`StreamRequest`], and is due within 30 seconds.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.150" => 232, "1.0.0.151" => none, "3.03" => 235, "3.04" => none, "3.6" => 235,
    "3.7" => none, "3.12" => 235, "4.1" => 234, "4.11" => 235,
])]
#[layout(fields(_: u32, json))]
pub struct StreamMetadata {
    /// An object that must have the milliseconds between chunks and between key frames, as in
    /// `{"chunkTimeInterval":30000,"keyFrameTimeInterval":60000}`.
    pub json: LongText,
}

/// Tells a spectator which chunks hold the play, as opposed to the loading.
///
/// Send one after [`StreamMetadata`]. When the match is over, send another ahead of its last chunk.
/// The ids are 32 bits on the wire, and are held wider because two builds send one of them signed.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.150" => 233, "1.0.0.151" => none, "3.03" => 236, "3.04" => none, "3.6" => 236,
    "3.7" => none, "3.12" => 236, "4.1" => 235, "4.11" => 236,
])]
#[layout(builds = "1.0.0.150, 3.12..", fields(start_game_chunk: u32, end_game_chunk: u32))]
#[layout(builds = "3.03", fields(start_game_chunk: i32, end_game_chunk: u32))]
#[layout(builds = "3.6", fields(start_game_chunk: u32, end_game_chunk: i32))]
pub struct StreamChunkRange {
    /// The id of the chunk in which play begins.
    pub start_game_chunk: i64,
    /// The id of the final chunk, or zero until that is known. The spectator accepts no later one.
    pub end_game_chunk: i64,
}
