//! How an action changes an event. Each is checked before anything is touched.

use std::collections::HashSet;

use jiff::Timestamp;

use super::action::require;
use super::event::Issued;
use super::{
    Action, ClockState, Entrant, Event, EventRules, MAX_DELAY, MAX_PLAYERS, MAX_STATIONS, PlayerId, ROOM_SEATS,
    Refusal, Scene, Secret, Station, StationId, Wiring, bracket,
};
use crate::timeline::{clean_name, fold_name};

fn named(name: &str) -> Result<String, Refusal> {
    Some(clean_name(name)).filter(|name| !name.is_empty()).ok_or(Refusal::Because("A name cannot be empty"))
}

impl Issued {
    fn count(&mut self, action: &Action) {
        match action {
            Action::AddPlayers { names } => self.players += names.len() as u32,
            Action::InstallStations { secrets } => self.stations += secrets.len() as u32,
            Action::GameBegan { .. } | Action::EnterScore { .. } => self.games += 1,
            Action::Exhibition { .. } => self.exhibitions += 1,
            _ => {}
        }
    }
}

impl Event {
    pub(super) fn apply(&mut self, action: &Action, at: Timestamp) -> Result<(), Refusal> {
        self.change(action, at)?;
        self.issued.count(action);
        bracket::advance(&mut self.matches);
        Ok(())
    }

