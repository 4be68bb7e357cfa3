//! Where each message exists, and how it travels.

use std::collections::BTreeSet;

use rift_messages::{Build, Message, Packet};

use crate::{report::for_each_layout, spec::SPEC};

#[test]
#[ignore = "reads ../shared"]
fn each_message_has_the_builds_commands_and_route_of_its_layout() {
    let declared: BTreeSet<_> = Message::CATALOG.messages().iter().map(|it| it.name()).collect();
    assert_eq!(declared, SPEC.messages.keys().map(String::as_str).collect());
    for_each_layout(|layout, findings| {
        let message = Message::CATALOG.named(&layout.name).unwrap();
        if message.system() != layout.system {
            findings.fault(format!("belongs in {}", layout.system), || message.module.into());
        }
        for version in &SPEC.builds {
            let build: Build = version.to_string().parse().unwrap();
            let ours = message.sent(build).map(|sent| {
                let senders: Vec<_> = sent.senders.iter().map(|sender| sender.name()).collect();
                (
                    message.command(build).unwrap(),
                    senders,
                    sent.channel.name(),
                    sent.delivery.name(),
                )
            });
            let theirs = layout.exists(version).then(|| {
                let command = layout.command(version).unwrap_or(0);
                (command, layout.senders(), &*layout.channel, &*layout.delivery)
            });
            if ours != theirs {
                findings.build = Some(build);
                findings.fault("is sent otherwise", || format!("{ours:?}, not {theirs:?}"));
            }
        }
    });
}
