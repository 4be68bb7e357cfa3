//! The messages of a set, and the tables that find one by its command or name.

use std::{collections::HashMap, fmt, sync::OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Message, clash::Rank};
use crate::base::{Build, Family, Route, Sender};

/// The messages that a [`Packet`](crate::Packet) type can be.
#[derive(Clone, Copy, Debug)]
pub enum Catalog {
    /// One message.
    Message(&'static Message),
    /// A set: its members, which may be sets themselves.
    Set(&'static Set),
    /// Any message, as bytes.
    Unknown,
}

impl Catalog {
    /// Every message, in the order of declaration.
    #[must_use]
    pub fn messages(self) -> Vec<&'static Message> {
        match self {
            Self::Message(message) => vec![message],
            Self::Set(set) => {
                (0..set.members.len()).flat_map(|place| set.messages_of(place)).collect()
            }
            Self::Unknown => Vec::new(),
        }
    }

    /// The name of each [system](Message::system), in the order of their first messages.
    #[must_use]
    pub fn systems(self) -> Vec<&'static str> {
        let mut systems: Vec<_> = self.messages().into_iter().map(Message::system).collect();
        let mut met = FxHashSet::default();
        systems.retain(|system| met.insert(*system));
        systems
    }

    /// The message that comes under `command` on `build`, by a [`Route`] or from a [`Sender`] on
    /// the game channels.
    #[must_use]
    #[inline]
    pub fn find(
        self,
        build: Build,
        route: impl Into<Route>,
        command: u16,
    ) -> Option<&'static Message> {
        let Route { sender, channel } = route.into();
        self.under(build, sender, (channel.family(build), command))
    }

    /// As [`find`](Self::find), given the family and the command.
    pub(crate) fn under(
        self,
        build: Build,
        sender: Sender,
        key: (Family, u16),
    ) -> Option<&'static Message> {
        match self {
            Self::Message(message) => message.answers_to(build, sender, key).then_some(message),
            Self::Set(set) => {
                set.members.get((set.index)().member(build, sender, key))?.under(build, sender, key)
            }
            Self::Unknown => None,
        }
    }

    /// The message with this name.
    #[must_use]
    pub fn named(self, name: &str) -> Option<&'static Message> {
        match self {
            Self::Message(message) => (message.name() == name).then_some(message),
            Self::Set(set) => set.members.get((set.index)().member_named(name))?.named(name),
            Self::Unknown => None,
        }
    }

    /// Whether a command without a layout is kept as [`Unknown`](crate::Unknown).
    #[must_use]
    pub const fn keeps_unknown(self) -> bool {
        !matches!(self, Self::Message(_))
    }

    /// The sender that `decode` assumes: the server, unless only clients send these messages.
    #[must_use]
    #[inline]
    pub const fn usual_sender(self) -> Sender {
        match self {
            Self::Message(message) => message.sender,
            Self::Set(set) => set.usual_sender,
            Self::Unknown => Sender::Server,
        }
    }

    /// The route that `decode` assumes: one message's own, or else a game channel.
    #[must_use]
    #[inline]
    pub(crate) const fn usual_route(self, build: Build) -> Route {
        match self {
            Self::Message(message) => match message.sent(build) {
                Some(sent) => sent.route(),
                None => Route::new(message.sender, message.channel),
            },
            _ => Route::game(self.usual_sender()),
        }
    }
}

/// The members of a set.
pub struct Set {
    pub(super) members: &'static [Catalog],
    /// The crate that declares it.
    pub(super) krate: &'static str,
    usual_sender: Sender,
    /// A function, because constants refer to the set, and a constant may not point at the
    /// `OnceLock`s of an [`Index`].
    index: fn() -> &'static Index,
}

impl fmt::Debug for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.members).finish()
    }
}

