//! The transport of old League of Legends clients: ENet 1.2.5, with Blowfish over each payload.
//!
//! It knows no message, file or socket.
//!
//! | To | Use |
//! |---|---|
//! | turn captured datagrams into deciphered payloads | [`Listener`] |
//! | read a key as a client is given it | [`Key`] |
//! | encipher or decipher, with a key of any length | [`Cipher`] |
//! | read or write the parts of one datagram | [`datagram`] |

mod cipher;
pub mod datagram;
mod key;
mod listen;

pub use cipher::{Cipher, KeyLengthError};
pub use key::{BadKey, Key};
pub use listen::{
    listener::{Listener, MAX_CONNECTIONS, MAX_HELD},
    report::{Datagram, Heard, MAX_PAYLOAD, Payload, Silence, Stamp, Trouble},
};
