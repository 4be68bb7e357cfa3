//! Telling a build from its packets. The tool's tests do so for the real captures.

use proptest::{
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};
use rift_messages::{
    Build, Message, Packet, Sender,
    wire::{Detector, schema::Sent, testing},
};

#[test]
fn each_build_is_among_those_that_its_own_packets_fit_best() {
    let mut runner = TestRunner::deterministic();
    for build in Build::all() {
        let mut detector = Detector::default();
        for message in Message::CATALOG.messages() {
            let Some(route) = message.sent(build).map(Sent::route) else { continue };
            let packet = testing::packets(message, build, testing::Style::Clean);
            let packet = packet.new_tree(&mut runner).unwrap().current();
            detector.add_from(&packet, route.sender, route.channel.number(build));
        }
        let best = detector.rank::<Message>().remove(0);
        assert!(best.is_telling() && best.builds.contains(build), "{build}: {best:?}");
        assert!(best.builds.iter().count() <= 5, "{build}: {}", best.builds);
    }
}

#[test]
fn noise_seldom_tells_a_build_and_much_noise_never() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut is_telling = |count: usize| {
        let (mut detector, sender) = (Detector::default(), *rng.choice(Sender::ALL).unwrap());
        for _ in 0..count {
            let noise: Vec<_> = (0..rng.usize(5..80)).map(|_| rng.u8(..)).collect();
            detector.add_from(&noise, sender, 3);
        }
        detector.rank::<Message>()[0].is_telling()
    };
    for (count, tries, allowed) in [(1, 300, 3), (5, 100, 2), (30, 30, 0), (500, 2, 0)] {
        let told = (0..tries).filter(|_| is_telling(count)).count();
        assert!(told <= allowed, "{told} of {tries} times for {count} packets");
    }
}

#[test]
fn short_packets_tell_a_build_only_from_three_on() {
    let mut detector = Detector::default();
    let tells = ["5101000040", "e00100004001", "e00200004000"].map(|packet| {
        detector.add(&rift_tests::hex(packet));
        detector.rank::<Message>()[0].is_telling()
    });
    assert_eq!(tells, [false, false, true]);
}

#[test]
fn a_detector_keeps_about_a_megabyte_however_much_it_is_given() {
    let mut detector = Detector::default();
    let packets = (0..250).flat_map(|command| (1000..1064).map(move |len| vec![command; len]));
    let used = allocation_counter::measure(|| packets.for_each(|packet| detector.add(&packet)));
    assert!(used.bytes_current < 2 << 20, "{used:?}");
}
