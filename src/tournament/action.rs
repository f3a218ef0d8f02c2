//! Everything that can happen to an event. These names are stored: add to them, but never change one.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    EntryId, EventRules, GameId, GameStats, MatchId, PlayerDetails, PlayerId, RulesError, Secret, StationId, Wiring,
};
use crate::game::tetris::Score;

/// What the output shows of an event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scene {
    /// With none named, all that have a player, eight at a time.
    Stations(Vec<StationId>),
    Matches(Vec<MatchId>),
    /// Once the event is over, the final places take their place.
    Standings,
    /// Every division in turn.
    Bracket,
    /// One division's bracket, counted from 1.
    Division(u8),
    Records,
    Placements,
}

impl Scene {
    pub const MAX_STATIONS: usize = 8;
    pub const MAX_MATCHES: usize = 4;
}

impl Default for Scene {
    fn default() -> Self {
        Self::Stations(Vec::new())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Action {
    /// The first entry of every journal.
    Create { name: String, rules: EventRules },
    Rename { name: String },
    SetRules { rules: EventRules },
    /// Lets other computers reach the port.
    SetLan { on: bool },
    /// Holds back the earlier start of a match's game, so that the two run level.
    AlignStarts { on: bool },
    Show { scene: Scene },

    /// `details` goes with `names`, and may be shorter.
    AddPlayers { names: Vec<String>, #[serde(default, skip_serializing_if = "Vec::is_empty")] details: Vec<PlayerDetails> },
    SetCountry { player: PlayerId, country: String },
    CheckIn { player: PlayerId, present: bool },
    RenamePlayer { player: PlayerId, name: String },
    /// A player who is out keeps their games, and leaves the standings.
    Withdraw { player: PlayerId, out: bool },

    InstallStations { secrets: Vec<Secret> },
    RemoveStation { station: StationId },
    SetSecret { station: StationId, secret: Secret },
    Wire { station: StationId, wiring: Wiring },
    /// The player leaves any other station. With `swap`, whoever is at this one goes there.
    Seat { station: StationId, player: Option<PlayerId>, #[serde(default)] swap: bool },
    /// Assigns several players to stations at once, as at the start of qualifying.
    SeatAll { seats: Vec<(StationId, PlayerId)> },
    /// The same, after everybody has left their station.
    SeatGroup { seats: Vec<(StationId, PlayerId)> },
    ResetStation { station: StationId },

    InstallScorekeeper { name: String, token: Secret },
    WithdrawScorekeeper { name: String },

    StartClock,
    PauseClock,
    EndClock,
    AddTime { minutes: i16 },

    /// `ago_ms` is the station's delay: the clock goes by when the game really began.
    GameBegan { station: StationId, ago_ms: u32, #[serde(default)] joined: bool, replay_date: Option<Timestamp> },
    /// The game goes on in another replay, as after a crash.
    GameResumed { game: GameId, replay_date: Timestamp },
    /// This is recorded again if the game turns out to have continued.
    GameEnded { game: GameId, figures: GameStats },
    /// A qualifying game from a score card.
    EnterScore { player: PlayerId, score: Score },
    /// All the games of a score card.
    EnterCard { player: PlayerId, scores: Vec<Score> },
    /// Sets the counted score. With none, the station's own applies again.
    Correct { game: GameId, score: Option<Score> },
    /// In a match, this swaps the two players' games.
    Reassign { game: GameId, player: PlayerId },
    /// Whether a game counts for qualifying, whatever the clock said.
    Count { game: GameId, counts: bool },

    /// The best seed comes first.
    Draw { seeds: Vec<PlayerId> },
    Substitute { player: PlayerId, by: PlayerId },
    /// A player who is absent forfeits every match that they reach.
    NoShow { player: PlayerId, absent: bool },
    Exhibition { players: [PlayerId; 2] },
    /// From now on the players' games count for the match, and it goes on air.
    Call { r#match: MatchId },
    Suspend { r#match: MatchId },
    /// The next game that each player begins is the match's next game.
    Arm { r#match: MatchId },
    Disarm { r#match: MatchId },
    SetBestOf { r#match: MatchId, games: u8 },
    /// Counts the players' latest games against each other, though they did not begin together.
    Pair { r#match: MatchId },
    /// Gives a heart for the match game that `game` is part of, or for no game.
    Award { r#match: MatchId, winner: PlayerId, game: Option<GameId> },
    /// Takes back the player's last heart.
    Revoke { r#match: MatchId, player: PlayerId },
    /// The game is played again.
    Void { r#match: MatchId, game: GameId },
    Walkover { r#match: MatchId, winner: PlayerId },

    Undo { entry: EntryId },
    Redo { entry: EntryId },
}

/// Why an action cannot be taken. The event is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("There is no such {0}")]
    Missing(&'static str),
    #[error("An event has at most {0} {1}")]
    TooMany(usize, &'static str),
    #[error("{0} is on the roster already")]
    Namesake(String),
    #[error("The rules cannot be used: {0}")]
    Rules(#[from] RulesError),
    #[error("{0}")]
    Because(&'static str),
}

/// Refuses with `why` unless `holds`.
pub(super) fn require(holds: bool, why: &'static str) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(Refusal::Because(why))
}
