//! Both ends on their endpoints.

use std::{
    net::{SocketAddr, UdpSocket},
    time::Duration,
};

use rift_messages::{
    Build, ClientId, PlayerId, Winner, build,
    live::{
        Cause, Departure, Guest, GuestEvent, GuestLink, HostEvent, HostLink, Parting, Phase, Step,
        Udp,
        sim::{Conditions, Wire},
    },
};

use crate::table::{host, key};

fn address(last: u8) -> SocketAddr {
    ([192, 0, 2, last], 5119).into()
}

struct Net {
    wire: Wire,
    server: HostLink,
    clients: [GuestLink; 2],
    events: Vec<HostEvent>,
}

impl Net {
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let (build, end) = (self.server.host.build(), self.wire.now() + Duration::from_secs(90));
        while !is_done(self) {
            assert!(self.wire.now() < end, "{build}: {:#?}", self.events);
            self.wire.advance(Duration::from_millis(25));
            self.server.poll(&mut (&mut self.wire, address(1)), Duration::ZERO).unwrap();
            self.events.extend(std::iter::from_fn(|| self.server.host.poll_event()));
            for (client, last) in self.clients.iter_mut().zip(2..) {
                client.poll(&mut (&mut self.wire, address(last)), Duration::ZERO).unwrap();
                while let Some(event) = client.guest.poll_event() {
                    let is_bad =
                        matches!(event, GuestEvent::Finding(_) | GuestEvent::Unreadable { .. });
                    assert!(!is_bad, "{build}: {event:?}");
                }
            }
        }
    }

    fn all_play(&self) -> bool {
        self.clients.iter().all(|it| it.guest.is_playing() && it.guest.unanswered().is_none())
    }
}

#[test]
fn two_guests_join_drop_return_and_finish_over_a_bad_wire_on_every_build() {
    for (seed, build) in (0..).zip(Build::all()) {
        let client = |id| GuestLink::new(Guest::new(build, key(), PlayerId(id)), address(1));
        let (wire, server) = (Wire::new(seed, Conditions::LOSSY), HostLink::new(host(build, 2)));
        let mut net = Net { wire, server, clients: [1, 2].map(client), events: Vec::new() };
        net.until(Net::all_play);

        net.wire.cut(address(2));
        net.until(|net| net.events.contains(&HostEvent::Left(ClientId(0), Departure::Lost)));
        net.wire.mend(address(2));
        net.clients[1].guest.restart();
        net.clients.iter_mut().for_each(GuestLink::reconnect);
        let is_return = |event: &&HostEvent| matches!(event, HostEvent::Returned { .. });
        net.until(|net| net.events.iter().filter(is_return).count() == 2 && net.all_play());

        net.server.host.end(Winner::Order);
        net.until(|net| net.server.host.phase() == Phase::Over);
        assert!(net.events.contains(&HostEvent::Finished(ClientId(0))), "{build}");
        assert!(net.clients.iter().all(|it| it.guest.finish().is_empty()), "{build}");
    }
}

#[test]
fn a_guest_says_that_nobody_is_there() {
    let mut wire = Wire::new(0, Conditions::PERFECT);
    let mut client = GuestLink::new(Guest::new(build!("4.20"), key(), PlayerId(1)), address(1));
    while !client.is_closed() && wire.now() < Duration::from_secs(60) {
        wire.advance(Duration::from_millis(50));
        client.poll(&mut (&mut wire, address(2)), Duration::ZERO).unwrap();
    }
    let left = GuestEvent::Left(Parting::Disconnected(Some(Step::Connect)));
    assert_eq!((client.guest.poll_event(), client.cause()), (Some(left), Some(Cause::Unanswered)));
}

#[test]
fn guests_connect_again_if_the_server_has_given_up_their_handshakes() {
    let build = build!("4.20");
    let client = |id| GuestLink::new(Guest::new(build, key(), PlayerId(id)), address(1));
    let (wire, server) = (Wire::new(0, Conditions::PERFECT), HostLink::new(host(build, 2)));
    let mut net = Net { wire, server, clients: [1, 2].map(client), events: Vec::new() };
    let registers =
        |it: &GuestLink| it.guest.unanswered().is_some_and(|it| it.step == Step::Register);
    net.until(|net| net.clients.iter().all(registers));

    net.server = HostLink::new(host(build, 2));
    net.until(Net::all_play);
    assert!(net.wire.now() < Duration::from_secs(10), "{:?}", net.wire.now());
}

#[test]
fn a_guest_joins_over_loopback() {
    let build = build!("4.20");
    let [mut near, mut far] = [(); 2].map(|()| Udp::new(UdpSocket::bind("127.0.0.1:0").unwrap()));
    let mut guest = Guest::new(build, key(), PlayerId(1));
    guest.settings_mut().load_time = Duration::ZERO;
    let mut server = HostLink::new(host(build, 1));
    let mut client = GuestLink::new(guest, far.socket().local_addr().unwrap());
    while !client.guest.is_playing() && near.now() < Duration::from_secs(60) {
        server.poll(&mut far, Duration::from_millis(1)).unwrap();
        client.poll(&mut near, Duration::from_millis(1)).unwrap();
    }
    assert!(client.guest.is_playing(), "{:?}", client.guest.unanswered());
}

// A game may run each match on a thread of its own.
const _: () = {
    const fn can_be_sent<T: Send>() {}
    can_be_sent::<(HostLink, GuestLink)>();
};
