//! The text of a `.layout` file, as a tree.

use std::{fmt, iter::Peekable, ops::Range};

/// A build, which compares part by part.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u32>);

impl Version {
    pub fn new(text: &str) -> Self {
        Self(text.split('.').map(|part| part.parse().unwrap()).collect())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u32::to_string).collect::<Vec<_>>().join("."))
    }
}

/// One file.
#[derive(Default)]
pub struct Layout {
    pub kind: String,
    pub name: String,
    pub system: String,
    pub sender: String,
    pub channel: String,
    pub delivery: String,
    commands: Vec<(Range<Version>, Option<u16>)>,
    bodies: Vec<(Vec<Range<Version>>, Vec<Node>)>,
}

/// One line of a body, with the lines under it.
#[derive(Default)]
pub struct Node {
    pub name: String,
    /// A type, a record's name, or the width of a member of a word.
    pub kind: String,
    pub size: Option<Amount>,
    pub count: Option<Amount>,
    pub condition: Option<Condition>,
    pub spans: bool,
    pub values: Vec<(i128, String)>,
    /// Those values, and any others that a condition asks for.
    pub known: Vec<i128>,
    pub children: Vec<Node>,
    /// What later fields take from its value.
    pub uses: Uses,
}

pub enum Amount {
    Fixed(usize),
    Nul,
    Rest,
    Ones(String),
    /// A field's value, less a number.
    Field(String, usize),
}

pub enum Condition {
    Remaining,
    /// Whether the field is among the numbers must be as the last part says.
    Among(String, Vec<i128>, bool),
}

#[derive(Clone, Default)]
pub struct Uses {
    /// It is a count or a size, and at least this.
    pub amount: Option<usize>,
    /// Its set bits are counted.
    pub ones: bool,
    /// The numbers that conditions compare it with.
    pub compared: Vec<i128>,
}

impl Layout {
    pub fn parse(text: &str) -> Self {
        let mut this = Self::default();
        let lines = text.lines().map(|line| line.split('#').next().unwrap());
        let mut lines = lines.filter(|line| !line.trim().is_empty()).peekable();
        let range = |from: &str, to: &str| Version::new(from)..Version::new(to.trim_matches(','));
        while let Some(line) = lines.next() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [kind @ ("message" | "record" | "header"), name] => {
                    (this.kind, this.name) = (kind.into(), name.into());
                }
                ["system", system] => this.system = system.into(),
                ["sent", sender, channel, delivery] => {
                    [this.sender, this.channel, this.delivery] =
                        [sender, channel, delivery].map(Into::into);
                }
                ["command", from, to, "none"] => this.commands.push((range(from, to), None)),
                ["command", from, to, number] => {
                    this.commands.push((range(from, to), Some(number.parse().unwrap())));
                }
                ["layout", ref bounds @ ..] => {
                    let ranges = bounds.chunks(2).map(|pair| range(pair[0], pair[1])).collect();
                    let (mut body, mut uses) = (nodes(&mut lines, 2), Vec::new());
                    collect_uses(&body, &mut uses);
                    mark_uses(&mut body, &uses);
                    this.bodies.push((ranges, body));
                }
                ["about" | "subject" | "note", ..] => {}
                _ => panic!("{}: cannot read {line:?}", this.name),
            }
        }
        this
    }

    pub fn exists(&self, build: &Version) -> bool {
        self.commands.iter().any(|(builds, _)| builds.contains(build))
    }

    /// Its command, if it exists on `build` in a family that has commands.
    pub fn command(&self, build: &Version) -> Option<u16> {
        self.commands.iter().find(|(builds, _)| builds.contains(build))?.1
    }

    pub(super) fn body(&self, build: &Version) -> Option<&[Node]> {
        let covers = |ranges: &[Range<Version>]| ranges.iter().any(|range| range.contains(build));
        self.bodies.iter().find(|(ranges, _)| covers(ranges)).map(|(_, body)| &**body)
    }

    /// Whether one of its bodies starts at `build`.
    pub fn changes_at(&self, build: &Version) -> bool {
        self.bodies.iter().flat_map(|(ranges, _)| ranges).any(|range| range.start == *build)
    }

    pub fn senders(&self) -> Vec<&str> {
        if self.sender == "both" { vec!["server", "client"] } else { vec![&self.sender] }
    }
}

