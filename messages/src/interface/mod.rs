//! A player's screen and controls: the camera, text, highlights, quests, tips and locks on input.
//!
//! In an ordinary match the traffic here is mostly the client's [`Camera`] and [`SelectObject`]
//! reports, and the server's [`CameraAck`] and [`ClientEvent`]. Much of the rest was made for the
//! tutorial.
//!
//! Text is seldom sent as it is to be shown. A field that is called a *key* names one of the
//! client's own strings, which it looks up in the player's language. Keep a key to 127 bytes,
//! since the client needs a zero after it.

mod camera;
mod client_event;
mod floating_text;
mod highlight;
mod hud_highlight;
mod input;
mod minimap_icon;
mod notices;
mod quest;
mod tip;
mod tutorial;
mod unit_text;

pub use self::{
    camera::*, client_event::*, floating_text::*, highlight::*, hud_highlight::*, input::*,
    minimap_icon::*, notices::*, quest::*, tip::*, tutorial::*, unit_text::*,
};
