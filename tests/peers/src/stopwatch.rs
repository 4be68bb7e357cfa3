//! Timing that holds up on a busy machine.

use std::time::{Duration, Instant};

/// How long one round of one contestant lasts.
const ROUND: Duration = Duration::from_millis(8);
const ROUNDS: usize = 40;

/// The best time of each contestant, in nanoseconds a call. They take turns, so that a slow spell
/// hits them alike.
pub fn race<const N: usize>(contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    race_for(ROUNDS, ROUND, contestants)
}

/// [`race`] with so many rounds of this length.
pub fn race_for<const N: usize>(
    rounds: usize,
    length: Duration,
    mut contestants: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let (mut best, start) = ([f64::INFINITY; N], Instant::now());
    for round in 0..rounds {
        // Slow contestants get fewer rounds.
        if round >= 3 && start.elapsed() > length * (2 * N * rounds) as u32 {
            break;
        }
        for (contestant, best) in contestants.iter_mut().zip(&mut best) {
            let (start, mut calls) = (Instant::now(), 0);
            while start.elapsed() < length {
                contestant();
                calls += 1;
            }
            *best = best.min(start.elapsed().as_nanos() as f64 / f64::from(calls));
        }
    }
    best
}
