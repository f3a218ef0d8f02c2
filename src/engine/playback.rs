//! Recorded games, side by side on one clock. Whoever owns it says what time it is.

use super::SeatView;
use crate::game::Millis;
use crate::stats::Analysis;
use crate::timeline::Recording;

/// The most seats that the programme shows at once.
pub const MAX_ON_AIR: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    TogglePause,
    Seek(Millis),
    /// To the post-game screen.
    End,
    /// To another game of a file that holds several, counted from 0.
    Game(usize),
}

#[derive(Clone, Debug)]
struct Reel {
    games: Vec<Recording>,
    /// How many frames of the current game `analysis` has taken.
    taken: usize,
    analysis: Analysis,
}

#[derive(Clone, Debug)]
pub struct Playback {
    reels: Vec<Reel>,
    game: usize,
    position: Millis,
}

impl Playback {
    /// After the last frame, the curtain and every fade are over within this time.
    const RUN_OUT: Millis = Millis(SeatView::CURTAIN.0 + 1000);

    /// Takes each file's games.
    pub fn new(files: Vec<Vec<Recording>>) -> Self {
        let reels = files.into_iter().filter(|games| !games.is_empty()).take(MAX_ON_AIR);
        let reels = reels.map(|games| Reel { games, taken: 0, analysis: Analysis::default() }).collect();
        let mut playback = Self { reels, game: 0, position: Millis(0) };
        playback.seek(Millis(0));
        playback
    }

    /// The number of games in the file that has the most. The others stay on their last.
    pub fn games(&self) -> usize {
        self.reels.iter().map(|reel| reel.games.len()).max().unwrap_or(0)
    }

    pub fn game(&self) -> usize {
        self.game
    }

    fn recording(games: &[Recording], game: usize) -> &Recording {
        &games[game.min(games.len() - 1)]
    }

    pub fn select_game(&mut self, game: usize) {
        self.game = game.min(self.games().saturating_sub(1));
        self.rewind();
        self.seek(Millis(0));
    }

    pub fn position(&self) -> Millis {
        self.position
    }

    pub fn duration(&self) -> Millis {
        self.reels.iter().map(|reel| Self::recording(&reel.games, self.game).duration()).max().unwrap_or_default()
    }

    /// The time from which every seat shows its finished post-game screen.
    pub fn end(&self) -> Millis {
        self.duration() + Self::RUN_OUT
    }

    fn rewind(&mut self) {
        for reel in &mut self.reels {
            (reel.taken, reel.analysis) = (0, Analysis::default());
        }
    }

    pub fn seek(&mut self, to: Millis) {
        if to < self.position {
            self.rewind();
        }
        self.position = to;
        for reel in &mut self.reels {
            let frames = &Self::recording(&reel.games, self.game).frames;
            for frame in frames[reel.taken..].iter().take_while(|frame| frame.time <= to) {
                reel.analysis.push(frame);
                reel.taken += 1;
            }
            if reel.taken == frames.len() {
                reel.analysis.finish();
            }
        }
    }

    /// The time of the earliest frame still to come.
    pub fn next_frame_at(&self) -> Option<Millis> {
        self.reels
            .iter()
            .filter_map(|reel| Self::recording(&reel.games, self.game).frames.get(reel.taken))
            .map(|frame| frame.time)
            .min()
    }

    /// `now` is at or a little past the position.
    pub fn views(&self, now: Millis) -> Vec<SeatView> {
        let view = |reel: &Reel| {
            let recording = Self::recording(&reel.games, self.game);
            SeatView {
                is_spent: reel.taken == recording.frames.len(),
                ..SeatView::new(&recording.header, &reel.analysis, now)
            }
        };
        self.reels.iter().map(view).collect()
    }
}
