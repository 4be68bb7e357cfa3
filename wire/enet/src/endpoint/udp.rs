//! Carrying an endpoint's datagrams over a socket.

use std::{
    io::{self, ErrorKind},
    net::{SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use super::host::Endpoint;

/// The most datagrams that one call reads, so that a flood cannot hold up the caller's loop.
const BURST: usize = 1024;
/// Any datagram fits, since some systems report a short buffer as an error.
const BUFFER_LEN: usize = 1 << 16;

/// A UDP socket and a clock, to drive an [`Endpoint`] from the user's own loop.
///
/// ```
/// use std::{net::UdpSocket, time::Duration};
///
/// use rift_enet::{
///     Cipher,
///     endpoint::{Config, Endpoint, Udp},
/// };
/// use rift_wire::build;
///
/// let mut server = Endpoint::server(Config::new(build!("4.20"), Cipher::new(b"sixteen byte key")?));
/// let mut udp = Udp::new(UdpSocket::bind("127.0.0.1:0")?);
/// while udp.now() < Duration::from_millis(30) {
///     udp.receive(&mut server, Duration::from_millis(10))?;
///     while let Some(event) = server.poll_event() {
///         println!("{event:?}");
///     }
///     udp.send(&mut server);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Udp {
    socket: UdpSocket,
    start: Instant,
    buffer: Box<[u8]>,
    failure: Option<(SocketAddr, io::Error)>,
}

impl Udp {
    /// Takes over a bound socket. Whether that blocks, and for how long, is set for each read.
    #[must_use]
    pub fn new(socket: UdpSocket) -> Self {
        Self { socket, start: Instant::now(), buffer: vec![0; BUFFER_LEN].into(), failure: None }
    }

    /// The socket.
    #[must_use]
    pub fn socket(&self) -> &UdpSocket {
        &self.socket
    }

    /// The time that the endpoint is given: how long ago this was made.
    #[must_use]
    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Waits up to `wait` for a datagram, and gives `endpoint` that and the others that have come.
    /// With a wait of zero it does not block.
    ///
    /// # Errors
    /// If the socket fails. A peer that cannot be reached is no failure.
    pub fn receive(&mut self, endpoint: &mut Endpoint, wait: Duration) -> io::Result<()> {
        if !wait.is_zero() {
            self.socket.set_nonblocking(false)?;
            self.socket.set_read_timeout(Some(wait))?;
            self.read(endpoint)?;
        }
        self.socket.set_nonblocking(true)?;
        for _ in 0..BURST {
            if !self.read(endpoint)? {
                break;
            }
        }
        Ok(())
    }

    /// Reads once, and says whether there may be more.
    fn read(&mut self, endpoint: &mut Endpoint) -> io::Result<bool> {
        match self.socket.recv_from(&mut self.buffer) {
            Ok((len, from)) => endpoint.receive(self.now(), from, &self.buffer[..len]),
            Err(error) => match error.kind() {
                ErrorKind::WouldBlock | ErrorKind::TimedOut => return Ok(false),
                // Except for the interrupt, these report that an earlier datagram was not
                // delivered.
                ErrorKind::Interrupted
                | ErrorKind::ConnectionRefused
                | ErrorKind::ConnectionReset
                | ErrorKind::HostUnreachable
                | ErrorKind::NetworkUnreachable => {}
                _ => return Err(error),
            },
        }
        Ok(true)
    }

    /// [Flushes](Endpoint::flush) `endpoint`, and sends its datagrams.
    ///
    /// One that the system refuses counts as lost, since a stranger can name an address that nothing
    /// can be sent to. [`take_failure`](Self::take_failure) tells of it.
    pub fn send(&mut self, endpoint: &mut Endpoint) {
        endpoint.flush(self.now());
        while let Some((to, datagram)) = endpoint.poll_datagram() {
            if let Err(error) = self.socket.send_to(datagram, to) {
                self.failure = Some((to, error));
            }
        }
    }

    /// Where the latest datagram that could not be sent was to go, and why it could not.
    pub fn take_failure(&mut self) -> Option<(SocketAddr, io::Error)> {
        self.failure.take()
    }
}

impl std::fmt::Debug for Udp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Udp").field("socket", &self.socket).finish_non_exhaustive()
    }
}
