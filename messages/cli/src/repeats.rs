//! Keeping complaints that repeat from flooding a terminal.

/// How many complaints of one kind are shown, and of how many kinds.
const PER_KIND: u64 = 3;
const KINDS: usize = 12;

/// The complaints so far, by kind. Two are of one kind if only their numbers and quotations differ.
#[derive(Default)]
pub struct Repeats {
    kinds: Vec<Kind>,
    /// How many came of kinds that there was no room for.
    others: u64,
}

struct Kind {
    wording: String,
    /// The first complaint.
    example: String,
    count: u64,
}

impl Repeats {
    /// Counts `complaint`, and says whether to show it.
    pub fn admits(&mut self, complaint: &str) -> bool {
        let wording = wording(complaint);
        if let Some(kind) = self.kinds.iter_mut().find(|kind| kind.wording == wording) {
            kind.count += 1;
            return kind.count <= PER_KIND;
        }
        let has_room = self.kinds.len() < KINDS;
        if has_room {
            self.kinds.push(Kind { wording, example: complaint.into(), count: 1 });
        } else {
            self.others += 1;
        }
        has_room
    }

    /// Lines that account for every complaint that was not shown.
    pub fn held_back(&self) -> impl Iterator<Item = String> {
        let repeated = self.kinds.iter().filter(|kind| kind.count > PER_KIND);
        let others = (self.others > 0).then(|| format!("{} more of other kinds", self.others));
        repeated
            .map(|kind| format!("{} more like {}", kind.count - PER_KIND, kind.example))
            .chain(others)
    }
}

/// The letters of `complaint` that are outside quotes.
fn wording(complaint: &str) -> String {
    let unquoted = complaint.split(['"', '\'']).step_by(2);
    unquoted.flat_map(str::chars).filter(char::is_ascii_alphabetic).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_complaint_is_shown_or_counted() {
        let mut repeats = Repeats::default();
        let alike = ('a'..='z').zip(1..).map(|(c, line)| format!("line {line}: '{c}' is not hex"));
        let unlike = ('a'..='z').map(|c| format!("line 30: field {c} is cut short"));
        assert_eq!(alike.chain(unlike).filter(|it| repeats.admits(it)).count(), 3 + 11);
        assert_eq!(
            repeats.held_back().collect::<Vec<_>>(),
            ["23 more like line 1: 'a' is not hex", "15 more of other kinds"]
        );
    }
}
