//! Text on the screen.

mod client_event;
mod floating_text;

pub use floating_text::*;
pub use self::client_event::*;
