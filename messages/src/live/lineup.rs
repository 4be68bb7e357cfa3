//! Who takes part in a match.

use rift_wire::{Build, ClientId, EncodeError, NetId, Node, Packet, Target, Text, TextError};

use super::identity::{self, LAST_CLIENT};
use crate::{CreateChampion, PlayerId, Roster, Seat, Side, SpawnStart, Verdict, VersionSync};

/// The node that real servers give to what they create.
const SERVER_NODE: Node = Node(64);
/// The room that real servers give each side.
const ROOM: usize = 6;
/// How many seats the loading screen has.
const SEATS: usize = 12;

/// A person or a bot that plays.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// Its id, its side, and the rest of its card on the loading screen.
    pub seat: Seat,
    /// The name that others see.
    pub name: Text<128>,
    /// Its champion's name in the client's files, such as `Annie`.
    pub champion: Text<128>,
    /// The champion's skin.
    pub skin: i32,
}

impl Player {
    /// The person whose client is launched with `id`.
    ///
    /// # Errors
    /// If a name is too long, or has a zero byte.
    pub fn new(id: PlayerId, side: Side, name: &str, champion: &str) -> Result<Self, TextError> {
        let seat = Seat { player: id, side, level: 1, ..Seat::default() };
        Ok(Self { seat, name: name.parse()?, champion: champion.parse()?, skin: 0 })
    }

    /// A bot, which never connects.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn bot(side: Side, name: &str, champion: &str) -> Result<Self, TextError> {
        let mut bot = Self::new(PlayerId::NONE, side, name, champion)?;
        bot.seat.bot = true;
        (bot.seat.bot_name, bot.seat.bot_character) = (name.parse()?, champion.parse()?);
        Ok(bot)
    }
}

/// The seats of a match, and what its clients are to load.
///
/// Client ids count from zero through the people in `players`, and then through `spectators`.
///
/// ```
/// use rift_messages::live::{Lineup, Player};
/// use rift_messages::{ClientId, NetId, PlayerId, Side};
///
/// let mut lineup = Lineup::new(1, [
///     Player::bot(Side::Chaos, "Bot", "Ashe")?,
///     Player::new(PlayerId(7), Side::Order, "Ann", "Annie")?,
/// ]);
/// lineup.spectators.push(PlayerId(8));
/// assert_eq!(lineup.client_of(PlayerId(8)), Some(ClientId(1)));
///
/// let clients: Vec<_> = lineup.champions(NetId(0x4000_0001)).map(|it| it.client_id).collect();
/// assert_eq!(clients, [ClientId::NONE, ClientId(0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lineup {
    /// The people and bots who play: twelve at most.
    pub players: Vec<Player>,
    /// Those who may watch.
    pub spectators: Vec<PlayerId>,
    /// The match's id.
    pub game: i64,
    /// The map, the mode, the features and so on. The host fills in the verdict, the seats and its
    /// build, and leaves out what the build has no place for.
    pub terms: VersionSync,
}

/// Why a [`Lineup`] cannot be hosted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it is")]
pub enum LineupError {
    #[error("a match needs at least one player who is not a bot")]
    Nobody,
    #[error("player {} has two seats", .0.0)]
    TwoSeats(PlayerId),
    #[error("the player id {} is negative, which means no player", .0.0)]
    NegativeId(PlayerId),
    #[error("a player is on side {0:?}, and only Order and Chaos play")]
    NoSide(Side),
    #[error("{0} players and bots are more than the {SEATS} seats of a match")]
    TooManyPlayers(usize),
    #[error("{0} players and spectators are more than there are client ids for")]
    TooManyClients(usize),
    #[error(transparent)]
    Encode(#[from] EncodeError),
}

impl Lineup {
    /// A classic match on map number `map`, with no spectators.
    pub fn new(map: i32, players: impl IntoIterator<Item = Player>) -> Self {
        let mode = "CLASSIC".parse().unwrap_or_default();
        let terms = VersionSync { map, mode, ..VersionSync::default() };
        Self { players: players.into_iter().collect(), spectators: Vec::new(), game: 1, terms }
    }

