//! What a datagram starts with, which the game changed twice.

use std::{net::SocketAddrV4, sync::LazyLock};

use bytes::{Buf, BufMut};
use rift_builds::{Build, Builds};

use super::error::{ReadError, WriteError};

/// One of the three layouts of a [`Header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeaderForm {
    /// ENet's own, before 3.03: four bytes of session id and two of peer id.
    Stock,
    /// From 3.03: a byte for each.
    Compact,
    /// On 4.20: an address check, and then the compact form.
    Checked,
}

impl HeaderForm {
    /// Every one of them, the oldest first.
    pub const ALL: [Self; 3] = [Self::Stock, Self::Compact, Self::Checked];

    /// The form that `build` uses.
    #[must_use]
    pub fn of(build: Build) -> Self {
        Self::ALL.into_iter().find(|form| form.builds().contains(build)).unwrap_or(Self::Checked)
    }

    /// The builds that use this form.
    #[must_use]
    pub fn builds(self) -> Builds {
        static BUILDS: LazyLock<[Builds; 3]> = LazyLock::new(|| {
            ["..3.03", "3.03..4.20", "4.20"]
                .map(|text| text.parse().expect("these are known builds"))
        });
        BUILDS[self as usize]
    }

    /// The peer id that stands for none. It has every bit of the field set.
    const fn no_peer(self) -> u16 {
        match self {
            Self::Stock => 0x7fff,
            Self::Compact | Self::Checked => 0x7f,
        }
    }
}

/// The start of a datagram.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Header {
    /// See [`Header::address_check`]. Only [`HeaderForm::Checked`] has it, and nobody tests it.
    pub address_check: u32,
    /// The client's choice, which both ends repeat.
    pub session: u32,
    /// The id that the receiver gave this connection. A client has none until it is verified.
    pub peer: Option<u16>,
    /// The sender's clock in milliseconds, which acknowledgements echo.
    pub sent_time: Option<u16>,
}

impl Header {
    /// Takes a header off the front of `bytes`.
    ///
    /// # Errors
    /// If they end too soon.
    #[inline(always)]
    pub fn read(form: HeaderForm, bytes: &mut &[u8]) -> Result<Self, ReadError> {
        let address_check = if form == HeaderForm::Checked { bytes.try_get_u32()? } else { 0 };
        let (session, word) = match form {
            HeaderForm::Stock => (bytes.try_get_u32_le()?, bytes.try_get_u16()?),
            _ => (bytes.try_get_u8()?.into(), bytes.try_get_u8()?.into()),
        };
        // The bit above the peer id says that a time follows.
        let sent_time = (word > form.no_peer()).then(|| bytes.try_get_u16()).transpose()?;
        let peer = Some(word & form.no_peer()).filter(|peer| *peer != form.no_peer());
        Ok(Self { address_check, session, peer, sent_time })
    }

    /// Appends the header to `out`.
    ///
    /// # Errors
    /// If an id is too large for `form`. Then nothing is appended.
    #[inline(always)]
    pub fn write(&self, form: HeaderForm, out: &mut Vec<u8>) -> Result<(), WriteError> {
        if let Some(peer) = self.peer.filter(|peer| *peer >= form.no_peer()) {
            return Err(WriteError::Peer(peer));
        }
        let time_flag = self.sent_time.map_or(0, |_| form.no_peer() + 1);
        let word = self.peer.unwrap_or(form.no_peer()) | time_flag;
        if form == HeaderForm::Stock {
            out.put_u32_le(self.session);
            out.put_u16(word);
        } else {
            let session = self.session.try_into().or(Err(WriteError::Session(self.session)))?;
            if form == HeaderForm::Checked {
                out.put_u32(self.address_check);
            }
            out.put_slice(&[session, word.to_le_bytes()[0]]);
        }
        if let Some(time) = self.sent_time {
            out.put_u16(time);
        }
        Ok(())
    }

    /// What a 4.20 client puts first in its datagrams for `server`.
    #[must_use]
    pub fn address_check(server: SocketAddrV4) -> u32 {
        const SALT: [u8; 4] = [0x98, 0x2e, 0x3f, 0x3c];
        const POLYNOMIAL: u32 = 0x04c1_1db7;
        // Unlike a usual CRC, it feeds each byte in at the low end, and never flushes them through.
        let step = |sum: u32, _| sum << 1 ^ if sum >> 31 == 1 { POLYNOMIAL } else { 0 };
        let bytes = server.ip().octets().into_iter().chain(server.port().to_le_bytes()).chain(SALT);
        !bytes.fold(u32::MAX, |sum, byte| (0..8).fold(sum, step) ^ u32::from(byte))
    }
}
