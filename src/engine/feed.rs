//! A seat behind its delay. It says when its games begin and end, as the audience sees them.

use std::time::Instant;

use super::delay::Delay;
use super::occupant::Occupant;
use crate::format::mob4::bridge;
use crate::game::tetris::{Frame, Level, Lines, Rules, Score};
use crate::game::{Millis, Region};
use crate::library::Recorder;
use crate::library::players::Players;
use crate::timeline::{Ending, FlipullReading, Header, Origin};
use crate::tournament::Figures;
use crate::view::{SeatView, View};

/// What a source knows of its game of NES Tetris, besides the frames.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Setup {
    pub region: Option<Region>,
    pub rules: Option<Rules>,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// `is_first` is for a connection's first game, which may have begun long before it.
    Begin {
        frame: Frame,
        source: Origin,
        setup: Setup,
        is_first: bool,
        arrived: Instant,
    },
    Frame(Frame),
    Flipull(Box<FlipullReading>),
    Mob4(Box<bridge::Message>),
    End,
    /// The source has left, and may come back.
    Suspend,
    Resume,
}

#[derive(Debug)]
pub(super) enum Moment {
    /// `joined_at` is for a game that was under way when its source connected.
    Began {
        ago: Millis,
        joined_at: Option<Lines>,
    },
    /// Level 39 is reached, where some rules end the game.
    Capped(Box<(Figures, SeatView)>),
    Ended(Box<(Figures, SeatView)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Told {
    Nothing,
    Capped,
    Ended,
}

/// Where games are kept.
pub(super) struct Archive<'a> {
    pub recorder: Option<&'a Recorder>,
    pub players: &'a mut Players,
}

#[derive(Debug)]
pub(super) struct Feed {
    pub seat: Occupant,
    pub delay: Delay<Step>,
    /// Whose the next game is, where players come and go.
    pub next_player: Option<String>,
    /// Its games are the demo's, and are not recorded.
    pub is_demo: bool,
    pub moments: Vec<Moment>,
    /// The latest game that is over, for as long as the next one is not.
    pub last_game: Option<View>,
    /// The region that the seat is set to, while its game has one of its own.
    set_region: Option<Region>,
    /// The score on the player's screen, up to the game's end.
    shown: Option<Score>,
    told: Told,
    is_suspended: bool,
}

impl Feed {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            seat: Occupant::new(header, now),
            delay: Delay::new(),
            next_player: None,
            is_demo: false,
            moments: Vec::new(),
            last_game: None,
            set_region: None,
            shown: None,
            told: Told::Ended,
            is_suspended: false,
        }
    }

    /// `waits` holds a new game until the others of its group begin.
    pub fn push(&mut self, step: Step, waits: bool, now: Instant) {
        match step {
            Step::Begin { frame, is_first, .. } => {
                self.delay.begin(step, waits && !(is_first && is_under_way(&frame)), now)
            }
            Step::Frame(frame) => self.delay.push(step, Some(frame.time), now),
            Step::Flipull(_) | Step::Mob4(_) | Step::End | Step::Suspend | Step::Resume => {
                self.delay.push(step, None, now)
            }
        }
    }

    /// Plays what is due, and says whether there was any.
    pub fn advance(&mut self, archive: &mut Archive, now: Instant) -> bool {
        let mut changed = false;
        while let Some(step) = self.delay.pop(now) {
            self.play(step, archive, now);
            changed = true;
        }
        changed
    }

    /// Plays all that is held back.
    pub fn flush(&mut self, archive: &mut Archive, now: Instant) {
        while let Some(step) = self.delay.pop_early() {
            self.play(step, archive, now);
        }
    }

    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let has_ended = self.seat.end_if_stuck(now);
        if has_ended {
            self.tell(now);
        }
        has_ended
    }

    /// Throws the statistics away, or with `is_undone` brings them back.
    pub fn reset(&mut self, is_undone: bool, now: Instant) {
        let Occupant::Tetris(seat) = &mut self.seat else { return };
        if is_undone {
            seat.undo_reset()
        } else {
            seat.reset()
        }
        self.told = Told::Nothing;
        self.tell(now);
    }

    fn play(&mut self, step: Step, archive: &mut Archive, now: Instant) {
        let recorder = archive.recorder.filter(|_| !self.is_demo);
        self.is_suspended = matches!(step, Step::Suspend);
        match step {
            Step::Begin { frame, source, setup, is_first, arrived } => {
                self.play(Step::End, archive, now);
                self.keep_last_game(now);
                let seat = self.seat.tetris(now);
                let mut header = seat.header().clone();
                let set_region = self.set_region.unwrap_or(header.region);
                header.region = setup.region.unwrap_or(set_region);
                header.rules = setup.rules;
                header.source = if self.is_demo { Origin::Bot } else { source };
                header.player = self.next_player.clone().unwrap_or(header.player);
                self.set_region = setup.region.and(Some(set_region));
                seat.begin(header, &frame, recorder, now);
                (self.shown, self.told) = (frame.score, Told::Nothing);
                let joined_at = frame.lines.filter(|_| is_first && is_under_way(&frame));
                self.moments.push(Moment::Began { ago: now.saturating_duration_since(arrived).into(), joined_at });
            }
            Step::Frame(frame) => {
                let seat = self.seat.tetris(now);
                let (was_over, was_hidden) = (seat.is_over(), seat.stats().is_score_hidden);
                seat.push(&frame, now);
                if was_over && was_hidden && !seat.stats().is_score_hidden {
                    self.shown = frame.score;
                    self.told = Told::Capped;
                } else if !was_over {
                    self.shown = frame.score.or(self.shown);
                }
            }
            Step::Flipull(reading) => {
                if !matches!(self.seat, Occupant::Flipull(_)) {
                    self.change_games(archive, now);
                }
                self.keep_last_game(now);
                self.seat.flipull(&reading, now).receive(&reading, recorder, now);
            }
            Step::Mob4(message) => {
                if !matches!(self.seat, Occupant::Mob4(_)) {
                    self.change_games(archive, now);
                }
                self.keep_last_game(now);
                self.seat.mob4(now).receive(*message, recorder, archive.players, now);
            }
            Step::End => {
                self.seat.finish();
                self.tell(now);
                // At a station the event decides which game is shown.
                if let Occupant::Tetris(seat) = &mut self.seat
                    && self.next_player.is_none()
                {
                    seat.restore_if_unplayed();
                }
            }
            Step::Suspend => self.seat.suspend(),
            Step::Resume => self.seat.tetris(now).resume(),
        }
        self.tell(now);
    }

    /// Called before the seat goes over to Flipull or MoB4, which have one region.
    fn change_games(&mut self, archive: &mut Archive, now: Instant) {
        self.play(Step::End, archive, now);
        self.set_region.get_or_insert(self.seat.header().region);
        self.next_player.iter().for_each(|name| self.seat.edit_header(|it| it.player.clone_from(name)));
    }

    /// Sets the seat's region. A game that has one of its own keeps that.
    pub fn choose_region(&mut self, region: Region) {
        match &mut self.set_region {
            Some(set) => *set = region,
            None => self.seat.edit_header(|header| header.region = region),
        }
    }

    /// Called before anything that may begin another game.
    fn keep_last_game(&mut self, now: Instant) {
        if self.seat.is_over() {
            self.last_game = Some(self.seat.view(now));
        }
    }

    fn tell(&mut self, now: Instant) {
        let Occupant::Tetris(seat) = &self.seat else { return };
        let stats = seat.stats();
        let reached = match stats.end {
            Some((ending, _)) if ending != Ending::Abandoned || !self.is_suspended => Told::Ended,
            _ if stats.totals.level >= Level(39) => Told::Capped,
            _ => Told::Nothing,
        };
        if reached > self.told {
            let result = Box::new((Figures::of(stats, self.shown), seat.view(now)));
            self.moments.push(if reached == Told::Ended { Moment::Ended(result) } else { Moment::Capped(result) });
            self.told = reached;
        }
    }
}

fn is_under_way(frame: &Frame) -> bool {
    frame.lines > Some(Lines(0)) || frame.field.shape().count() > 8
}
