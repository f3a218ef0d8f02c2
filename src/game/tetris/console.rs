//! One game of NES Tetris, frame by frame.
//!
//! The entry delay is no timer: it is the wait for the playfield to be copied to the screen,
//! four rows a frame. The cartridge's slow frames and crashes past level 155 are left out.

use super::control::{PadInput, PieceControl};
use super::rng::{Dealer, Rng};
use super::rules::{gravity, timing};
use super::{Board, Clear, Field, Frame, Level, Lines, Mode, Piece, Placement, ROWS, Rules, Scenario, Score, Shape};
use crate::game::{Pad, Region};

/// What the console carries into a new game from its menus and earlier games.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub rng: u16,
    pub spawn_count: u8,
    pub frame_counter: u8,
    pub held: Pad,
    pub das: u8,
}

impl Setup {
    /// The console after `frames` frames in its menus.
    pub fn after_menus(frames: u16) -> Self {
        const POWER_ON: u16 = 0x8988;
        let mut rng = Rng(POWER_ON);
        for _ in 0..frames {
            rng.step();
        }
        Self { rng: rng.0, spawn_count: 0, frame_counter: frames as u8, held: Pad::NONE, das: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    TopOut,
    /// The last line of a B-type game is cleared.
    Won,
}

/// The steps of a piece's life. One runs in each frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Control,
    Lock,
    /// Looks for full rows, one a frame; holds the number looked at.
    Scan(u8),
    /// Holds the steps of the animation done, out of five.
    Wipe(u8),
    Tally,
    Goal,
    Idle,
    Spawn,
    /// Holds the curtain's ticks: sixteen of waiting, then one a row.
    Curtain(u8),
}

const SETTLED: u8 = ROWS as u8;
const CURTAIN_WAIT: u8 = 16;
const CURTAIN_END: u8 = CURTAIN_WAIT + ROWS as u8;

#[derive(Clone, Debug)]
pub struct Console {
    region: Region,
    rules: Rules,
    rng: Rng,
    dealer: Dealer,
    board: Board,
    /// The board before full rows were removed, which stays on screen during the wipe.
    locked: Field,
    control: PieceControl,
    next: Piece,
    phase: Phase,
    score: Score,
    lines: Lines,
    level: Level,
    counts: [u16; 7],
    spawn_das: u8,
    /// Rows removed by the current piece.
    removed: u16,
    /// The first row not yet copied to the screen.
    redraw: u8,
    frame_counter: u8,
    frames: u32,
    held: Pad,
    paused: bool,
    stalled: bool,
    next_hidden: bool,
    double_speed: bool,
    is_from_scenario: bool,
}

impl Console {
    pub fn new(region: Region, rules: Rules, setup: Setup) -> Self {
        Self::with_dealer(region, rules, setup, Dealer::new(setup.spawn_count, rules.seed))
    }

    /// Its frames say that they come from a saved state, so the game counts as practice.
    pub fn from_scenario(scenario: &Scenario, setup: Setup) -> Self {
        let pieces = [scenario.piece, scenario.next].into_iter().chain(scenario.later.iter().copied());
        let dealer = Dealer::new(setup.spawn_count, None).beginning_with(pieces);
        let mut console = Self::with_dealer(scenario.region, scenario.rules(), setup, dealer);
        console.preset(&scenario.field, scenario.score, scenario.lines, scenario.level);
        console.double_speed = scenario.lines.0 > 0 && console.has_reached_double_speed();
        console.is_from_scenario = true;
        console
    }

    fn with_dealer(region: Region, rules: Rules, setup: Setup, mut dealer: Dealer) -> Self {
        let mut rng = Rng(setup.rng);
        let first = dealer.draw(&mut rng);
        rng.step();
        let next = dealer.draw(&mut rng);
        let (board, lines) = match rules.mode {
            Mode::A => (Board::from_field(&Field::default()), Lines(0)),
            Mode::B => (Board::with_garbage(rules.height, &mut rng), Lines::GOAL),
        };
        Self {
            region,
            rules,
            rng,
            dealer,
            board,
            locked: Field::default(),
            control: PieceControl::new(first.spawn(), setup.das, region),
            next,
            phase: Phase::Control,
            score: Score(0),
            lines,
            level: rules.start_level,
            counts: Piece::ALL.map(|piece| u16::from(piece == first)),
            spawn_das: setup.das,
            removed: 0,
            redraw: 0,
            frame_counter: setup.frame_counter,
            frames: 0,
            held: setup.held,
            paused: false,
            stalled: false,
            next_hidden: false,
            double_speed: false,
            is_from_scenario: false,
        }
    }

