//! How an action changes an event. Each is checked before anything is touched.

use std::collections::HashSet;
use std::time::Duration;

use jiff::Timestamp;

use super::action::require;
use super::event::Issued;
use super::{
    Action, ClockState, Event, EventRules, MAX_DELAY, MAX_STATIONS, PlayerId, ROOM_SEATS, Refusal, Scene, Secret,
    Station, StationId, Wiring, bracket,
};
use crate::timeline::clean_name;

fn named(name: &str) -> Result<String, Refusal> {
    Some(clean_name(name)).filter(|name| !name.is_empty()).ok_or(Refusal::Because("A name cannot be empty"))
}

fn occupied(seats: &[(StationId, PlayerId)]) -> Vec<(StationId, Option<PlayerId>)> {
    seats.iter().map(|&(station, player)| (station, Some(player))).collect()
}

impl Issued {
    fn count(&mut self, action: &Action) {
        match action {
            Action::AddPlayers { names, .. } => self.players += names.len() as u32,
            Action::InstallStations { secrets } => self.stations += secrets.len() as u32,
            Action::GameBegan { .. } | Action::EnterScore { .. } => self.games += 1,
            Action::EnterCard { scores, .. } => self.games += scores.len() as u32,
            Action::Exhibition { .. } => self.exhibitions += 1,
            _ => {}
        }
    }
}

impl Event {
    pub(super) fn apply(&mut self, action: &Action, at: Timestamp) -> Result<(), Refusal> {
        self.change(action, at)?;
        self.issued.count(action);
        bracket::advance(&mut self.matches, &self.no_shows);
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
                self.created = at;
            }
            Action::Rename { ref name } => self.name = named(name)?,
            Action::SetRules { ref rules } => self.set_rules(rules)?,
            Action::SetLan { on } => self.is_on_lan = on,
            Action::AlignStarts { on } => self.aligns_starts = on,
            Action::Show { ref scene } => self.set_scene(scene)?,

            Action::AddPlayers { ref names, ref details } => self.add_players(names, details)?,
            Action::SetCountry { player, ref country } => {
                self.player_mut(player)?.details.country = clean_name(country)
            }
            Action::CheckIn { player, present } => self.player_mut(player)?.details.checked_in = present,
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
            Action::Seat { station, player, swap: false } => self.seat(&[(station, player)])?,
            Action::Seat { station, player, swap: true } => {
                let displaced = self.station_mut(station)?.player;
                let vacated = player.and_then(|player| self.station_of(player)).map(|left| (left.id, displaced));
                self.seat(&[(station, player)].into_iter().chain(vacated).collect::<Vec<_>>())?;
            }
            Action::SeatAll { ref seats } => self.seat(&occupied(seats))?,
            Action::SeatGroup { ref seats } => self.seat_group(seats)?,
            Action::ResetStation { station } => self.station_mut(station)?.resets += 1,

            Action::InstallScorekeeper { ref name, ref token } => self.add_scorekeeper(name, token)?,
            Action::WithdrawScorekeeper { ref name } => self.withdraw_scorekeeper(name)?,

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

            Action::GameBegan { station, ago_ms, joined, replay_date } => {
                let began = at.checked_sub(Duration::from_millis(ago_ms.into())).unwrap_or(at);
                self.begin_game(station, began, joined, replay_date)?;
            }
            Action::GameResumed { game, replay_date } => self.game_mut(game)?.replay_dates.push(replay_date),
            Action::GameEnded { game, figures: ref stats } => self.end_game(game, stats)?,
            Action::EnterScore { player, score } => self.enter_scores(player, &[score], at)?,
            Action::EnterCard { player, ref scores } => self.enter_scores(player, scores, at)?,
            Action::Correct { game, score } => self.correct(game, score)?,
            Action::Reassign { game, player } => self.reassign(game, player)?,
            Action::Count { game, counts } => self.count(game, counts)?,

            Action::Draw { ref seeds } => self.draw(seeds, at)?,
            Action::Substitute { player, by } => self.substitute(player, by)?,
            Action::NoShow { player, absent } => self.set_no_show(player, absent)?,
            Action::Exhibition { players } => self.add_exhibition(players)?,
            Action::Call { r#match } => self.call(r#match)?,
            Action::Suspend { r#match } => {
                let suspended = self.match_mut(r#match)?;
                suspended.is_called = false;
                suspended.armed_at = None;
            }
            Action::Arm { r#match } => self.arm(r#match, at)?,
            Action::Disarm { r#match } => {
                require(self.match_mut(r#match)?.armed_at.take().is_some(), "No game of that match is armed")?;
            }
            Action::SetBestOf { r#match, games } => self.set_best_of(r#match, games)?,
            Action::Pair { r#match } => self.pair_latest(r#match)?,
            Action::Award { r#match, winner, game } => self.award(r#match, winner, game)?,
            Action::Revoke { r#match, player } => self.revoke(r#match, player)?,
            Action::Void { r#match, game } => {
                for game in self.void(r#match, game)? {
                    self.game_mut(game)?.is_struck_out = true;
                }
            }
            Action::Walkover { r#match, winner } => self.walkover(r#match, winner)?,
            Action::Undo { .. } | Action::Redo { .. } => {}
        }
        Ok(())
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
            Scene::Division(number) if !(1..=self.divisions.len()).contains(&usize::from(*number)) => {
                return Err(Refusal::Missing("division"));
            }
            Scene::Standings | Scene::Bracket | Scene::Division(_) | Scene::Records | Scene::Placements => {}
        }
        self.scene = scene.clone();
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

    fn seat_group(&mut self, seats: &[(StationId, PlayerId)]) -> Result<(), Refusal> {
        let leaving: Vec<PlayerId> = self.stations.iter().filter_map(|station| station.player).collect();
        let emptied = self.stations.iter().map(|station| (station.id, None));
        self.seat(&emptied.chain(occupied(seats)).collect::<Vec<_>>())?;
        for player in leaving {
            self.player_mut(player)?.has_had_turn = true;
        }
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
                self.pair_if_due(game);
            }
        }
        Ok(())
    }
}
