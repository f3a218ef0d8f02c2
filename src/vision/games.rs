//! Cuts one console's readings into games, and leaves out its demo.
//!
//! A capture has no game id, and a video may cut straight from one game into another. So a new game is recognised by
//! numbers that cannot follow the last ones, once they have lasted.

use super::hidden_level::HiddenLevel;
use super::mode_name::ModeName;
use super::reading::{Reading, Screen};
use crate::game::tetris::{Frame, Level, Lines, Score};
use crate::game::{Millis, Repeats};

/// How long another game's numbers must last, and how long the game must be gone to count as paused.
const DOUBT: Millis = Millis(200);
/// The frames in a row that must agree before later ones are judged by them.
const STEADY: u8 = 3;
/// The screens between the title and the demo last no longer.
const TRANSITION: Millis = Millis(150);
/// No player clears lines faster.
const QUICKEST_LINE: Millis = Millis(500);
/// A screen that has stood still this long is passed on only now and then.
const STILL: Millis = Millis(1500);
const HEARTBEAT: Millis = Millis(250);

/// Changes with each game on one console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameNumber(pub u16);

/// What has been on screen since the game last was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    None,
    Blank,
    Menu,
}

/// A frame of a game, and what else the video shows.
#[derive(Clone, Copy, Debug)]
struct GameFrame {
    frame: Frame,
    screen: Screen,
    mode: Option<ModeName>,
}

/// The game as it was last known for certain.
#[derive(Clone, Copy, Debug)]
struct KnownGame {
    frame: Frame,
    is_curtained: bool,
    mode: Option<ModeName>,
}