    /// Puts a new game into a given position, as a trainer does.
    pub fn preset(&mut self, field: &Field, score: Score, lines: Lines, level: Level) {
        self.board = Board::from_field(field);
        self.score = score;
        self.lines = lines;
        self.level = level;
    }

    /// Runs one frame with `held` on the pad.
    pub fn step(&mut self, held: Pad) {
        self.frames = self.frames.saturating_add(1);
        if !self.paused {
            self.update_picture();
        }
        self.frame_counter = self.frame_counter.wrapping_add(1);
        self.rng.step();
        let input = PadInput { held, pressed: held.without(self.held) };
        self.held = held;

        if self.paused {
            if input.pressed == Pad::START {
                self.paused = false;
                self.redraw = 0;
            }
            return;
        }
        if !std::mem::take(&mut self.stalled) {
            self.control.fall = self.control.fall.wrapping_add(1);
            self.run_phase(input);
            self.next_hidden ^= input.pressed.any(Pad::SELECT);
            self.stalled = held == Pad::LEFT | Pad::RIGHT | Pad::DOWN;
        }
        self.paused = !self.stalled && input.pressed.any(Pad::START) && self.outcome().is_none();
    }

    fn update_picture(&mut self) {
        match self.phase {
            Phase::Wipe(_) if !self.frame_counter.is_multiple_of(4) => {}
            Phase::Wipe(4) => self.phase = Phase::Tally,
            Phase::Wipe(step) => self.phase = Phase::Wipe(step + 1),
            _ => self.redraw = (self.redraw + 4).min(SETTLED),
        }
    }

    /// The highest row that the current piece can touch.
    fn top(&self) -> u8 {
        (self.control.piece.y - 2).max(0) as u8
    }

    fn run_phase(&mut self, input: PadInput) {
        let settled = self.redraw == SETTLED;
        match self.phase {
            Phase::Control => self.steer(input),
            Phase::Lock if !self.board.fits(self.control.piece) => self.phase = Phase::Curtain(0),
            Phase::Lock if settled => {
                self.board.lock(self.control.piece);
                self.locked = self.board.field();
                self.redraw = self.top();
                self.phase = Phase::Scan(0);
            }
            Phase::Scan(done) if settled => self.scan(done),
            Phase::Tally => self.tally(),
            Phase::Goal if self.outcome().is_none() => self.phase = Phase::Idle,
            Phase::Idle => self.phase = Phase::Spawn,
            Phase::Spawn if settled => self.spawn(),
            Phase::Curtain(ticks) if self.frame_counter.is_multiple_of(4) => {
                self.phase = Phase::Curtain((ticks + 1).min(CURTAIN_END));
            }
            _ => {}
        }
    }

    fn steer(&mut self, input: PadInput) {
        self.control.shift(&self.board, input, &timing(self.region));
        self.control.rotate(&self.board, input);
        let gravity = self.gravity();
        let forced_drops = if self.double_speed { 2 } else { 0 };
        for run in 0..=forced_drops {
            if run < forced_drops {
                self.control.fall = gravity;
            }
            if self.control.descend(&self.board, input, gravity).is_break() {
                self.redraw = self.redraw.min(self.top());
                self.phase = Phase::Lock;
            }
        }
    }

    fn scan(&mut self, done: u8) {
        self.removed += self.board.remove_if_full(usize::from(self.top() + done));
        if done < 3 {
            self.phase = Phase::Scan(done + 1);
        } else {
            self.redraw = 0;
            self.phase = if self.removed > 0 { Phase::Wipe(0) } else { Phase::Tally };
        }
    }

    fn tally(&mut self) {
        let rows = std::mem::take(&mut self.removed);
        match self.rules.mode {
            Mode::A => {
                self.level = self.level.after(self.lines, self.lines.plus(rows));
                self.lines = self.lines.plus(rows);
                self.double_speed |= rows > 0 && self.has_reached_double_speed();
            }
            Mode::B => self.lines = Lines(self.lines.0.saturating_sub(rows)),
        }
        let points = Clear::of_rows(rows).map_or(0, |clear| clear.points(self.level));
        self.score = self.score.after_push_down(std::mem::take(&mut self.control.pushed)).plus(points);
        if self.rules.score_cap {
            self.score = self.score.min(Score::CAP);
        }
        self.phase = Phase::Goal;
    }

    fn has_reached_double_speed(&self) -> bool {
        self.rules.double_speed_level.is_some_and(|from| self.level >= from)
    }

    fn spawn(&mut self) {
        let count = &mut self.counts[self.next as usize];
        *count = count.saturating_add(1);
        self.control = PieceControl { piece: self.next.spawn(), fall: 0, soft: 0, ..self.control };
        self.spawn_das = self.control.das;
        self.next = self.dealer.draw(&mut self.rng);
        self.phase = Phase::Control;
    }

