use rift_wire::{
    LongText, NetId,
    field::{Closed, Terminated},
    layout,
};

/// Floats text over a unit that the client can see. On 4.20 this is the form for every client.
#[layout(sent(server, events, reliable), command = ["0.8.13.26" => 30, "1.0.0.110" => 27, "1.0.0.144" => 24])]
pub struct FloatingText {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// What to show.
    pub caption: Caption,
}

/// [`FloatingText`] for only the clients that can see the unit.
#[layout(sent(server, events, reliable), builds = "4.20", command = 296)]
pub struct FloatingTextOnMap {
    /// The unit.
    #[layout(header)]
    pub unit: NetId,
    /// What to show.
    pub caption: Caption,
}

/// A floating text.
#[layout(builds = "..3.15", fields(_: u32, delay, slot, error, colour, style, text as Terminated<1024>))]
#[layout(builds = "3.15..", fields(delay, slot, error, colour, style, size(text): u32, text as Closed))]
pub struct Caption {
    /// It has no effect. Real servers send 2.
    #[layout(default = 2.0)]
    pub delay: f32,
    /// Zero to float over the unit, or a debug line from 1 to 50.
    pub slot: i32,
    /// Up to 1.0.0.127, whether to show it as an error for ten seconds. Later clients then drop it.
    pub error: bool,
    /// A debug line's colour.
    pub colour: u8,
    /// The look of the floating text.
    #[layout(builds = "1.0.0.138..")]
    pub style: u32,
    /// Over a unit, the key of one of the client's own strings; otherwise the text itself.
    pub text: LongText,
}
