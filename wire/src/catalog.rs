//! The messages of a set, and the table that finds one by its command.

use crate::{Build, Sender, schema::Message};

/// The messages that a [`Packet`](crate::Packet) type can be.
#[derive(Clone, Copy, Debug)]
pub enum Catalog {
    /// One message.
    Message(&'static Message),
    /// A set: its members, which may be sets themselves.
    Set(&'static Dispatch),
    /// Any message, as bytes.
    Unknown,
}

impl Catalog {
    /// Every message, in the order of declaration.
    #[must_use]
    pub fn messages(self) -> Vec<&'static Message> {
        match self {
            Self::Message(message) => vec![message],
            Self::Set(set) => set.members.iter().flat_map(|member| member.messages()).collect(),
            Self::Unknown => Vec::new(),
        }
    }

    /// The message that `sender` sends under `command` on `build`.
    #[must_use]
    #[inline]
    pub const fn find(
        self,
        build: Build,
        sender: Sender,
        command: u16,
    ) -> Option<&'static Message> {
        match self {
            Self::Message(message) if message.answers_to(build, sender, command) => Some(message),
            Self::Set(set) => set.find(build, sender, command),
            _ => None,
        }
    }

    /// The message with this name.
    #[must_use]
    pub const fn named(self, name: &str) -> Option<&'static Message> {
        match self {
            Self::Message(message) if same_text(message.name(), name) => Some(message),
            Self::Set(set) => first_named(set.members, name),
            _ => None,
        }
    }

    /// Whether a command without a layout is kept as [`Unknown`](crate::Unknown).
    #[must_use]
    pub const fn keeps_unknown(self) -> bool {
        match self {
            Self::Message(_) => false,
            Self::Set(set) => set.keeps_unknown,
            Self::Unknown => true,
        }
    }

    /// Whose packets `decode` takes them for: the server's, unless only clients send these.
    #[must_use]
    #[inline]
    pub const fn usual_sender(self) -> Sender {
        match self {
            Self::Message(message) => message.sender,
            Self::Set(set) => set.usual_sender,
            Self::Unknown => Sender::Server,
        }
    }
}

/// Commands below this are looked up; the rest, of which none is on record, are searched for.
const TABLED: usize = 384;

/// For each build, sender and command, the member of a set that has it.
pub struct Dispatch {
    members: &'static [Catalog],
    keeps_unknown: bool,
    usual_sender: Sender,
    /// One more than the member's place, or zero.
    table: [[[u16; TABLED]; 128]; 2],
}

impl std::fmt::Debug for Dispatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.members).finish()
    }
}

impl Dispatch {
    /// Runs while compiling, so a clash of commands or names is a compile error.
    #[must_use]
    #[expect(clippy::large_stack_arrays, reason = "it is evaluated into a static")]
    pub const fn new(members: &'static [Catalog]) -> Self {
        let table = [[[0; TABLED]; 128]; 2];
        let mut set = Self { members, keeps_unknown: false, usual_sender: Sender::Client, table };
        let mut member = 0;
        while (member as usize) < members.len() {
            set.enter(member, members[member as usize]);
            member += 1;
        }
        set.keeps_unknown = matches!(members.last(), Some(Catalog::Unknown));
        set
    }

    /// The place of the member that has this command.
    #[must_use]
    #[inline]
    pub const fn member(&self, build: Build, sender: Sender, command: u16) -> Option<usize> {
        if (command as usize) < TABLED {
            (self.table[sender as usize][build.index()][command as usize] as usize).checked_sub(1)
        } else {
            self.search(build, sender, command)
        }
    }

    const fn find(&self, build: Build, sender: Sender, command: u16) -> Option<&'static Message> {
        match self.member(build, sender, command) {
            Some(member) => self.members[member].find(build, sender, command),
            None => None,
        }
    }

    #[cold]
    const fn search(&self, build: Build, sender: Sender, command: u16) -> Option<usize> {
        let mut member = 0;
        while member < self.members.len() {
            if self.members[member].find(build, sender, command).is_some() {
                return Some(member);
            }
            member += 1;
        }
        None
    }

    const fn enter(&mut self, member: u16, catalog: Catalog) {
        match catalog {
            Catalog::Message(message) => self.enter_message(member, message),
            Catalog::Set(set) => {
                let mut index = 0;
                while index < set.members.len() {
                    self.enter(member, set.members[index]);
                    index += 1;
                }
            }
            Catalog::Unknown => {}
        }
    }

    const fn enter_message(&mut self, member: u16, message: &'static Message) {
        let (name, sender) = (message.name(), message.sender);
        if first_named(self.members.split_at(member as usize).0, name).is_some() {
            refuse(&["this set has two messages named `", name, "`; rename or remove one"]);
        }
        if matches!(sender, Sender::Server) {
            self.usual_sender = sender;
        }
        let mut builds = message.layout.builds;
        while let Some(build) = builds.first() {
            builds = builds.difference(crate::Builds::only(build));
            let Some(command) = message.command(build) else { continue };
            if let Some(other) = self.member(build, sender, command)
                && other < member as usize
                && let Some(other) = self.members[other].find(build, sender, command)
            {
                clash(other, message, build, command);
            }
            if (command as usize) < TABLED {
                self.table[sender as usize][build.index()][command as usize] = member + 1;
            }
        }
    }
}

const fn first_named(mut members: &[Catalog], name: &str) -> Option<&'static Message> {
    while let [member, rest @ ..] = members {
        if let Some(message) = member.named(name) {
            return Some(message);
        }
        members = rest;
    }
    None
}

const fn same_text(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        return false;
    }
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty()
}

const fn clash(first: &Message, second: &Message, build: Build, command: u16) -> ! {
    let (major, minor, patch, number) = build.parts();
    let mut text = Sentence::of(&["`", first.name(), "` and `", second.name(), "` are both the "]);
    text.push(second.sender.name()).push("'s command ").number(command as u32).push(" on ");
    text.number(major as u32).push(".").number(minor as u32).push(".");
    text.number(patch as u32).push(".").number(number);
    text.push("; change one's command or builds").panic()
}

const fn refuse(words: &[&str]) -> ! {
    Sentence::of(words).panic()
}

/// A message put together while compiling, where `format!` is not available.
struct Sentence([u8; 512], usize);

impl Sentence {
    const fn of(mut words: &[&str]) -> Self {
        let mut sentence = Self([0; 512], 0);
        while let [word, rest @ ..] = words {
            sentence.push(word);
            words = rest;
        }
        sentence
    }

    const fn push(&mut self, word: &str) -> &mut Self {
        let free = self.0.split_at_mut(self.1).1;
        free.split_at_mut(word.len()).0.copy_from_slice(word.as_bytes());
        self.1 += word.len();
        self
    }

    const fn number(&mut self, number: u32) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.push(["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][number as usize % 10])
    }

    const fn panic(&self) -> ! {
        match str::from_utf8(self.0.split_at(self.1).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
