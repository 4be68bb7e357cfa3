//! What users type for messages and systems, and what to say when they slip.

use rift_messages::{Build, Family, Message, Packet};
use rift_wire::schema;

/// One value of `--message`.
#[derive(Clone, Copy)]
pub enum Pick {
    Name(&'static str),
    Command(u16),
}

impl Pick {
    pub fn is(self, message: &Message, build: Build) -> bool {
        match self {
            Self::Name(name) => message.name() == name,
            Self::Command(command) => message
                .header(build)
                .is_ok_and(|header| header.command == command && has_commands(header.family)),
        }
    }
}

/// What `describe` is asked about.
#[derive(Clone, Copy)]
pub enum Topic {
    Message(&'static schema::Message),
    System(&'static str),
}

/// Whether the packets of `family` have a command.
pub fn has_commands(family: Family) -> bool {
    !matches!(family, Family::Chat | Family::QuickChat)
}

/// `; did you mean X?`, if one of `known` is close to `typed`.
pub fn suggestion(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let typed = typed.to_lowercase();
    let likeness =
        |name: &str| strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase());
    let scored = known.into_iter().map(|name| (likeness(name.as_ref()), name));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness >= 0.5);
    best.map(|(_, name)| format!("; did you mean {}?", name.as_ref())).unwrap_or_default()
}

fn declared() -> impl Iterator<Item = &'static str> {
    Message::CATALOG.messages().into_iter().map(schema::Message::name)
}

/// Every name that a message can have, `Unknown` included.
pub fn messages() -> impl Iterator<Item = &'static str> {
    declared().chain([Message::default().name()])
}

fn find(typed: &str, known: impl IntoIterator<Item = &'static str>) -> Option<&'static str> {
    known.into_iter().find(|name| name.eq_ignore_ascii_case(typed))
}

/// A number in decimal, or in hex after `0x`.
pub fn number(text: &str) -> Option<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    hex.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

pub fn pick(typed: &str) -> Result<Pick, String> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        let command = number(typed).and_then(|number| number.try_into().ok());
        let expected = "a command is a number up to 65535, in decimal or as 0x51";
        return command.map(Pick::Command).ok_or(expected.into());
    }
    find(typed, messages()).map(Pick::Name).ok_or_else(|| match system(typed) {
        Ok(system) => format!("that is a system; give --system {system}"),
        Err(_) => format!("there is no such message{}", suggestion(typed, messages())),
    })
}

pub fn system(typed: &str) -> Result<&'static str, String> {
    let systems = Message::CATALOG.systems();
    find(typed, systems.iter().copied()).ok_or_else(|| match &*suggestion(typed, &systems) {
        "" => format!("there is no such system; there are {}", systems.join(", ")),
        suggestion => format!("there is no such system{suggestion}"),
    })
}

/// Where a message and a system share a name, it is the message.
pub fn topic(typed: &str) -> Result<Topic, String> {
    let message = find(typed, declared()).and_then(|name| Message::CATALOG.named(name));
    match (message, system(typed)) {
        (Some(message), _) => Ok(Topic::Message(message)),
        (None, Ok(system)) => Ok(Topic::System(system)),
        (None, Err(_)) => {
            let known = declared().chain(Message::CATALOG.systems());
            Err(format!("there is no such message or system{}", suggestion(typed, known)))
        }
    }
}
