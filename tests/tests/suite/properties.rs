//! The public property check, on every message of ours.

use std::{num::NonZero, sync::Mutex, thread};

use rift_messages::{Message, Packet, wire::testing::Check};

#[test]
fn every_message_keeps_the_promises() {
    let (waiting, failures) = (Mutex::new(Message::CATALOG.messages()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().pop();
    let work = || {
        while let Some(message) = next() {
            if let Err(failure) = Check::default().run_one::<Message>(message.name()) {
                failures.lock().unwrap().push(failure.to_string());
            }
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn one_decoder_serves_the_whole_set() {
    let check = Check { cases: 2, seed: 1 };
    check.run::<Message>().unwrap_or_else(|failure| panic!("{failure}"));
}
