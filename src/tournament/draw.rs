//! The actions that fill the brackets: the draw, substitutes and no-shows.

use std::collections::HashSet;

use jiff::Timestamp;

use super::action::require;
use super::{ClockState, Division, Event, Match, PlayerId, Purpose, Refusal, Round, Scene, bracket};

impl Event {
    /// The players in the order in which the standings seed them, as many as the brackets take.
    pub fn usual_seeds(&self) -> Vec<PlayerId> {
        let mut seeds = self.results().seeds(self.rules.qualifiers());
        seeds.truncate(self.rules.split(seeds.len()).iter().map(|it| usize::from(it.players)).sum());
        seeds
    }

    pub fn has_bracket_begun(&self) -> bool {
        self.bracket().any(Match::has_begun)
    }

    /// What the organizer should know before drawing these seeds, a sentence each.
    pub fn draw_warnings(&self, seeds: &[PlayerId], now: Timestamp) -> Vec<String> {
        let mut warnings = Vec::new();
        match self.clock.state(now) {
            ClockState::Running(Some(left)) | ClockState::Paused(Some(left)) => {
                warnings.push(format!("Qualifying has {left} left on the clock. Drawing ends it."));
            }
            ClockState::Running(None) | ClockState::Paused(None) => {
                warnings.push("Qualifying is still open. Drawing ends it.".to_owned());
            }
            ClockState::NotStarted | ClockState::Over => {}
        }
        let mut warn_of = |players: Vec<PlayerId>, what: &str| {
            if !players.is_empty() {
                warnings.push(format!("{what}: {}.", self.list_of(&players)));
            }
        };
        let qualifying = self.games.iter().filter(|game| game.purpose == Purpose::Qualifying);
        let unscored = qualifying.filter(|game| game.counted(self.rules.level_39).is_none());
        warn_of(unscored.filter_map(|game| game.player).collect(), "A game is still without a score");
        let played = self.players_with_a_game();
        warn_of(seeds.iter().copied().filter(|id| !played.contains(id)).collect(), "Seeded with no game");
        warnings
    }

    pub(super) fn draw(&mut self, seeds: &[PlayerId], at: Timestamp) -> Result<(), Refusal> {
        let divisions = if self.rules.divisions.is_empty() {
            require((2..=bracket::MAX_BRACKET).contains(&seeds.len()), "A bracket has 2 to 64 players")?;
            vec![Division { name: String::new(), players: seeds.len() as u8 }]
        } else {
            self.rules.split(seeds.len())
        };
        let places: usize = divisions.iter().map(|division| usize::from(division.players)).sum();
        require(places == seeds.len() && places > 0, "The seeds do not fit the divisions, each of which needs two")?;
        require(seeds.iter().collect::<HashSet<_>>().len() == seeds.len(), "A player has only one place")?;
        for &player in seeds {
            self.player_mut(player)?;
        }
        require(!self.has_bracket_begun(), "The bracket has begun. Undo its games in the log first")?;
        self.seeds = seeds.to_vec();
        self.divisions = divisions;
        self.no_shows.clear();
        let mut matches = Vec::new();
        for division in 0..self.divisions.len() {
            bracket::add_division(&mut matches, division, self.seeds_of(division), &self.rules);
        }
        matches.extend(self.matches.drain(..).filter(|match_| match_.round == Round::Exhibition));
        self.matches = matches;
        self.scene = Scene::Bracket;
        self.clock.end(at);
        Ok(())
    }

    fn matches_of(&self, player: PlayerId) -> impl Iterator<Item = &Match> {
        self.bracket().filter(move |match_| match_.side_of(player).is_some())
    }

    /// Whether the player has a place in a bracket that somebody else could still take.
    pub fn can_be_replaced(&self, player: PlayerId) -> bool {
        let is_open = |match_: &Match| !match_.has_begun() && self.check_unsettled(match_.id).is_ok();
        self.seeds.contains(&player) && self.matches_of(player).filter(|it| !it.is_bye()).all(is_open)
    }

    /// A substitute who has a place already changes places with the player.
    pub(super) fn substitute(&mut self, player: PlayerId, by: PlayerId) -> Result<(), Refusal> {
        self.player_mut(by)?;
        require(player != by && self.seeds.contains(&player), "Only a player of the bracket can be replaced")?;
        let is_free = !self.seeds.contains(&by) || self.can_be_replaced(by);
        require(is_free && self.can_be_replaced(player), "A player who has played a match keeps their place")?;
        let exchanged = |id: PlayerId| match id {
            _ if id == player => by,
            _ if id == by => player,
            other => other,
        };
        self.seeds.iter_mut().for_each(|seed| *seed = exchanged(*seed));
        for match_ in self.matches.iter_mut().filter(|match_| match_.round != Round::Exhibition) {
            let players = match_.players.map(|id| id.map(exchanged));
            if std::mem::replace(&mut match_.players, players) != players {
                match_.is_called = false;
                match_.armed_at = None;
            }
        }
        self.no_shows.retain(|&absent| absent != player && absent != by);
        Ok(())
    }

    pub(super) fn set_no_show(&mut self, player: PlayerId, is_absent: bool) -> Result<(), Refusal> {
        require(self.seeds.contains(&player), "That player is not in the bracket")?;
        require(self.no_shows.contains(&player) != is_absent, "That is so already")?;
        if is_absent {
            self.no_shows.push(player);
            return Ok(());
        }
        for forfeited in self.matches_of(player).filter(|match_| match_.is_forfeited()) {
            self.check_unsettled(forfeited.id)?;
        }
        self.no_shows.retain(|&absent| absent != player);
        Ok(())
    }
}
