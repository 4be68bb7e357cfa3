//! `probe`: one visit to a server, as a client without a screen.

mod errands;
mod recording;
mod report;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::Duration,
};

use rift_messages::{
    CameraLock, PlayerId,
    live::{Guest, GuestEvent, GuestLink, Parting, Udp, Unanswered},
};

use self::{errands::Errands, recording::Recording, report::Report};
use crate::{args::Probe, output::Output, stop::Stop};

/// The longest that one poll waits for a datagram.
const TICK: Duration = Duration::from_millis(10);
/// How long the server is given to answer the last errand, and then to acknowledge the goodbye.
const GRACE: Duration = Duration::from_secs(3);

pub fn run(args: &Probe, output: &Output) -> Result<(), Stop> {
    let mut guest = Guest::new(args.build, args.key.cipher(), PlayerId(args.player));
    guest.settings_mut().records = args.save.is_some();
    let mut visit = Visit {
        args,
        udp: Udp::new(socket_for(args.server).map_err(socket_failed)?),
        link: GuestLink::new(guest, args.server),
        recording: args.save.as_deref().map(|path| Recording::new(path, args.build)).transpose()?,
        report: Report::new(args, output),
        errands: Errands::new(args),
        playing_since: None,
        parting: None,
    };
    visit.stay()?;
    visit.check_pulse()?;
    visit.leave()?;
    Ok(visit.report.finish(&visit.link.guest)?)
}

/// A server on this machine is reached from a socket that no other machine can reach.
fn socket_for(server: SocketAddr) -> io::Result<UdpSocket> {
    let own: IpAddr = match server.ip() {
        IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    UdpSocket::bind((own, 0))
}

#[expect(clippy::needless_pass_by_value, reason = "it is for `map_err`")]
fn socket_failed(error: io::Error) -> Stop {
    format!("cannot use a UDP socket: {error}").into()
}

struct Visit<'a> {
    args: &'a Probe,
    udp: Udp,
    link: GuestLink,
    recording: Option<Recording>,
    report: Report<'a>,
    errands: Errands<'a>,
    playing_since: Option<Duration>,
    parting: Option<Parting>,
}

impl Visit<'_> {
    /// Joins and plays, until the time is up, an answer is overdue, or the server ends the visit.
    fn stay(&mut self) -> Result<(), Stop> {
        while self.parting.is_none() {
            let played = self.playing_since.map(|since| self.udp.now().saturating_sub(since));
            if let Some(played) = played {
                self.errands.run(played, &mut self.link.guest, &mut self.report)?;
            }
            if self.is_over(played) {
                break;
            }
            self.poll()?;
        }
        Ok(())
    }

    fn is_over(&self, played: Option<Duration>) -> bool {
        let is_overdue = |it: Unanswered| it.waited >= self.args.wait;
        let mut unanswered = self.link.guest.all_unanswered();
        let Some(played) = played else { return unanswered.any(is_overdue) };
        let Some(overtime) = played.checked_sub(self.args.play) else { return false };
        unanswered.all(is_overdue) && (self.errands.are_answered() || overtime >= GRACE)
    }

    /// A server that has crashed looks like an idle one, so the probe ends with a harmless message
    /// that the transport has to acknowledge.
    fn check_pulse(&mut self) -> Result<(), Stop> {
        let guest = &mut self.link.guest;
        let harmless = CameraLock { client: guest.client().id(), ..CameraLock::default() };
        if !guest.is_playing() || guest.send(&harmless).is_err() {
            return Ok(());
        }
        let since = self.udp.now();
        loop {
            self.poll()?;
            let endpoint = &self.link.endpoint;
            let mut connections = endpoint.connections().filter_map(|it| endpoint.info(it));
            if self.parting.is_some() || connections.all(|it| it.queued == 0) {
                return Ok(());
            } else if self.udp.now().saturating_sub(since) >= self.args.wait {
                return Ok(self.report.silence()?);
            }
        }
    }

    /// Reports what the server still owes, and says goodbye.
    fn leave(&mut self) -> Result<(), Stop> {
        if let Some((_, error)) = self.udp.take_failure() {
            self.report.unsent(&error)?;
        }
        let was_playing = self.link.guest.is_playing();
        if let Some(parting) = &self.parting {
            self.report.parting(parting, self.link.cause())?;
        } else {
            self.link.guest.all_unanswered().try_for_each(|it| self.report.unanswered(it))?;
            self.errands.report_unanswered(&mut self.report)?;
            self.link.guest.leave();
        }

        let deadline = self.udp.now() + GRACE;
        while !self.link.is_closed() && self.udp.now() < deadline {
            self.poll()?;
        }
        if was_playing && !self.link.is_closed() {
            self.report.ignored("the server has not acknowledged Exit")?;
        }
        Ok(())
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.link.poll(&mut self.udp, TICK).map_err(socket_failed)?;
        let now = self.udp.now();
        while let Some(event) = self.link.guest.poll_event() {
            match &event {
                GuestEvent::Playing => _ = self.playing_since.get_or_insert(now),
                GuestEvent::Heard(message) => self.errands.hear(message, &self.link.guest),
                GuestEvent::Left(parting) => _ = self.parting.get_or_insert(parting.clone()),
                GuestEvent::Payload { time, route, bytes } => {
                    self.recording.iter_mut().try_for_each(|it| it.write(*time, *route, bytes))?;
                }
                _ => {}
            }
            self.report.event(now, event, self.link.guest.client())?;
        }
        // So that nothing is lost if the probe is interrupted.
        self.recording.iter_mut().try_for_each(Recording::flush)?;
        Ok(self.report.flush()?)
    }
}