    /// What a viewer sees now. Like the cartridge, a pause hides everything.
    pub fn frame(&self) -> Frame {
        let time = self.region.duration_of(self.frames).into();
        if self.paused {
            return Frame { time, ..Frame::default() };
        }
        Frame {
            time,
            score: Some(self.score),
            lines: Some(self.lines),
            level: Some(self.level),
            next: (!self.next_hidden).then_some(self.next),
            current: Some(self.control.piece.orientation.piece()),
            counts: self.counts.map(Some),
            das: Some(self.control.das),
            spawn_das: Some(self.spawn_das),
            pad: Some(self.held),
            is_from_saved_state: self.is_from_scenario,
            field: self.screen(),
            ..Frame::default()
        }
    }

    fn screen(&self) -> Field {
        let mut field = match self.phase {
            Phase::Scan(_) | Phase::Wipe(_) => self.locked,
            _ => self.board.field(),
        };
        if matches!(self.phase, Phase::Control | Phase::Lock | Phase::Curtain(_)) {
            field.draw(self.control.piece);
        }
        match self.phase {
            Phase::Wipe(steps) => field = field.wiped(steps),
            Phase::Curtain(ticks) => {
                for row in 0..ticks.saturating_sub(CURTAIN_WAIT) {
                    field.set_row_bits(row.into(), Shape::FULL_ROW, 0);
                }
            }
            _ => {}
        }
        field
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Curtain(_) => Some(Outcome::TopOut),
            Phase::Goal if self.rules.mode == Mode::B && self.lines == Lines(0) => Some(Outcome::Won),
            _ => None,
        }
    }

    /// Whether the screen will change no more.
    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Curtain(CURTAIN_END) || self.outcome() == Some(Outcome::Won)
    }

    /// Frames per row at the current level.
    pub fn gravity(&self) -> u8 {
        gravity(self.region, self.level)
    }

    pub fn is_double_speed(&self) -> bool {
        self.double_speed
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of frames run so far.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn piece(&self) -> Placement {
        self.control.piece
    }

    pub fn next(&self) -> Piece {
        self.next
    }

    pub fn das(&self) -> u8 {
        self.control.das
    }

    pub fn rng(&self) -> u16 {
        self.rng.0
    }

    pub fn totals(&self) -> (Score, Lines, Level) {
        (self.score, self.lines, self.level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(region: Region, level: u8) -> Console {
        Console::new(region, Rules { start_level: Level(level), ..Rules::default() }, Setup::after_menus(100))
    }

    /// The frames, up to `limit`, in which `changed` differs from the frame before.
    fn changes(mut console: Console, held: Pad, limit: u32, watched: fn(&Console) -> i8) -> Vec<u32> {
        (1..=limit)
            .filter(|_| {
                let before = watched(&console);
                console.step(held);
                watched(&console) != before
            })
            .collect()
    }

    #[test]
    fn the_first_piece_waits_and_then_falls_at_the_levels_speed() {
        assert_eq!(changes(game(Region::Ntsc, 18), Pad::NONE, 104, |c| c.piece().y), [97, 100, 103]);
        assert_eq!(changes(game(Region::Pal, 18), Pad::NONE, 82, |c| c.piece().y), [77, 79, 81]);
    }

    #[test]
    fn a_held_direction_repeats_after_the_regions_delay() {
        assert_eq!(changes(game(Region::Ntsc, 0), Pad::LEFT, 24, |c| c.piece().x), [1, 17, 23]);
        assert_eq!(changes(game(Region::Pal, 0), Pad::LEFT, 18, |c| c.piece().x), [1, 13, 17]);
    }

    #[test]
    fn a_piece_on_the_floor_gives_an_entry_delay_of_ten_frames() {
        let frames = changes(game(Region::Ntsc, 29), Pad::NONE, 130, |c| i8::from(c.phase() == Phase::Control));
        assert_eq!(frames[1] - frames[0], 10);
    }

    #[test]
    fn a_pause_hides_the_screen_and_stops_the_piece() {
        let mut console = game(Region::Ntsc, 29);
        console.step(Pad::START);
        (0..500).for_each(|_| console.step(Pad::NONE));
        assert!(!console.frame().is_in_game());
        console.step(Pad::START);
        assert!(console.frame().is_in_game());
        assert_eq!(console.piece().y, 0);
    }

    #[test]
    fn an_untouched_game_ends_under_a_full_curtain() {
        let mut console = game(Region::Ntsc, 19);
        (0..2000).for_each(|_| console.step(Pad::NONE));
        assert!(console.is_finished());
        assert_eq!(console.outcome(), Some(Outcome::TopOut));
        assert_eq!(console.frame().field.shape().count(), 200);
    }
}
