//! Text on the screen.

mod floating_text;

pub use floating_text::*;
