//! JSON that users have stored must open, whole, in every release. `stored.jsonl` holds lines that
//! released versions wrote, each with its build and bytes. Add to it; never change a line.

use rift_messages::{Message, Packet};
use rift_tests::{hex, json};

#[test]
fn stored_json_encodes_to_the_bytes_it_came_from() {
    let mut names = std::collections::BTreeSet::new();
    for line in include_str!("stored.jsonl").lines() {
        let case = json(line);
        let message: Message = serde_json::from_str(case["json"].as_str().unwrap()).unwrap();
        let build = case["build"].as_str().unwrap().parse().unwrap();
        assert_eq!(message.encode(build).unwrap(), hex(case["hex"].as_str().unwrap()), "{line}");
        names.insert(message.name());
    }
    assert!(names.len() > 50, "each message, and an unknown one");
}
