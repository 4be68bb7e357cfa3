//! The reviewed pairs of names, a file for each system.
//!
//! A field of the layout's and one of ours are a pair if they have the same place in a packet.
//! Where their names differ, or the value is converted, the pair has a line. Two fields of one type
//! that were swapped would pass every other check, and show here.

use std::{collections::BTreeSet, fs, path::PathBuf, sync::Mutex};

use crate::{
    is_blessing,
    report::Findings,
    spec::{Field, Layout},
};

fn file(layout: &Layout) -> PathBuf {
    let name = format!("tests/protocol/names/{}.txt", layout.system);
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn lines(layout: &Layout) -> BTreeSet<String> {
    fs::read_to_string(file(layout)).unwrap_or_default().lines().map(Into::into).collect()
}

/// Faults the pairs that a message's file lacks. When blessing, they replace its lines.
pub fn review(layout: &Layout, findings: &mut Findings) {
    static FILES: Mutex<()> = Mutex::new(());
    let _turn = FILES.lock().unwrap();
    let (mut lines, line) = (lines(layout), |pair: &String| format!("{} {pair}", layout.name));
    if is_blessing() {
        lines.retain(|line| line.split(' ').next() != Some(&layout.name));
        lines.extend(findings.pairs.iter().map(line));
        let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        fs::write(file(layout), text).unwrap();
    }
    let new: Vec<_> = findings.pairs.iter().map(line).filter(|it| !lines.contains(it)).collect();
    if !new.is_empty() {
        findings.build = None;
        findings.fault("has names to review, with RIFT_BLESS=1", || new.join(", "));
    }
}

/// A field's path in the layout, without the names of bit words and of a list's entries.
pub fn their_path(field: &Field) -> String {
    let (mut names, mut is_entry) = (Vec::new(), false);
    for node in field.within.iter().chain([&field.node]) {
        if !is_entry && node.kind != "bits" {
            names.push(&*node.name);
        }
        is_entry = node.kind == "list";
    }
    names.join(".")
}

/// A path of `explain`'s, without its indices.
pub fn our_path(path: &str) -> String {
    path.split(['[', ']']).step_by(2).collect()
}

/// The two paths without the ending that they share, unless they are the same but for spelling.
pub fn pair(theirs: &str, ours: &str) -> Option<String> {
    fn letters(path: &str) -> impl Iterator<Item = u8> {
        path.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
    }
    if letters(theirs).eq(letters(ours)) {
        return None;
    }
    let cuts = |path: &str| path.match_indices('.').map(|(at, _)| at).collect::<Vec<_>>();
    for their_cut in cuts(theirs) {
        let is_same = |cut: &usize| letters(&theirs[their_cut..]).eq(letters(&ours[*cut..]));
        if let Some(our_cut) = cuts(ours).into_iter().find(is_same) {
            return Some(format!("{}.* -> {}.*", &theirs[..their_cut], &ours[..our_cut]));
        }
    }
    Some(format!("{theirs} -> {ours}"))
}
