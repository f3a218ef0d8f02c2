//! A slot behind its delay. For a station it reports when games begin and end, as the audience sees them.

use std::time::Instant;

use super::delay::Delay;
use super::live_game::{LiveGame, Storage};
use crate::game::Region;
use crate::game::tetris::{Frame, Level, Lines, Score};
use crate::session::{AnyFrame, Input};
use crate::timeline::{Ending, Header, Timed};
use crate::tournament::GameStats;
use crate::view::{AnyView, TetrisView};

pub(super) enum FeedInput {
    /// `is_first` is for a connection's first game, which may have begun long before it.
    Input {
        input: Input,
        is_first: bool,
        arrived: Instant,
    },
    /// The source has left, and may come back.
    Suspend,
    Resume,
}

/// What a station's game of NES Tetris means for its event.
pub(super) enum GameReport {
    /// `joined_at` is for a game that was under way when its source connected.
    Began {
        at: Instant,
        joined_at: Option<Lines>,
        replay_date: Option<jiff::Timestamp>,
    },
    /// Level 39 is reached, where some rules end the game.
    Capped(Box<(GameStats, TetrisView)>),
    Ended(Box<(GameStats, TetrisView)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reported {
    Nothing,
    Capped,
    Ended,
}

pub(super) struct Feed {
    pub game: LiveGame,
    pub delay: Delay<FeedInput>,
    /// Whose the next game is. Only a station has one, since its players come and go.
    pub next_player: Option<String>,
    pub reports: Vec<GameReport>,
    /// The latest game that is over, for as long as the next one is not.
    pub last_game: Option<AnyView>,
    /// For the games whose source does not know their region.
    region: Region,
    /// The score on the player's screen, up to the game's end.
    shown: Option<Score>,
    reported: Reported,
    is_suspended: bool,
}

impl Feed {
    pub fn new(header: Header, now: Instant) -> Self {
        Self {
            region: header.region,
            game: LiveGame::new(header, now),
            delay: Delay::new(),
            next_player: None,
            reports: Vec::new(),
            last_game: None,
            shown: None,
            reported: Reported::Ended,
            is_suspended: false,
        }
    }

    /// `waits` holds a new game until the others of its group begin. One that is joined in the middle is never held.
    pub fn push(&mut self, input: Input, is_first: bool, waits: bool, now: Instant) {
        let starts_afresh = match &input {
            Input::Begin(_, AnyFrame::Tetris(frame)) => Some(!(is_first && is_under_way(frame))),
            Input::Begin(_, AnyFrame::Mob4(frame)) => Some(!frame.is_partial),
            Input::Begin(_, AnyFrame::Flipull(_)) => Some(false),
            _ => None,
        };
        let time = if let Input::Frame(frame) = &input { Some(frame.time()) } else { None };
        let step = FeedInput::Input { input, is_first, arrived: now };
        match starts_afresh {
            Some(starts_afresh) => self.delay.begin(step, waits && starts_afresh, now),
            None => self.delay.push(step, time, now),
        }
    }

    /// Plays what is due. True if there was any.
    pub fn advance(&mut self, storage: &mut Storage, now: Instant) -> bool {
        let mut changed = false;
        while let Some(step) = self.delay.pop(now) {
            self.play(step, storage, now);
            changed = true;
        }
        changed
    }

    /// Plays all that is held back.
    pub fn flush(&mut self, storage: &mut Storage, now: Instant) {
        while let Some(step) = self.delay.pop_early() {
            self.play(step, storage, now);
        }
    }

    /// See [`LiveGame::end_if_stuck`].
    pub fn end_if_stuck(&mut self, now: Instant) -> bool {
        let has_ended = self.game.end_if_stuck(now);
        self.report_end(now);
        has_ended
    }

    /// Throws the statistics away, or with `is_undone` brings them back.
    pub fn reset(&mut self, is_undone: bool, now: Instant) {
        if is_undone {
            self.game.undo_reset()
        } else {
            self.game.reset()
        }
        self.reported = Reported::Nothing;
        self.report_end(now);
    }

    /// Sets the slot's region. A game whose source knows its region keeps that.
    pub fn choose_region(&mut self, region: Region) {
        self.region = region;
        if !self.game.header().source.is_exact() {
            self.game.edit_header(|header| header.region = region);
        }
    }

    fn play(&mut self, step: FeedInput, storage: &mut Storage, now: Instant) {
        self.is_suspended = matches!(step, FeedInput::Suspend);
        match step {
            FeedInput::Input { input: Input::Begin(header, frame), is_first, arrived } => {
                let header = self.make_way_for(*header, storage, now);
                let first_frame = if let AnyFrame::Tetris(frame) = &frame { Some(*frame) } else { None };
                self.game.apply(Input::Begin(header, frame), storage, now);
                if let Some(frame) = &first_frame {
                    self.shown = frame.score;
                    self.reported = Reported::Nothing;
                    let joined_at = frame.lines.filter(|_| is_first && is_under_way(frame));
                    self.report(GameReport::Began { at: arrived, joined_at, replay_date: self.game.header().date });
                }
            }
            FeedInput::Input { input: Input::Idle(header, frame), .. } => {
                let header = self.make_way_for(*header, storage, now);
                self.game.apply(Input::Idle(header, frame), storage, now);
            }
            FeedInput::Input { input: Input::Frame(AnyFrame::Tetris(frame)), .. } => {
                let hides_score = |game: &LiveGame| game.tetris_stats().is_some_and(|stats| stats.is_score_hidden);
                let (was_over, was_hidden) = (self.game.is_over(), hides_score(&self.game));
                self.game.apply(Input::Frame(AnyFrame::Tetris(frame)), storage, now);
                if !was_over {
                    self.shown = frame.score.or(self.shown);
                } else if was_hidden && !hides_score(&self.game) {
                    // The end is reported again, with the score.
                    self.shown = frame.score;
                    self.reported = Reported::Capped;
                }
            }
            FeedInput::Input { input: Input::End, .. } => self.end(storage, now),
            FeedInput::Input { input, .. } => self.game.apply(input, storage, now),
            FeedInput::Suspend => self.game.suspend(),
            FeedInput::Resume => self.game.resume(),
        }
        self.report_end(now);
    }

    fn end(&mut self, storage: &mut Storage, now: Instant) {
        self.game.apply(Input::End, storage, now);
        self.report_end(now);
        // At a station the event decides which game is shown.
        if self.next_player.is_none() {
            self.game.restore_if_unplayed();
        }
    }

    /// Ends the game in the slot, and completes the source's header for the next with the slot's player and region.
    fn make_way_for(&mut self, header: Header, storage: &mut Storage, now: Instant) -> Box<Header> {
        self.end(storage, now);
        if self.game.is_over() {
            self.last_game = Some(self.game.view(now));
        }
        Box::new(Header {
            player: self.next_player.as_ref().unwrap_or(&self.game.header().player).clone(),
            region: if header.source.is_exact() { header.region } else { self.region },
            ..header
        })
    }

    fn report(&mut self, report: GameReport) {
        if self.next_player.is_some() {
            self.reports.push(report);
        }
    }

    fn report_end(&mut self, now: Instant) {
        let Some(stats) = self.game.tetris_stats() else { return };
        let reached = match stats.end {
            Some((ending, _)) if ending != Ending::Abandoned || !self.is_suspended => Reported::Ended,
            _ if stats.totals.level >= Level(39) => Reported::Capped,
            _ => Reported::Nothing,
        };
        if reached > self.reported
            && let AnyView::Tetris(view) = self.game.view(now)
        {
            let result = Box::new((GameStats::of(stats, self.shown), view));
            self.report(if reached == Reported::Ended {
                GameReport::Ended(result)
            } else {
                GameReport::Capped(result)
            });
            self.reported = reached;
            // A sender may fall silent after the top-out, and a referee cannot wait for its next game.
            if reached == Reported::Ended && self.next_player.is_some() {
                self.game.file_so_far();
            }
        }
    }
}

fn is_under_way(frame: &Frame) -> bool {
    frame.lines > Some(Lines(0)) || frame.field.shape().count() > 8
}