    /// Passes over an action that was undone, or that no longer applies.
    pub(super) fn skip(&mut self, action: &Action) {
        self.issued.count(action);
        if let Action::Award { r#match, game: Some(game), .. } = *action
            && let Some(match_game) = self.match_mut(r#match).ok().and_then(|match_| match_.match_game_of(game))
        {
            match_game.is_contested = true;
        }
    }

    fn change(&mut self, action: &Action, at: Timestamp) -> Result<(), Refusal> {
        let is_running = matches!(self.clock.state(at), ClockState::Running(_));
        match *action {
            Action::Create { ref name, ref rules } => {
                require(self.name.is_empty(), "The event exists already")?;
                let name = named(name)?;
                self.set_rules(rules)?;
                self.name = name;
            }
            Action::Rename { ref name } => self.name = named(name)?,
            Action::SetRules { ref rules } => self.set_rules(rules)?,
            Action::SetLan { on } => self.is_on_lan = on,
            Action::AlignStarts { on } => self.aligns_starts = on,
            Action::Show { ref scene } => self.set_scene(scene)?,

            Action::AddPlayers { ref names } => self.add_players(names)?,
            Action::RenamePlayer { player, ref name } => {
                let name = named(name)?;
                if self.has_namesake(player, &name, str::to_lowercase) {
                    return Err(Refusal::Namesake(name));
                }
                self.player_mut(player)?.name = name;
            }
            Action::Withdraw { player, out } => self.player_mut(player)?.is_out = out,

            Action::InstallStations { ref secrets } => self.install(secrets)?,
            Action::RemoveStation { station } => {
                self.station_mut(station)?;
                self.stations.retain(|other| other.id != station);
            }
            Action::SetSecret { station, ref secret } => {
                self.check_secrets(std::slice::from_ref(secret))?;
                self.station_mut(station)?.secret = secret.clone();
            }
            Action::Wire { station, wiring } => self.wire(station, wiring)?,
            Action::Seat { station, player } => self.seat(&[(station, player)])?,
            Action::SeatAll { ref seats } => {
                self.seat(&seats.iter().map(|&(station, player)| (station, Some(player))).collect::<Vec<_>>())?;
            }
            Action::ResetStation { station } => self.station_mut(station)?.resets += 1,

            Action::StartClock => {
                require(!is_running, "The clock is running already")?;
                self.clock.start(self.rules.time(), at);
            }
            Action::PauseClock => {
                require(is_running, "The clock is not running")?;
                self.clock.pause(at);
            }
            Action::EndClock => self.clock.end(at),
            Action::AddTime { minutes } => self.clock.add(minutes, at)?,

            Action::GameBegan { station, ago_ms } => self.begin_game(station, ago_ms, at)?,
            Action::GameEnded { game, figures: ref stats } => self.end_game(game, stats)?,
            Action::EnterScore { player, score } => self.enter_score(player, score, at)?,
            Action::Correct { game, score } => self.correct(game, score)?,
            Action::Reassign { game, player } => self.reassign(game, player)?,
            Action::Count { game, counts } => self.count(game, counts)?,

            Action::Draw { ref seeds } => self.draw(seeds, at)?,
            Action::Exhibition { players } => self.add_exhibition(players)?,
            Action::Call { r#match } => self.call(r#match)?,
            Action::Suspend { r#match } => self.match_mut(r#match)?.is_called = false,
            Action::SetBestOf { r#match, games } => self.set_best_of(r#match, games)?,
            Action::Pair { r#match } => self.pair_latest(r#match)?,
            Action::Award { r#match, winner, game } => self.award(r#match, winner, game)?,
            Action::Revoke { r#match, player } => self.revoke(r#match, player)?,
            Action::Void { r#match, game } => self.void(r#match, game)?,
            Action::Walkover { r#match, winner } => self.walkover(r#match, winner)?,
            Action::Undo { .. } | Action::Redo { .. } => {}
        }
        Ok(())
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> Result<&mut Entrant, Refusal> {
        self.players.iter_mut().find(|player| player.id == id).ok_or(Refusal::Missing("player"))
    }

    fn station_mut(&mut self, id: StationId) -> Result<&mut Station, Refusal> {
        self.stations.iter_mut().find(|station| station.id == id).ok_or(Refusal::Missing("station"))
    }

    /// A match that has begun keeps its length.
    fn set_rules(&mut self, rules: &EventRules) -> Result<(), Refusal> {
        rules.check()?;
        for match_ in self.matches.iter_mut().filter(|match_| !match_.has_begun()) {
            if rules.best_of_in(match_.round) != self.rules.best_of_in(match_.round) {
                match_.best_of = rules.best_of_in(match_.round);
            }
        }
        self.rules = rules.clone();
        Ok(())
    }

    fn set_scene(&mut self, scene: &Scene) -> Result<(), Refusal> {
        match scene {
            Scene::Stations(stations) => {
                require(stations.len() <= Scene::MAX_STATIONS, "At most eight stations are on air at once")?;
                for &station in stations {
                    self.station_mut(station)?;
                }
            }
            Scene::Matches(matches) => {
                require((1..=Scene::MAX_MATCHES).contains(&matches.len()), "One to four matches are on air at once")?;
                for &id in matches {
                    self.match_mut(id)?;
                }
            }
            Scene::Standings | Scene::Bracket | Scene::Records => {}
        }
        self.scene = scene.clone();
        Ok(())
    }

    /// Refuses a name that a player has in another Unicode form. This is asked only of new actions, because a stored
    /// event may have both forms as two players, and must keep them.
    pub(super) fn check_new_names(&self, action: &Action) -> Result<(), Refusal> {
        let namesake = match action {
            Action::AddPlayers { names } => self.sort_out(names).1.into_iter().next(),
            Action::RenamePlayer { player, name } => {
                Some(clean_name(name)).filter(|name| self.has_namesake(*player, name, fold_name))
            }
            _ => None,
        };
        namesake.map_or(Ok(()), |name| Err(Refusal::Namesake(name)))
    }

    fn has_namesake(&self, player: PlayerId, name: &str, key: fn(&str) -> String) -> bool {
        self.players.iter().any(|other| other.id != player && key(&other.name) == key(name))
    }

    fn add_players(&mut self, names: &[String]) -> Result<(), Refusal> {
        if self.players.len() + names.len() > MAX_PLAYERS {
            return Err(Refusal::TooMany(MAX_PLAYERS, "players"));
        }
        let (new, namesakes) = self.partition_names(names, str::to_lowercase);
        if let Some(name) = namesakes.into_iter().next() {
            return Err(Refusal::Namesake(name));
        }
        require(!new.is_empty() && new.len() == names.len(), "A name cannot be empty")?;
        let ids = (self.issued.players + 1..).map(PlayerId);
        self.players.extend(ids.zip(new).map(|(id, name)| Entrant { id, name, is_out: false }));
        Ok(())
    }

    fn check_secrets(&self, secrets: &[Secret]) -> Result<(), Refusal> {
        let mut used: HashSet<&str> = self.stations.iter().map(|station| station.secret.reveal()).collect();
        let is_fit = secrets.iter().all(|secret| secret.is_valid() && used.insert(secret.reveal()));
        require(is_fit, "Each station needs a secret of its own, of 8 to 64 letters, digits and hyphens")
    }

    fn install(&mut self, secrets: &[Secret]) -> Result<(), Refusal> {
        if self.stations.len() + secrets.len() > MAX_STATIONS {
            return Err(Refusal::TooMany(MAX_STATIONS, "stations"));
        }
        self.check_secrets(secrets)?;
        self.stations.extend((self.issued.stations + 1..).zip(secrets).map(|(id, secret)| Station {
            id: StationId(id),
            secret: secret.clone(),
            wiring: Wiring::default(),
            player: None,
            resets: 0,
        }));
        Ok(())
    }

    fn wire(&mut self, station: StationId, wiring: Wiring) -> Result<(), Refusal> {
        let wiring = Wiring { address: wiring.address.map(|address| address.to_canonical()), ..wiring };
        require(wiring.delay_ms <= MAX_DELAY.0, "A delay is at most 60 seconds")?;
        require(wiring.room_seat.is_none_or(|seat| (1..=ROOM_SEATS).contains(&seat)), "A room has seats 1 to 8")?;
        for other in self.stations.iter().filter(|other| other.id != station).map(|other| other.wiring) {
            require(wiring.address.is_none() || other.address != wiring.address, "Another station has that address")?;
            let is_seat_free = wiring.room_seat.is_none() || other.room_seat != wiring.room_seat;
            require(is_seat_free, "Another station has that seat")?;
        }
        self.station_mut(station)?.wiring = wiring;
        Ok(())
    }

    /// A game in progress at a station with no player goes to the player who is assigned there.
    fn seat(&mut self, seats: &[(StationId, Option<PlayerId>)]) -> Result<(), Refusal> {
        for &(station, player) in seats {
            self.station_mut(station)?;
            if let Some(player) = player {
                self.player_mut(player)?;
            }
        }
        for &(id, player) in seats {
            for station in self.stations.iter_mut().filter(|station| station.id == id || station.player == player) {
                station.player = player.filter(|_| station.id == id);
            }
            let latest = self.games.iter_mut().rfind(|game| game.station == Some(id));
            if let Some(game) = latest.filter(|game| game.player.is_none() && game.figures.is_none()) {
                game.player = player;
                let game = game.id;
                self.pair_if_together(game);
            }
        }
        Ok(())
    }
}
