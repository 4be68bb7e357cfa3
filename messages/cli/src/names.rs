//! What users type for messages and systems, and what to say when they slip.

use rift_wire::{Catalog, Header, Packet, Unknown, schema};

/// One value of `--message` or `--system`.
#[derive(Clone, Copy)]
pub enum Pick {
    Name(&'static str),
    Command(u16),
    System(&'static str),
}

impl Pick {
    /// Whether it picks the message with this header and this declaration.
    pub fn is(self, header: Header, message: Option<&schema::Message>) -> bool {
        match self {
            Self::Name(name) => name_of(message) == name,
            Self::Command(command) => header.command == command && header.family.has_commands(),
            Self::System(system) => message.is_some_and(|message| message.system() == system),
        }
    }
}

/// What `describe` is asked about.
#[derive(Clone, Copy)]
pub enum Topic {
    Message(&'static schema::Message),
    System(&'static str),
}

/// The name of a message that may have no declaration.
pub fn name_of(message: Option<&schema::Message>) -> &'static str {
    message.map_or_else(|| Unknown::default().name(), schema::Message::name)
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

fn declared(catalog: Catalog) -> impl Iterator<Item = &'static str> {
    catalog.messages().into_iter().map(schema::Message::name)
}

/// Every name that a message can have, `Unknown` included.
pub fn messages(catalog: Catalog) -> impl Iterator<Item = &'static str> {
    declared(catalog).chain([name_of(None)])
}

fn find(typed: &str, known: impl IntoIterator<Item = &'static str>) -> Option<&'static str> {
    known.into_iter().find(|name| name.eq_ignore_ascii_case(typed))
}

/// A number in decimal, or in hex after `0x`.
pub fn number(text: &str) -> Option<u32> {
    let hex = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    hex.map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16)).ok()
}

/// A value of `--message`.
pub fn pick(typed: &str, catalog: Catalog) -> Result<Pick, String> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        let command = number(typed).and_then(|number| number.try_into().ok());
        return command.map(Pick::Command).ok_or_else(|| {
            format!("{typed:?} is no command; that is a number up to 65535, in decimal or as 0x51")
        });
    }
    find(typed, messages(catalog)).map(Pick::Name).ok_or_else(|| match system(typed, catalog) {
        Ok(system) => format!("{typed:?} is a system; give --system {system}"),
        Err(_) => format!("there is no message {typed:?}{}", suggestion(typed, messages(catalog))),
    })
}

fn system(typed: &str, catalog: Catalog) -> Result<&'static str, String> {
    let systems = catalog.systems();
    find(typed, systems.iter().copied()).ok_or_else(|| match &*suggestion(typed, &systems) {
        "" => format!("there is no system {typed:?}; there are {}", systems.join(", ")),
        suggestion => format!("there is no system {typed:?}{suggestion}"),
    })
}

/// The values of `--system`.
pub fn systems(typed: &[String], catalog: Catalog) -> Result<Vec<&'static str>, String> {
    typed.iter().map(|typed| system(typed, catalog)).collect()
}

/// Where a message and a system share a name, it is the message.
pub fn topic(typed: &str, catalog: Catalog) -> Result<Topic, String> {
    let message = find(typed, declared(catalog)).and_then(|name| catalog.named(name));
    match (message, system(typed, catalog)) {
        (Some(message), _) => Ok(Topic::Message(message)),
        (None, Ok(system)) => Ok(Topic::System(system)),
        (None, Err(_)) => {
            let known = declared(catalog).chain(catalog.systems());
            Err(format!("there is no message or system {typed:?}{}", suggestion(typed, known)))
        }
    }
}