impl Node {
    fn parse(line: &str) -> Self {
        let mut words = line.split_whitespace();
        let [name, kind] = [words.next(), words.next()].map(|word| word.unwrap().into());
        let mut this = Self { name, kind, ..Self::default() };
        for option in words {
            match option.split_once('=').unwrap() {
                ("size", amount) => this.size = Some(Amount::parse(amount)),
                ("count", amount) => this.count = Some(Amount::parse(amount)),
                ("if", condition) => this.condition = Some(Condition::parse(condition)),
                ("spans", "record") => this.spans = true,
                ("values", values) => {
                    let pairs = values.split(',').map(|pair| pair.split_once(':').unwrap());
                    this.values =
                        pairs.map(|(n, name)| (n.parse().unwrap(), name.into())).collect();
                }
                _ => panic!("cannot read {line:?}"),
            }
        }
        this
    }

    /// Whether its name says that it holds nothing.
    pub fn is_unused(&self) -> bool {
        let starts = ["unused", "unread", "unset", "padding", "terminator"];
        starts.iter().any(|start| self.name.starts_with(start))
    }

    pub(super) fn is_ending(&self) -> bool {
        matches!(self.condition, Some(Condition::Remaining))
    }

    /// The size in bytes of a number type.
    pub(super) fn number_size(&self) -> Option<usize> {
        Some(self.kind.strip_prefix(['u', 'i', 'f'])?.parse::<usize>().ok()? / 8)
    }

    /// The bits that a member of a word takes.
    pub(super) fn width(&self) -> usize {
        self.kind.parse().unwrap()
    }
}

impl Amount {
    fn parse(text: &str) -> Self {
        match (text, text.parse(), text.strip_prefix("ones("), text.split_once('-')) {
            ("nul", ..) => Self::Nul,
            ("rest", ..) => Self::Rest,
            (_, Ok(number), ..) => Self::Fixed(number),
            (_, _, Some(field), _) => Self::Ones(field.trim_end_matches(')').into()),
            (.., Some((field, less))) => Self::Field(field.into(), less.parse().unwrap()),
            _ => Self::Field(text.into(), 0),
        }
    }
}

impl Condition {
    fn parse(text: &str) -> Self {
        let among = |(field, numbers): (&str, &str), is| {
            Self::Among(field.into(), numbers.split(',').map(|n| n.parse().unwrap()).collect(), is)
        };
        match (text, text.split_once("=="), text.split_once("!=")) {
            ("remaining", ..) => Self::Remaining,
            (_, Some(parts), _) => among(parts, true),
            (.., parts) => among(parts.unwrap_or((text, "0")), false),
        }
    }
}

/// The last name in a reference such as `header.pointCount`.
pub(super) fn last_name(field: &str) -> &str {
    field.rsplit('.').next().unwrap()
}

fn nodes<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str>>, indent: usize) -> Vec<Node> {
    let mut found = Vec::new();
    while let Some(line) = lines.next_if(|line| line.len() - line.trim_start().len() == indent) {
        found.push(Node { children: nodes(lines, indent + 2), ..Node::parse(line) });
    }
    found
}

fn collect_uses(nodes: &[Node], uses: &mut Vec<(String, Uses)>) {
    for node in nodes {
        let mut add = |field: &str, how| uses.push((last_name(field).into(), how));
        match node.size.as_ref().or(node.count.as_ref()) {
            Some(Amount::Field(field, less)) => {
                add(field, Uses { amount: Some(*less), ..Uses::default() });
            }
            Some(Amount::Ones(field)) => add(field, Uses { ones: true, ..Uses::default() }),
            _ => {}
        }
        if let Some(Condition::Among(field, numbers, _)) = &node.condition {
            add(field, Uses { compared: numbers.clone(), ..Uses::default() });
        }
        collect_uses(&node.children, uses);
    }
}

fn mark_uses(nodes: &mut [Node], uses: &[(String, Uses)]) {
    for node in nodes {
        for (_, how) in uses.iter().filter(|(name, _)| *name == node.name) {
            node.uses.amount = node.uses.amount.max(how.amount);
            node.uses.ones |= how.ones;
            node.uses.compared.extend(&how.compared);
        }
        node.uses.compared.dedup();
        node.known = node.values.iter().map(|(value, _)| *value).collect();
        if node.uses.compared != [0] {
            node.known.extend(&node.uses.compared);
        }
        node.known.sort_unstable();
        node.known.dedup();
        mark_uses(&mut node.children, uses);
    }
}
