//! The transport of old League of Legends clients: ENet 1.2.5, with Blowfish over each payload.
//!
//! It knows no message or file, and only `endpoint::Udp` touches a socket.
//!
//! | To | Use |
//! |---|---|
//! | turn captured datagrams into deciphered payloads | [`Listener`] |
//! | read a key as a client is given it | [`Key`] |
//! | encipher or decipher, with a key of any length | [`Cipher`] |
//! | read or write the parts of one datagram | [`datagram`] |
//! | be a live server or client | `endpoint`, with the feature `endpoint` |
//! | test those over a simulated network | `sim`, with the same feature |

#![expect(clippy::inline_always, reason = "a command that a call returns goes through memory")]

mod cipher;
pub mod datagram;
#[cfg(feature = "endpoint")]
pub mod endpoint;
mod key;
mod listen;
#[cfg(feature = "endpoint")]
pub mod sim;

pub use cipher::{Cipher, KeyLengthError};
pub use key::{BadKey, Key};
pub use listen::{
    listener::{Listener, MAX_CONNECTIONS, MAX_HELD},
    report::{Datagram, Heard, MAX_PAYLOAD, Payload, Silence, Stamp, Trouble},
};
