//! The declarations against the protocol's own tables, on every known build.

use std::fs;

use heck::ToUpperCamelCase;
use rift_messages::{Build, Builds, ClientEvent, Message, Packet};
use rift_tests::sample_path;

/// The words of each line of a `.layout` file.
fn lines(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(sample_path(&format!("../protocol/layouts/{name}.layout")));
    text.unwrap().lines().map(|line| line.split_whitespace().map(Into::into).collect()).collect()
}

/// Whether `build` is in the half-open range that follows a line's first word.
fn covers(line: &[String], build: Build) -> bool {
    let parts =
        |text: &str| text.split('.').map(|part| part.parse().unwrap()).collect::<Vec<u32>>();
    (parts(&line[1])..parts(&line[2])).contains(&parts(&build.to_string()))
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_message_has_its_command_and_route() {
    for message in Message::CATALOG.messages() {
        let lines = lines(message.name());
        let starting =
            |word| lines.iter().filter(move |line| line.first().is_some_and(|first| first == word));
        for build in Builds::ALL.iter().filter(|build| !build.is_placeholder()) {
            let at = format!("{} on {build}", message.name());
            let command = starting("command").find(|line| covers(line, build));
            assert_eq!(message.builds().contains(build), command.is_some(), "{at}");
            let Some(command) = command else { continue };
            if command[3] != "none" {
                assert_eq!(message.command(build), command[3].parse().ok(), "{at}");
            }
            let route =
                starting("sent").find(|line| line.len() == 4 || covers(line, build)).unwrap();
            let sent = message.sent(build).unwrap();
            let sender = if let [one] = sent.senders { one.name() } else { "both" };
            let ours = [sender, sent.channel.name(), sent.delivery.name()];
            assert_eq!(ours[..], route[route.len() - 3..], "{at}");
        }
    }
}

#[test]
#[ignore = "reads ../shared/samples"]
fn every_recorded_event_has_its_number() {
    let (lines, mut checked) = (lines("ClientEvent"), 0);
    for pair in lines.windows(2).filter(|pair| pair[0][0] == "layout") {
        let names = pair[1][2].strip_prefix("values=").unwrap().split(',');
        let builds: Vec<_> = Builds::ALL.iter().filter(|build| covers(&pair[0], *build)).collect();
        for (number, name) in names.map(|entry| entry.split_once(':').unwrap()) {
            for &build in &builds {
                let mut packet = ClientEvent::default().encode(build).unwrap();
                let header =
                    if rift_messages::builds!("..1.0.0.79").contains(build) { 8 } else { 5 };
                packet[header] = number.parse().unwrap();
                packet.resize(200, 0);
                let event = format!("{:?}", ClientEvent::decode(&packet, build).unwrap().event);
                assert_eq!(event.split('(').next(), Some(&*name.to_upper_camel_case()), "{build}");
                checked += 1;
            }
        }
    }
    assert!(checked > 6000, "{checked}");
}
