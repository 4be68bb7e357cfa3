//! Runs a check on each message, and reports all that is wrong together.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Write,
    num::NonZero,
    sync::Mutex,
    thread,
};

use rift_messages::{Build, Builds, Message, Packet, wire::schema};

use crate::spec::{Layout, SPEC};

/// What the checks of one message have found.
#[derive(Default)]
pub struct Findings {
    /// The build being checked.
    pub build: Option<Build>,
    /// Each name of the layout's, with what we call it instead.
    pub pairs: BTreeSet<String>,
    /// Each fault, with its builds and its first example.
    faults: BTreeMap<String, (Builds, String)>,
}

impl Findings {
    pub fn fault(&mut self, what: impl Into<String>, example: impl FnOnce() -> String) {
        let (builds, _) =
            self.faults.entry(what.into()).or_insert_with(|| (Builds::NONE, example()));
        *builds = builds.union(self.build.map_or(Builds::NONE, Builds::only));
    }
}

/// Checks each message that `RIFT_ONLY` picks, or else all, and panics if any has a fault.
pub fn for_each_message(check: impl Fn(&'static schema::Message, &mut Findings) + Sync) {
    let (waiting, done) = (Mutex::new(picked()), Mutex::new(BTreeMap::new()));
    let next = || waiting.lock().unwrap().pop();
    let work = || {
        while let Some(message) = next() {
            let mut findings = Findings::default();
            check(message, &mut findings);
            done.lock().unwrap().insert(message.name(), findings);
        }
    };
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));

    let (done, mut report) = (done.into_inner().unwrap(), String::new());
    for (name, findings) in done.iter().filter(|(_, findings)| !findings.faults.is_empty()) {
        writeln!(report, "{name}").unwrap();
        for (what, (builds, example)) in findings.faults.iter().take(8) {
            let on = if *builds == Builds::NONE { String::new() } else { format!(" on {builds}") };
            writeln!(report, "  {what}{on:.40}: {example:.260}").unwrap();
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

/// The same, with each message's layout.
pub fn for_each_layout(check: impl Fn(&'static Layout, &mut Findings) + Sync) {
    for_each_message(|message, findings| check(&SPEC.messages[message.name()], findings));
}

fn picked() -> Vec<&'static schema::Message> {
    let all = Message::CATALOG.messages();
    let Ok(only) = env::var("RIFT_ONLY") else { return all };
    let named = |name: &str| {
        let is_named = |it: &&schema::Message| it.name() == name || it.system() == name;
        let found: Vec<_> = all.iter().copied().filter(is_named).collect();
        assert!(!found.is_empty(), "RIFT_ONLY: there is no system or message {name:?}");
        found
    };
    only.split(',').flat_map(named).collect()
}
