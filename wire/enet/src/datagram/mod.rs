//! The parts of one datagram: a [`Header`], and then [`Command`]s back to back.
//!
//! ```
//! use rift_enet::datagram::{Action, Command, Header, HeaderForm};
//!
//! let form = HeaderForm::of("4.17".parse()?);
//! let datagram = [0x29, 0x80, 0, 32, 0x86, 3, 0, 1, 0, 2, b'h', b'i'];
//!
//! let mut rest = &datagram[..];
//! let header = Header::read(form, &mut rest)?;
//! let command = Command::read(form, &mut rest)?;
//! assert_eq!((header.peer, header.sent_time), (Some(0), Some(32)));
//! assert_eq!((command.channel, command.action), (3, Action::Reliable(b"hi")));
//!
//! let mut written = Vec::new();
//! header.write(form, &mut written)?;
//! command.write(form, &mut written)?;
//! assert_eq!(written, datagram);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod error;
mod header;

pub use command::{Action, Bandwidth, Command, Fragment, Terms, Throttle};
pub use error::{ReadError, WriteError};
pub use header::{Header, HeaderForm};