impl KnownGame {
    fn is_followed_by(&self, GameFrame { frame: new, screen, mode }: &GameFrame, gap: Gap) -> bool {
        let old = self.frame;
        let (old_cells, new_cells) = (old.field.shape(), new.field.shape());
        let gained = new.lines.zip(old.lines).map_or(0, |(new, old)| i64::from(new.0) - i64::from(old.0));
        let has_fewer_pieces = new.counts.iter().zip(old.counts).any(|(&new, old)| new.is_some() && new < old);
        let is_score_hidden = new.score.is_none() || old.score.is_none();
        let is_at_zero = new.score.map_or(new.lines == Some(Lines(0)) || has_fewer_pieces, |score| score == Score(0));
        let has_fallen = if is_score_hidden {
            // B-type counts its lines down, but not across a menu.
            gained < 0 && (gained < -4 || has_fewer_pieces || gap == Gap::Menu)
        } else {
            // A score that has wrapped round falls too, but in play, and with lines that rise.
            new.score < old.score && (gained < 0 || is_at_zero || gap == Gap::Menu)
        };
        let most_lines = 8 + i64::from((new.time - old.time).0 / QUICKEST_LINE.0);
        let has_leapt = gained > most_lines && (is_score_hidden || new.score != old.score);
        let is_other_board = old_cells.without(&new_cells).count() > 4 || new.level != old.level;
        let signs = [gap != Gap::None, is_other_board, has_fewer_pieces];
        let has_restarted = is_at_zero && signs.into_iter().filter(|&sign| sign).count() >= 2;
        let is_other_mode = mode.zip(self.mode).is_some_and(|(new, old)| new != old);
        let has_lifted = self.is_curtained && *screen != Screen::Curtain;
        !(has_fallen || has_leapt || has_restarted || is_other_mode || has_lifted)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct GameSplitter {
    number: GameNumber,
    known: Option<KnownGame>,
    /// Frames that seem to be another game's.
    doubted: Vec<GameFrame>,
    gap: Gap,
    /// The latest frame passed on, for how many its numbers have stood, and when the screen last changed.
    last: Frame,
    repeats: u8,
    changed_at: Millis,
    seen_at: Millis,
    /// When the title screen, or the demo that followed it, was last seen.
    title_at: Option<Millis>,
    level: HiddenLevel,
    /// Frames whose name cannot be read are left out.
    mode: Repeats<Option<ModeName>>,
}

impl GameSplitter {
    /// Marks `reading` if it is of the demo, and gives `emit` the frames that it settles. An empty frame is a pause.
    pub fn push(&mut self, reading: &mut Reading, now: Millis, mut emit: impl FnMut(GameNumber, Frame)) {
        self.mark_demo(reading, now);
        let mut frame = Frame { time: now, ..reading.frame };
        if matches!(reading.screen, Screen::Play | Screen::Curtain) {
            frame.level = self.level.fill_in(&frame, reading.palette);
            if reading.mode.is_some() {
                self.mode.update(reading.mode, now);
            }
            frame.gym_mode = reading.mode.filter(|name| name.is_steady_in(&self.mode)).and_then(ModeName::gym_mode);
            if frame.is_in_game() {
                return self.play(GameFrame { frame, screen: reading.screen, mode: reading.mode }, emit);
            }
        }
        let gap = match reading.screen {
            Screen::Menu | Screen::Title | Screen::Demo => Gap::Menu,
            Screen::Blank => Gap::Blank,
            Screen::Play | Screen::Curtain | Screen::Pause => Gap::None,
        };
        self.gap = self.gap.max(gap);
        if gap != Gap::None {
            self.level.interrupt();
            self.mode = Repeats::default();
        }
        if self.last.is_in_game() && (reading.screen == Screen::Pause || now - self.seen_at >= DOUBT) {
            // On ROMs with no curtain, a player may leave a top-out before the tracker is sure of it.
            let cells = self.last.field.shape();
            if gap == Gap::Menu && cells.reaches_top() && cells.covers_spawn_cell() {
                self.begin_next();
            }
            self.doubted.clear();
            self.last = Frame { time: now, ..Frame::default() };
            emit(self.number, self.last);
        }
    }

    /// Whether `frame`, found somewhere else in the picture, is this game a moment later.
    pub fn is_continued_by(&self, frame: &Frame) -> bool {
        self.known.is_some_and(|KnownGame { frame: old, is_curtained, .. }| {
            let (old_cells, new_cells) = (old.field.shape(), frame.field.shape());
            let is_near = frame.lines.zip(old.lines).is_some_and(|(new, old)| new.0.wrapping_sub(old.0) <= 4);
            let is_under_way = old.score > Some(Score(0)) || old.lines > Some(Lines(0)) || old_cells.count() > 4;
            let has_its_stack = frame.lines != old.lines || old_cells.without(&new_cells).count() <= 4;
            !is_curtained && is_under_way && is_near && has_its_stack && frame.score >= old.score
        })
    }

    /// Only the demo comes straight from the title screen; a player passes through two menus.
    fn mark_demo(&mut self, reading: &mut Reading, now: Millis) {
        let Frame { level, lines, .. } = reading.frame;
        match reading.screen {
            Screen::Title => self.title_at = Some(now),
            Screen::Menu => _ = self.title_at.take_if(|at| now - *at > TRANSITION),
            Screen::Play | Screen::Curtain if level > Some(Level(1)) || lines >= Some(Lines(20)) => {
                self.title_at = None
            }
            Screen::Play | Screen::Curtain if self.title_at.is_some() => {
                reading.screen = Screen::Demo;
                self.title_at = Some(now);
            }
            _ => {}
        }
    }

    fn begin_next(&mut self) {
        self.number = GameNumber(self.number.0.wrapping_add(1));
        self.known = None;
        self.repeats = 0;
    }

    fn play(&mut self, seen: GameFrame, mut emit: impl FnMut(GameNumber, Frame)) {
        self.seen_at = seen.frame.time;
        if self.known.is_none_or(|known| known.is_followed_by(&seen, self.gap)) {
            self.doubted.clear();
            return self.pass_on(seen, &mut emit);
        }
        self.doubted.push(seen);
        if self.doubted.len() >= usize::from(STEADY) && seen.frame.time - self.doubted[0].frame.time >= DOUBT {
            self.begin_next();
            for seen in std::mem::take(&mut self.doubted) {
                self.pass_on(seen, &mut emit);
            }
        }
    }

    fn pass_on(&mut self, GameFrame { frame, screen, mode }: GameFrame, emit: &mut impl FnMut(GameNumber, Frame)) {
        let is_repeat = (frame.score, frame.lines) == (self.last.score, self.last.lines);
        self.repeats = if is_repeat { self.repeats.saturating_add(1) } else { 1 };
        if self.repeats >= STEADY {
            // One misread frame is no curtain.
            let is_curtained = screen == Screen::Curtain && self.last.field.shape().full_rows().count() > 4;
            // One misread name must not make the right one seem another game's.
            let steady_mode = mode.filter(|name| name.is_steady_in(&self.mode));
            let mode = steady_mode.or(self.known.and_then(|known| known.mode));
            self.known = Some(KnownGame { frame, is_curtained, mode });
            self.gap = Gap::None;
        }
        if !frame.looks_like(&self.last) {
            self.changed_at = frame.time;
        }
        if frame.time - self.changed_at < STILL || frame.time - self.last.time >= HEARTBEAT {
            self.last = frame;
            emit(self.number, frame);
        }
    }
}