impl Set {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        members: &'static [Catalog],
        krate: &'static str,
        index: fn() -> &'static Index,
    ) -> Self {
        let mut usual_sender = if members.is_empty() { Sender::Server } else { Sender::Client };
        each!(member in members => if matches!(member.usual_sender(), Sender::Server) {
            usual_sender = Sender::Server;
        });
        Self { members, krate, usual_sender, index }
    }

    /// The indices of the members, from the lowest [`Rank`] of precedence to the highest. In a
    /// table that is filled in this order, the right member overwrites the others.
    fn weakest_first(&self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.members.len()).collect();
        places.sort_by_key(|place| std::cmp::Reverse(Rank::of(self.members[*place], self.krate)));
        places
    }

    /// The messages of the member at `place`, less those whose name belongs to a member that takes
    /// precedence. JSON could not tell two messages of one name apart.
    fn messages_of(&self, place: usize) -> Vec<&'static Message> {
        let mut messages = self.members[place].messages();
        messages.retain(|message| (self.index)().member_named(message.name()) == place);
        messages
    }
}

/// A set's tables from a name or a command to the index of a member, each built on first use.
pub struct Index {
    set: &'static Set,
    names: OnceLock<FxHashMap<&'static str, usize>>,
    /// Every message with the index of its member, in the order of `Set::weakest_first`.
    messages: OnceLock<Vec<(usize, &'static Message)>>,
    commands: [OnceLock<Box<Commands>>; Build::SLOTS],
}

/// Commands below this are looked up in an array. No known message has a higher one, so a hash map
/// does for those.
const TABLED: usize = 512;

/// For one build, the index of the member that has each command.
struct Commands {
    table: [[[u16; TABLED]; Sender::ALL.len()]; Family::ALL.len()],
    others: HashMap<(Sender, Family, u16), u16>,
}

impl Index {
    /// An index with no table built yet.
    #[must_use]
    pub const fn new(set: &'static Set) -> Self {
        Self {
            set,
            names: OnceLock::new(),
            messages: OnceLock::new(),
            commands: [const { OnceLock::new() }; Build::SLOTS],
        }
    }

    /// The index of the last member, `Unknown`, which takes whatever no other has.
    fn unknown(&self) -> u16 {
        u16::try_from(self.set.members.len() - 1).unwrap_or(u16::MAX)
    }

    /// The index of the member that has this command.
    #[must_use]
    #[inline(always)]
    pub fn member(&self, build: Build, sender: Sender, (family, command): (Family, u16)) -> usize {
        match self.commands[build.index()].get() {
            Some(commands) if usize::from(command) < TABLED => {
                commands.table[family as usize][sender as usize][usize::from(command)].into()
            }
            _ => self.resolve(build, sender, family, command).into(),
        }
    }

    #[cold]
    fn resolve(&self, build: Build, sender: Sender, family: Family, command: u16) -> u16 {
        let commands = self.commands[build.index()].get_or_init(|| self.commands_on(build));
        let tabled = commands.table[family as usize][sender as usize].get(usize::from(command));
        let place = tabled.or_else(|| commands.others.get(&(sender, family, command)));
        place.copied().unwrap_or(self.unknown())
    }

    fn commands_on(&self, build: Build) -> Box<Commands> {
        let table = [[[self.unknown(); TABLED]; Sender::ALL.len()]; Family::ALL.len()];
        let mut commands = Box::new(Commands { table, others: HashMap::new() });
        let messages = self.messages.get_or_init(|| {
            let of = |place| self.set.messages_of(place).into_iter().map(move |it| (place, it));
            self.set.weakest_first().into_iter().flat_map(of).collect()
        });
        for &(place, message) in messages {
            if let Some((command, sent)) = message.on(build) {
                for &sender in sent.senders {
                    let Commands { table, others } = &mut *commands;
                    let tabled =
                        table[sent.family as usize][sender as usize].get_mut(usize::from(command));
                    let key = (sender, sent.family, command);
                    *tabled.unwrap_or_else(|| others.entry(key).or_default()) =
                        place.try_into().unwrap_or(self.unknown());
                }
            }
        }
        commands
    }

    /// The index of the member that has a message of this name.
    #[must_use]
    pub fn member_named(&self, name: &str) -> usize {
        let names = self.names.get_or_init(|| {
            let of = |place: usize| {
                let messages = self.set.members[place].messages();
                messages.into_iter().map(move |message| (message.name(), place))
            };
            self.set.weakest_first().into_iter().flat_map(of).collect()
        });
        names.get(name).map_or(self.unknown().into(), |place| *place)
    }
}
