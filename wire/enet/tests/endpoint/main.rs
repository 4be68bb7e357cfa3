//! The live endpoint, against itself and against datagrams that are written by hand.

mod guards;
mod real;
mod rig;
mod rules;
mod traffic;
