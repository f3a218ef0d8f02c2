//! Finds each new piece.
//!
//! A spawn gives up to four signs: its counter rises by one, four cells appear at the top, the
//! preview changes, and so does the current-piece box. A source may lack any of them, they may
//! come a frame apart, and the last piece of a game may change no cell at all.

use super::score_tracker::QUICKEST_PIECE;
use crate::game::tetris::{Frame, Lines, Mode, Piece, Shape};
use crate::game::{Millis, Repeats};
use crate::timeline::Event;

/// The signs of one spawn all appear within this time, and no second spawn can follow in it.
const WINDOW: Millis = Millis(150);
/// A reading that lasts this long with no spawn to explain it becomes the new normal.
const SETTLE: Millis = Millis(600);
/// How long a counter must disagree before it is believed over the spawns seen.
const RECOUNT: Millis = Millis(1500);
/// The game's counters have three digits.
const COUNTER_WRAP: u32 = 1000;
/// A new piece is found in these rows, even at two rows a frame.
const TOP_ROWS: usize = 8;
/// The blocks must be miscounted at this many spawns in a row before the spawns are to blame, and not misread cells.
const MISCOUNTS: u8 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum SpawnPhase {
    #[default]
    Unseen,
    /// A new game whose first piece is not yet known.
    Opening,
    Playing,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpawnDetector {
    is_exact: bool,
    phase: SpawnPhase,
    counts: [u32; 7],
    /// Some counts came from the screen, and so may be corrected by it in either direction.
    counts_were_read: bool,
    counters: [Repeats<Option<u16>>; 7],
    preview: Repeats<Option<Piece>>,
    current: Repeats<Option<Piece>>,
    cells: Repeats<u32>,
    /// Whether the cells have been up by about four, as a run of frames.
    grown: Repeats<bool>,
    /// The piece in those cells, when they first appeared.
    grown_piece: Option<Piece>,
    /// How long the preview has shown each piece since the last spawn.
    previewed_for: [Millis; 7],
    /// The one that it has shown longest, and the piece in play.
    expected: Option<Piece>,
    in_play: Option<Piece>,
    /// The board with the piece in play, and the number of cells that it should have.
    floor: Shape,
    floor_cells: u32,
    board_moves: bool,
    spawned_at: Millis,
    spawned_into_stack: bool,
    last_frame_at: Millis,
    longest_blackout: Millis,
    /// The blocks that the board began with, and the spawns in a row at which the blocks have not added up.
    garbage: u32,
    miscounts: u8,
}

fn top_of(shape: &Shape) -> Shape {
    let mut top = *shape;
    top.0[TOP_ROWS..].fill(0);
    top
}

/// Whether all four cells where `piece` spawns are filled.
fn covers_spawn(shape: &Shape, piece: Piece) -> bool {
    piece.spawn().cells().into_iter().all(|(column, row)| shape.is_filled(column as usize, row as usize))
}

impl SpawnDetector {
    pub fn new(is_exact: bool) -> Self {
        Self { is_exact, ..Self::default() }
    }

    /// `opens` is the kind of game whose first screen the frame shows. Returns true if a piece spawned.
    pub fn observe(
        &mut self,
        frame: &Frame,
        shape: Shape,
        opens: Option<Mode>,
        lines: Lines,
        events: &mut Vec<Event>,
    ) -> bool {
        let now = frame.time;
        self.take_readings(frame, &shape);
        if self.phase == SpawnPhase::Unseen {
            self.begin(frame, &shape, opens, events);
        }
        let counters_agree = self.counters_agree();
        let piece = match self.phase {
            SpawnPhase::Opening => self.first_piece(frame, &shape),
            _ if self.is_exact && self.counter_sum() > 0 => {
                Piece::ALL.into_iter().find(|&piece| !counters_agree && self.counter_rose(piece))
            }
            _ if counters_agree => self.by_board(&shape, now),
            _ => self.by_counter(&shape, now).or_else(|| self.by_board(&shape, now)),
        };
        if let Some(piece) = piece {
            self.count_blocks(lines, events);
            // Where misread cells kept the floor from following the last piece down, this frame shows the stack better.
            let is_floor_stale = self.floor.stack() != self.floor && shape.stack() != shape;
            self.spawn(piece, if is_floor_stale { shape } else { self.floor }, events);
            self.spawned_at = now;
            self.previewed_for = Default::default();
            // The piece may be partly above the screen, or not drawn until the next frame.
            self.floor_cells = shape.count().max(self.floor_cells + 4);
            self.cells = Repeats::new(shape.count(), now);
            self.floor = shape;
            self.grown = Repeats::new(false, now);
        } else {
            self.settle(&shape);
            if !counters_agree {
                self.follow_counters(events);
            }
        }
        piece.is_some()
    }

    fn take_readings(&mut self, frame: &Frame, shape: &Shape) {
        let now = frame.time;
        for (counter, count) in self.counters.iter_mut().zip(frame.counts) {
            counter.update(count, now);
        }
        let longest = Piece::ALL.into_iter().max_by_key(|&piece| self.previewed_for[piece as usize]);
        self.expected = longest.filter(|&piece| self.previewed_for[piece as usize] > Millis(0)).or(self.preview.value);
        if let Some(shown) = self.preview.value {
            let time = &mut self.previewed_for[shown as usize];
            *time = *time + (now - self.last_frame_at);
        }
        self.preview.update(frame.next, now);
        self.current.update(frame.current, now);
        self.cells.update(shape.count(), now);
        self.board_moves |= self.phase != SpawnPhase::Unseen && *shape != self.floor;
        self.longest_blackout = self.longest_blackout.max(now - std::mem::replace(&mut self.last_frame_at, now));

        let grown =
            self.cells.value >= self.floor_cells + 3 && (self.grown.value || self.new_at_top(shape).count() >= 2);
        if grown && !self.grown.value {
            self.grown_piece = self.new_at_top(shape).as_piece();
        }
        self.grown.update(grown, now);
    }

    fn new_at_top(&self, shape: &Shape) -> Shape {
        top_of(&shape.without(&self.floor))
    }

    fn counter_sum(&self) -> u32 {
        self.counters.iter().filter_map(|counter| counter.value).map(u32::from).sum()
    }

    fn begin(&mut self, frame: &Frame, shape: &Shape, opens: Option<Mode>, events: &mut Vec<Event>) {
        let is_new = self.counter_sum() == 1
            || match opens {
                Some(Mode::A) => shape.count() <= 4,
                Some(Mode::B) => self.counter_sum() == 0,
                None => false,
            };
        self.spawned_at = frame.time;
        self.rebase(if is_new { shape.without(&top_of(shape)) } else { *shape });
        if is_new {
            self.phase = SpawnPhase::Opening;
            self.garbage = self.floor_cells;
            return;
        }
        self.phase = SpawnPhase::Playing;
        self.in_play = frame.current;
        self.counts_were_read = true;
        events.push(Event::Joined);
        for (piece, count) in Piece::ALL.into_iter().zip(frame.counts) {
            if let Some(count @ 1..) = count {
                self.recount(piece, count.into(), events);
            }
        }
    }

    /// The current-piece box still shows the last game's piece at first, so it comes last.
    fn first_piece(&mut self, frame: &Frame, shape: &Shape) -> Option<Piece> {
        let counted = || Piece::ALL.into_iter().find(|&piece| self.counter_sum() == 1 && self.counter_rose(piece));
        let boxed = || frame.current.filter(|_| self.current.has_lasted(SETTLE));
        let piece = counted().or_else(|| self.new_at_top(shape).as_piece()).or_else(boxed);
        if piece.is_some() || self.cells.value > self.floor_cells + 4 || frame.time - self.spawned_at > RECOUNT {
            self.phase = SpawnPhase::Playing;
        }
        piece
    }

    fn counter_rose(&self, piece: Piece) -> bool {
        let shown = self.counters[piece as usize].value.map(|count| u32::from(count) % COUNTER_WRAP);
        shown == Some(self.counts[piece as usize].wrapping_add(1) % COUNTER_WRAP)
    }

    fn preview_changed(&self) -> bool {
        self.preview.value.zip(self.expected).is_some_and(|(shown, expected)| shown != expected)
    }

    /// The shape of the new cells, unless the preview never showed that piece and did show another.
    fn likely_piece(&self) -> Option<Piece> {
        let seen = self.grown_piece.filter(|_| self.grown.value);
        seen.filter(|&piece| self.previewed_for[piece as usize] > Millis(0)).or(self.expected).or(seen)
    }

    /// True in most frames, in which the counters then have nothing to say.
    fn counters_agree(&self) -> bool {
        let mut counters = self.counters.iter().zip(self.counts);
        counters.all(|(counter, count)| counter.value.is_none_or(|shown| u32::from(shown) == count))
    }

    fn by_counter(&self, shape: &Shape, now: Millis) -> Option<Piece> {
        let is_seconded = self.grown.value || self.preview_changed() || !self.board_moves;
        let counter = |piece: Piece| self.counters[piece as usize];
        let expected = self.likely_piece().filter(|&piece| {
            is_seconded || (shape.reaches_top() && covers_spawn(shape, piece) && counter(piece).is_repeated())
        });
        let boxed = self.current.value.filter(|&piece| {
            self.in_play != Some(piece) || (covers_spawn(shape, piece) && !covers_spawn(&self.floor, piece))
        });
        let unexpected = Piece::ALL.into_iter().filter(|&piece| {
            let is_recent = now - counter(piece).since <= SETTLE || !self.board_moves;
            is_seconded && counter(piece).is_repeated() && is_recent && (self.expected.is_none() || !self.board_moves)
        });
        let seen = self.grown_piece.filter(|_| self.grown.value);
        [expected, seen, boxed].into_iter().flatten().chain(unexpected).find(|&piece| self.counter_rose(piece))
    }

    /// For sources with no counters, and for a counter that fails to rise.
    fn by_board(&self, shape: &Shape, now: Millis) -> Option<Piece> {
        if now - self.spawned_at < WINDOW {
            return None;
        }
        let has_counters = self.counter_sum() > 0;
        let wait = if has_counters { WINDOW } else { Millis(0) };
        if self.grown.value {
            let piece = self.likely_piece().or(self.current.value)?;
            let is_twice = self.grown_piece.is_some() && self.grown_piece == self.preview.value;
            // Cells alone may be noise, so with no word from the preview they must last.
            let wait = if self.preview_changed() || is_twice { wait } else { WINDOW + wait };
            return (wait == Millis(0) || self.grown.has_lasted(wait)).then_some(piece);
        }
        let piece = self.expected?;
        let boxed = self.current.value == Some(piece) && self.in_play != Some(piece) && self.current.is_repeated();
        let previewed = self.preview_changed() && self.preview.has_lasted(wait);
        let is_seconded = (previewed && (boxed || self.cells.value >= self.floor_cells + 2))
            || (shape.reaches_top() && covers_spawn(shape, piece))
            || (!self.board_moves && !has_counters);
        ((boxed || previewed) && is_seconded).then_some(piece)
    }

    /// With no counters, this is the only check on the spawns: each piece's four blocks are on the board or were cleared.
    fn count_blocks(&mut self, lines: Lines, events: &mut Vec<Event>) {
        let dealt = self.garbage + 4 * self.counts.iter().sum::<u32>();
        let used = self.floor_cells + 10 * u32::from(lines.0);
        let was_missing = self.miscounts >= MISCOUNTS;
        let is_off = self.counter_sum() == 0 && dealt.abs_diff(used) >= 3;
        self.miscounts = if is_off { self.miscounts.saturating_add(1) } else { 0 };
        if was_missing != (self.miscounts >= MISCOUNTS) {
            events.push(Event::SpawnsMissed(!was_missing));
        }
    }

    fn spawn(&mut self, piece: Piece, board: Shape, events: &mut Vec<Event>) {
        let count = &mut self.counts[piece as usize];
        *count = count.saturating_add(1);
        self.in_play = Some(piece);
        self.spawned_into_stack = !self.floor.fits(piece.spawn());
        events.push(Event::Spawn { piece, stack: board.stack() });
    }

    /// In a frame with no spawn: follows a change of the board that lasts.
    fn settle(&mut self, shape: &Shape) {
        let has_shrunk = self.cells.value + 3 <= self.floor_cells && self.cells.has_lasted(WINDOW);
        if self.cells.value == self.floor_cells || has_shrunk || self.cells.has_lasted(SETTLE) {
            self.floor = *shape;
            self.floor_cells = self.cells.value;
        }
    }

    /// Takes up a counter that has long differed from the count.
    fn follow_counters(&mut self, events: &mut Vec<Event>) {
        if self.phase == SpawnPhase::Opening || self.counter_sum() == 0 {
            return;
        }
        for piece in Piece::ALL {
            let (counter, count) = (self.counters[piece as usize], self.counts[piece as usize]);
            let Some(shown) = counter.value.map(u32::from).filter(|shown| shown % COUNTER_WRAP != count % COUNTER_WRAP)
            else {
                continue;
            };
            let shown = shown.max(shown % COUNTER_WRAP + count / COUNTER_WRAP * COUNTER_WRAP);
            let could_be_missed =
                (count.saturating_sub(1)..=count + 1 + self.longest_blackout.0 / QUICKEST_PIECE.0).contains(&shown);
            if counter.has_lasted(RECOUNT) && (self.counts_were_read || could_be_missed) {
                self.counts_were_read = true;
                self.recount(piece, shown, events);
            }
        }
    }

    fn recount(&mut self, piece: Piece, count: u32, events: &mut Vec<Event>) {
        self.counts[piece as usize] = count;
        events.push(Event::Recount { piece, count });
    }

    /// Takes `shape` as the board on which the next piece will appear.
    pub fn rebase(&mut self, shape: Shape) {
        self.floor = shape;
        self.floor_cells = shape.count();
    }

    /// Whether the piece in play overlapped the stack when it spawned, and has not moved.
    pub fn is_blocked(&self, shape: &Shape) -> bool {
        self.spawned_into_stack && shape.reaches_top() && self.in_play.is_some_and(|piece| covers_spawn(shape, piece))
    }

    /// A top-out takes a piece that overlaps the stack. If none was seen, this counts it.
    pub fn count_last_piece(&mut self, events: &mut Vec<Event>) {
        let unseen = self.expected.filter(|&piece| match self.counter_sum() {
            0 => !self.spawned_into_stack && self.floor.reaches_top() && !self.floor.fits(piece.spawn()),
            _ => self.counter_rose(piece),
        });
        if let Some(piece) = unseen {
            self.spawn(piece, self.floor, events);
        }
    }
}