    /// The client id of a person who plays or watches.
    #[must_use]
    pub fn client_of(&self, player: PlayerId) -> Option<ClientId> {
        (0..).zip(self.accounts()).find(|(_, id)| *id == player).map(|(client, _)| ClientId(client))
    }

    /// The person who plays as `client`.
    #[must_use]
    pub fn player(&self, client: ClientId) -> Option<&Player> {
        self.people().nth(client.0 as usize)
    }

    /// What creates each player's champion, bots' included, with net ids from `first` up.
    pub fn champions(&self, first: NetId) -> impl Iterator<Item = CreateChampion> + use<> {
        let creation = |((index, player), id): ((usize, &Player), u32)| {
            let Seat { side, bot, .. } = player.seat;
            let place = self.players[..index].iter().filter(|it| it.seat.side == side).count();
            CreateChampion {
                champion: NetId(id),
                client_id: self.client_of(player.seat.player).unwrap_or(ClientId::NONE),
                node: SERVER_NODE,
                side,
                bot,
                spawn_index: u8::try_from(place).unwrap_or(u8::MAX),
                skin: player.skin,
                name: player.name,
                asset: player.champion,
                ..CreateChampion::default()
            }
        };
        self.players.iter().enumerate().zip(first.0..).map(creation).collect::<Vec<_>>().into_iter()
    }

    pub(super) fn people(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.seat.bot)
    }

    /// Everyone who may connect, by client id.
    pub(super) fn accounts(&self) -> impl Iterator<Item = PlayerId> {
        self.people().map(|player| player.seat.player).chain(self.spectators.iter().copied())
    }

    pub(super) fn check(&self, build: Build) -> Result<(), LineupError> {
        let count = self.accounts().count();
        if self.people().next().is_none() {
            return Err(LineupError::Nobody);
        } else if self.players.len() > SEATS {
            return Err(LineupError::TooManyPlayers(self.players.len()));
        } else if count > LAST_CLIENT as usize + 1 {
            return Err(LineupError::TooManyClients(count));
        }
        for (index, id) in self.accounts().enumerate() {
            if id.0 < 0 {
                return Err(LineupError::NegativeId(id));
            } else if self.accounts().take(index).any(|earlier| earlier == id) {
                return Err(LineupError::TwoSeats(id));
            }
        }
        let mut sides = self.players.iter().map(|player| player.seat.side);
        if let Some(side) = sides.find(|side| !matches!(side, Side::Order | Side::Chaos)) {
            return Err(LineupError::NoSide(side));
        }
        let (target, bytes) = (Target::new(build).lossy(), &mut Vec::new());
        self.acceptance(build).encode_with(target, bytes)?;
        self.roster().encode_with(target, bytes)?;
        Ok(())
    }

    pub(super) fn acceptance(&self, build: Build) -> VersionSync {
        VersionSync {
            verdict: Verdict::Accepted,
            seats: self.players.iter().map(|player| player.seat.clone()).collect(),
            server_build: identity::text(build),
            ..self.terms.clone()
        }
    }

    pub(super) fn roster(&self) -> Roster {
        let on = |side| self.people().filter(move |player| player.seat.side == side);
        let room = |side| u32::try_from(on(side).count().max(ROOM)).unwrap_or(u32::MAX);
        Roster {
            order_room: room(Side::Order),
            chaos_room: room(Side::Chaos),
            order: on(Side::Order).map(|player| player.seat.player).collect(),
            chaos: on(Side::Chaos).map(|player| player.seat.player).collect(),
            ..Roster::default()
        }
    }

    pub(super) fn spawn_start(&self) -> SpawnStart {
        let bots = |side| {
            let bots = self.players.iter().filter(|it| it.seat.bot && it.seat.side == side);
            u8::try_from(bots.count()).unwrap_or(u8::MAX)
        };
        let (order_bots, chaos_bots) = (bots(Side::Order), bots(Side::Chaos));
        SpawnStart { order_bots, chaos_bots, ..SpawnStart::default() }
    }
}
