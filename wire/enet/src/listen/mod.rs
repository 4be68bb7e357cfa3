//! From overheard datagrams to the payloads that each end was given.
//!
//! A datagram goes down these steps, and each file imports only from the steps after its own.
//!
//! | Step | Finds out |
//! |---|---|
//! | `listener` | which pair of addresses it is between |
//! | `link`, with `history` | which header the pair uses, and whether it has connected anew |
//! | `connection`, with `evidence` and `ledger` | which end is the server, and which key fits |
//! | `stream`, with `fragments` and `unreliable`; `unsequenced` | what a receiver delivers, and in which order |

mod connection;
mod evidence;
mod fragments;
mod history;
mod ledger;
mod link;
pub mod listener;
mod piece;
pub mod report;
mod sighting;
mod stream;
mod unreliable;
pub mod unsequenced;
