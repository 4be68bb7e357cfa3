//! Runs a check on each message, and reports all that is wrong together.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Write,
    num::NonZero,
    sync::Mutex,
    thread,
};

use rift_messages::{Build, Builds, Message, Packet};

use crate::{
    names,
    spec::{Layout, SPEC},
};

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

    pub fn pairs_are_reviewed(&mut self, layout: &Layout) {
        let new = names::unreviewed(layout, &self.pairs);
        if !new.is_empty() {
            self.build = None;
            self.fault("has names to review, with RIFT_BLESS=1", || new.join(", "));
        }
    }
}

/// Checks the messages that `RIFT_ONLY` picks, or else all, and panics if any has a fault.
pub fn for_each_message(check: impl Fn(&'static Layout, &mut Findings) + Sync) {
    let (declared, missing): (Vec<_>, Vec<_>) =
        picked().into_iter().partition(|layout| Message::CATALOG.named(&layout.name).is_some());
    let (waiting, done) = (Mutex::new(declared), Mutex::new(BTreeMap::new()));
    let next = || waiting.lock().unwrap().pop();
    let work = || {
        while let Some(layout) = next() {
            let mut findings = Findings::default();
            check(layout, &mut findings);
            done.lock().unwrap().insert(&*layout.name, findings);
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
    if !missing.is_empty() {
        let names: Vec<_> = missing.iter().map(|layout| &*layout.name).collect();
        let line = format!("not declared: {}", names.join(" "));
        if env::var("RIFT_ONLY").is_ok() { println!("{line}") } else { report += &line }
    }
    assert!(report.is_empty(), "\n{report}");
}

fn picked() -> Vec<&'static Layout> {
    let Ok(only) = env::var("RIFT_ONLY") else { return SPEC.messages.values().collect() };
    let named = |name: &str| {
        let is_named = |layout: &&Layout| layout.name == name || layout.system == name;
        let found: Vec<_> = SPEC.messages.values().filter(is_named).collect();
        assert!(!found.is_empty(), "RIFT_ONLY: there is no system or message {name:?}");
        found
    };
    only.split(',').flat_map(named).collect()
}
