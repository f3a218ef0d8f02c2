//! An action in words, for the log. The words never include a secret.

use super::{Action, Event, GameId, MatchId, Scene};

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

impl Event {
    /// `action` is about to be applied.
    pub(super) fn describe(&self, action: &Action) -> String {
        let name = |player| self.name_of(player);
        let game = |id: GameId| format!("game {id} ({})", name(self.game(id).and_then(|game| game.player)));
        let match_name = |id: MatchId| self.find_match(id).map_or(format!("match {id}"), |it| self.players_of(it));
        let number = |id: MatchId, game| self.find_match(id).map_or(1, |match_| match_.number_of(game));
        let switch = |on| if on { "on" } else { "off" };
        match *action {
            Action::Create { ref name, .. } => format!("Created {name}"),
            Action::Rename { ref name } => format!("Renamed the event to {name}"),
            Action::SetRules { .. } => "Changed the rules".to_owned(),
            Action::SetLan { on } => format!("Switched the LAN {}", switch(on)),
            Action::AlignStarts { on } => format!("Switched aligned starts {}", switch(on)),
            Action::Show { ref scene } => match scene {
                Scene::Stations(_) => "Showed the stations".to_owned(),
                Scene::Matches(matches) => {
                    format!("Showed {}", matches.iter().map(|&id| match_name(id)).collect::<Vec<_>>().join(", "))
                }
                Scene::Standings => "Showed the standings".to_owned(),
                Scene::Bracket => "Showed the bracket".to_owned(),
                Scene::Division(number) => format!("Showed the bracket of division {number}"),
                Scene::Records => "Showed the records".to_owned(),
                Scene::Placements => "Showed the final places".to_owned(),
            },
            Action::AddPlayers { ref names, .. } => match names.as_slice() {
                [name] => format!("Added {name}"),
                _ => format!("Added {}", counted(names.len(), "player")),
            },
            Action::SetCountry { player, .. } => format!("Changed the country of {}", name(Some(player))),
            Action::CheckIn { player, present: true } => format!("Checked in {}", name(Some(player))),
            Action::CheckIn { player, .. } => format!("Took back the check-in of {}", name(Some(player))),
            Action::RenamePlayer { player, name: ref new } => format!("Renamed {} to {new}", name(Some(player))),
            Action::Withdraw { player, out: true } => format!("Withdrew {}", name(Some(player))),
            Action::Withdraw { player, .. } => format!("Brought back {}", name(Some(player))),
            Action::InstallStations { ref secrets } => format!("Added {}", counted(secrets.len(), "station")),
            Action::RemoveStation { station } => format!("Removed station {station}"),
            Action::SetSecret { station, .. } => format!("Gave station {station} a new secret"),
            Action::Wire { station, .. } => format!("Changed the set-up of station {station}"),
            Action::Seat { station, player: None, .. } => format!("Emptied station {station}"),
            Action::Seat { station, player, swap } => {
                let displaced = self.station(station).and_then(|it| it.player).filter(|&it| swap && Some(it) != player);
                let vacated = player.and_then(|player| self.station_of(player));
                let other = match (displaced, vacated) {
                    (Some(_), Some(vacated)) => format!(", and {} at station {}", name(displaced), vacated.id),
                    (Some(_), None) => format!(", in place of {}", name(displaced)),
                    (None, _) => String::new(),
                };
                format!("Seated {} at station {station}{other}", name(player))
            }
            Action::SeatGroup { ref seats } => format!("Seated the next group of {}", seats.len()),
            Action::InstallScorekeeper { ref name, .. } => format!("Added the scorekeeper {name}"),
            Action::WithdrawScorekeeper { ref name } => format!("Withdrew the scorekeeper {name}"),
            Action::SeatAll { ref seats } => format!("Seated {}", counted(seats.len(), "player")),
            Action::ResetStation { station } => format!("Reset station {station}"),
            Action::StartClock => "Started the clock".to_owned(),
            Action::PauseClock => "Paused the clock".to_owned(),
            Action::EndClock => "Ended qualifying".to_owned(),
            Action::AddTime { minutes } => format!("Moved the clock by {minutes:+} min"),
            Action::GameBegan { station, .. } => {
                let player = name(self.station(station).and_then(|station| station.player));
                format!("{player} began game {} at station {station}", self.issued.games + 1)
            }
            Action::GameResumed { game: id, .. } => format!("The station came back in {}", game(id)),
            Action::GameEnded { game: id, figures: ref stats } => {
                format!("The end of {}: {}", game(id), stats.score)
            }
            Action::EnterScore { player, score } => format!("Entered {score} for {}", name(Some(player))),
            Action::EnterCard { player, ref scores } => {
                let scores: Vec<String> = scores.iter().map(ToString::to_string).collect();
                format!("Entered {} for {}", scores.join(" and "), name(Some(player)))
            }
            Action::Correct { game: id, score: Some(score) } => format!("Corrected {} to {score}", game(id)),
            Action::Correct { game: id, .. } => format!("Dropped the correction of {}", game(id)),
            Action::Reassign { game: id, player } => format!("Gave {} to {}", game(id), name(Some(player))),
            Action::Count { game: id, counts: true } => format!("Counted {}", game(id)),
            Action::Count { game: id, .. } => format!("Struck out {}", game(id)),
            Action::Draw { ref seeds } => format!("Drew a bracket of {}", seeds.len()),
            Action::Substitute { player, by } => format!("Replaced {} with {}", name(Some(player)), name(Some(by))),
            Action::NoShow { player, absent: true } => format!("Marked {} as a no-show", name(Some(player))),
            Action::NoShow { player, .. } => format!("Took back the no-show of {}", name(Some(player))),
            Action::Exhibition { players: [left, right] } => {
                format!("Added the exhibition {} v {}", name(Some(left)), name(Some(right)))
            }
            Action::Call { r#match } => format!("Started {}", match_name(r#match)),
            Action::Suspend { r#match } => format!("Suspended {}", match_name(r#match)),
            Action::Arm { r#match } => format!("Armed game {} of {}", number(r#match, None), match_name(r#match)),
            Action::Disarm { r#match } => format!("Disarmed {}", match_name(r#match)),
            Action::SetBestOf { r#match, games } => format!("Made {} best of {games}", match_name(r#match)),
            Action::Pair { r#match } => format!("Counted the latest games of {}", match_name(r#match)),
            Action::Award { r#match, winner, game } if self.rules.arming => {
                format!("Gave a heart to {} for game {}", name(Some(winner)), number(r#match, game))
            }
            Action::Award { winner, .. } => format!("Gave a heart to {}", name(Some(winner))),
            Action::Revoke { player, .. } => format!("Took a heart from {}", name(Some(player))),
            Action::Void { r#match, .. } => format!("Voided a game of {}", match_name(r#match)),
            Action::Walkover { winner, .. } => format!("Gave a walkover to {}", name(Some(winner))),
            Action::Undo { entry } => format!("Undid entry {entry}"),
            Action::Redo { entry } => format!("Redid entry {entry}"),
        }
    }
}
