//! An interpreter of the protocol's `.layout` files. It shares no code with the codec, and reads
//! the files as `shared/protocol/FORMAT.md` describes them.

mod make;
mod parse;
mod read;

use std::{collections::BTreeMap, fs, sync::LazyLock};

pub use make::{Maker, Manner};
use parse::Node;
pub use parse::{Layout, Version};
pub use read::{Field, Reading, Sent};
use rift_tests::{sample, sample_path};

/// All of the files, read once.
pub static SPEC: LazyLock<Spec> = LazyLock::new(Spec::load);

pub struct Spec {
    /// The listed builds, oldest first.
    pub builds: Vec<Version>,
    pub messages: BTreeMap<String, Layout>,
    records: BTreeMap<String, Layout>,
    headers: BTreeMap<String, Layout>,
}

impl Spec {
    fn load() -> Self {
        let builds = sample("../protocol/builds.txt").lines().map(Version::new).collect();
        let [mut messages, mut records, mut headers] = [const { BTreeMap::new() }; 3];
        for entry in fs::read_dir(sample_path("../protocol/layouts")).unwrap() {
            let layout = Layout::parse(&fs::read_to_string(entry.unwrap().path()).unwrap());
            let group = match &*layout.kind {
                "message" => &mut messages,
                "record" => &mut records,
                _ => &mut headers,
            };
            group.insert(layout.name.clone(), layout);
        }
        Self { builds, messages, records, headers }
    }

    /// The most known values that any one field of a message has.
    pub fn most_values(&self, layout: &Layout, build: &Version) -> usize {
        self.most_among(layout.body(build).unwrap_or_default(), build)
    }

    fn most_among(&self, nodes: &[Node], build: &Version) -> usize {
        let of = |node: &Node| {
            let shared = self.records.get(&node.kind).map_or(0, |it| self.most_values(it, build));
            node.known.len().max(shared).max(self.most_among(&node.children, build))
        };
        nodes.iter().map(of).max().unwrap_or(0)
    }

    /// The header that a channel's messages have.
    fn header(&self, channel: &str, build: &Version) -> &Layout {
        &self.headers[match channel {
            "registration" => "registration",
            "chat" if self.headers["chat"].body(build).is_some() => "chat",
            "chat" | "roster" => "session",
            _ => "game",
        }]
    }
}

/// The number of a channel, from the table in `framing.md`.
pub fn channel_number(name: &str, build: &Version) -> u8 {
    let names = ["registration", "requests", "clock", "events", "transient", "chat", "roster"];
    let place = (0..).zip(names).find(|(_, own)| *own == name).unwrap().0;
    place + u8::from(name == "roster" && *build >= Version::new("3.13.0.399"))
}
