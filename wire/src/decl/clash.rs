//! Two members of a set may claim the same command or name. If their ranks differ, one takes
//! precedence. If not, it is a compile error, which is raised here.

use super::{Catalog, Message, message::Sent, sentence::Sentence, sound::same_text};
use crate::base::{Builds, Family, Sender};

/// A member's precedence, highest first: a message that the set lists itself, then a set from the
/// same crate, then a set from another. So a library can add messages without breaking the sets of
/// its users.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Message,
    OwnSet,
    ForeignSet,
}

impl Rank {
    /// The rank of `member` in a set that the crate `krate` declares.
    pub(super) const fn of(member: Catalog, krate: &str) -> Self {
        match member {
            Catalog::Set(set) if same_text(set.krate, krate) => Self::OwnSet,
            Catalog::Set(_) => Self::ForeignSet,
            _ => Self::Message,
        }
    }
}

/// How many buckets each pair of family and sender has. Higher commands share buckets with others.
const LANE: usize = 512;
const BUCKETS: usize = LANE * Family::ALL.len() * Sender::ALL.len();
/// How many hashes a name can have. It is a prime.
const NAMES: usize = 262_139;
const WORDS: usize = Builds::NONE.0.len();

/// The names and commands of the messages checked so far, by hash: a bit for each name, and a set
/// of builds for each command. Comparing every pair of 300 messages would take the compiler
/// seconds, so a message is compared with the others only if its hash is taken.
struct Claims {
    names: [u64; NAMES.div_ceil(64)],
    commands: [[u64; WORDS]; BUCKETS],
}

/// Checks the members of a set that the crate `krate` declares.
///
/// # Panics
/// If two of one rank share a name, or a command on some build. That is a compile error at the
/// caller.
#[track_caller]
#[expect(clippy::large_stack_arrays, reason = "it runs in the compiler, which has no heap")]
pub const fn check_set(members: &[Catalog], krate: &str) {
    each!(rank in &[Rank::Message, Rank::OwnSet, Rank::ForeignSet] => {
        let mut claims = Claims { names: [0; _], commands: [[0; WORDS]; _] };
        let mut place = 0;
        while place < members.len() {
            if Rank::of(members[place], krate) as u8 == *rank as u8 {
                let earlier = Earlier { members: members.split_at(place).0, rank: *rank, krate };
                claims.enter(members[place], &earlier);
            }
            place += 1;
        }
    });
}

/// The members before the one being checked. Only those of the same `rank` can clash with it.
struct Earlier<'a> {
    members: &'a [Catalog],
    rank: Rank,
    krate: &'a str,
}

impl Claims {
    #[track_caller]
    const fn enter(&mut self, member: Catalog, earlier: &Earlier<'_>) {
        match member {
            Catalog::Set(set) => {
                each!(inner in set.members => self.enter(*inner, earlier));
            }
            Catalog::Message(message) if self.is_suspect(message) => {
                each!(other in earlier.members => {
                    if Rank::of(*other, earlier.krate) as u8 == earlier.rank as u8 {
                        compare(*other, message);
                    }
                });
            }
            _ => {}
        }
    }

    /// Records the name and commands of `message`, and returns whether any may be taken already.
    const fn is_suspect(&mut self, message: &Message) -> bool {
        let mut hash = 0;
        each!(byte in message.name().as_bytes() => hash = (hash * 131 + *byte as usize) % NAMES);
        let (names, bit) = (&mut self.names[hash / 64], 1 << (hash % 64));
        let mut is_suspect = *names & bit != 0;
        *names |= bit;
        each!((route, sent) in message.routes => {
            each!(sender in sent.senders => {
                let lane = (2 * sent.family as usize + *sender as usize) * LANE;
                each!((builds, command) in message.commands => {
                    let taken = &mut self.commands[(lane + *command as usize) % BUCKETS];
                    // The methods of `Builds` are not used, because in a constant one call costs as
                    // much as this whole loop.
                    let mut at = 0;
                    while at < WORDS {
                        let claimed = builds.0[at] & route.0[at];
                        is_suspect |= taken[at] & claimed != 0;
                        taken[at] |= claimed;
                        at += 1;
                    }
                });
            });
        });
        is_suspect
    }
}

#[track_caller]
const fn compare(member: Catalog, second: &Message) {
    match member {
        Catalog::Set(set) => {
            each!(inner in set.members => compare(*inner, second));
        }
        Catalog::Message(first) if same_text(first.name(), second.name()) => {
            let name = first.name();
            Sentence::of(&["this set has two messages named `", name, "`; rename or remove one"])
                .panic();
        }
        Catalog::Message(first) => {
            each!((builds, command) in second.commands => {
                each!((others, other) in first.commands => if *other == *command {
                    compare_on(builds.intersection(*others), *command, first, second);
                });
            });
        }
        Catalog::Unknown => {}
    }
}

/// Compares two messages on the `builds` where both have `command`.
#[track_caller]
const fn compare_on(mut builds: Builds, command: u16, first: &Message, second: &Message) {
    while let Some(build) = builds.first() {
        builds = builds.difference(Builds::only(build));
        if let (Some(one), Some(other)) = (first.sent(build), second.sent(build))
            && let Some(sender) = shared_sender(one, other)
        {
            let mut text = Sentence::of(&["`", first.name(), "` and `", second.name(), "`"]);
            text.push(" are both the ").push(sender.name()).push("'s command ");
            text.number(command as u32).push(" on ").build(build);
            text.push("; change one's command or builds").panic();
        }
    }
}

const fn shared_sender(one: &Sent, other: &Sent) -> Option<Sender> {
    let is_one_family = one.family as u8 == other.family as u8;
    each!(sender in one.senders => if is_one_family && other.is_by(*sender) {
        return Some(*sender);
    });
    None
}
