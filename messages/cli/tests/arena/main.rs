//! The arena's own game, played by guests over a simulated wire and by `probe` over loopback.

mod endurance;
#[path = "../../examples/arena/game.rs"]
mod game;
mod play;
mod probe;
mod stage;
