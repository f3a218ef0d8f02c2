//! Recorded games, side by side on one clock. Whoever owns it says what time it is.

use super::{Mob4View, RunView, SeatView, View};
use crate::game::Millis;
use crate::stats::{Analysis, Run, mob4};
use crate::timeline::AnyRecording;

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
    games: Vec<AnyRecording>,
    /// How many frames of the current game the cursor of its kind has taken.
    taken: usize,
    analysis: Analysis,
    run: Run,
    mob4: mob4::Stats,
}

#[derive(Clone, Debug)]
pub struct Playback {
    reels: Vec<Reel>,
    game: usize,
    position: Millis,
}

impl Playback {
    /// After the curtain, every fade is over within this time.
    const FADES: Millis = Millis(1000);

    /// Takes each file's games.
    pub fn new(files: Vec<Vec<AnyRecording>>) -> Self {
        let reels = files.into_iter().filter(|games| !games.is_empty()).take(MAX_ON_AIR);
        let reels = reels
            .map(|games| Reel {
                games,
                taken: 0,
                analysis: Analysis::default(),
                run: Run::default(),
                mob4: mob4::Stats::default(),
            })
            .collect();
        let mut playback = Self { reels, game: 0, position: Millis(0) };
        playback.seek(Millis(0));
        playback
    }

    /// The number of games in the file that has the most. The others stay on their last.
    pub fn games(&self) -> usize {
        self.reels.iter().map(|reel| reel.games.len()).max().unwrap_or(0)
    }

    /// Adds a game to the first file.
    pub fn extend(&mut self, game: AnyRecording) {
        self.reels.iter_mut().take(1).zip([game]).for_each(|(reel, game)| reel.games.push(game));
    }

    pub fn game(&self) -> usize {
        self.game
    }

    fn recording(games: &[AnyRecording], game: usize) -> &AnyRecording {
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
        let end = |reel: &Reel| match Self::recording(&reel.games, self.game) {
            game @ AnyRecording::Mob4(_) => game.duration() + Mob4View::CURTAIN,
            game => game.duration() + SeatView::CURTAIN,
        };
        self.reels.iter().map(end).max().unwrap_or_default() + Self::FADES
    }

    fn rewind(&mut self) {
        for reel in &mut self.reels {
            (reel.taken, reel.analysis, reel.run, reel.mob4) = Default::default();
        }
    }

    pub fn seek(&mut self, to: Millis) {
        if to < self.position {
            self.rewind();
        }
        self.position = to;
        for reel in &mut self.reels {
            let recording = Self::recording(&reel.games, self.game);
            // The first frame is always taken, so that there is something to show.
            while recording.time_of(reel.taken).is_some_and(|time| time <= to || reel.taken == 0) {
                match recording {
                    AnyRecording::Tetris(game) => reel.analysis.push(&game.frames[reel.taken]),
                    AnyRecording::Flipull(game) => reel.run.push(&game.frames[reel.taken]),
                    AnyRecording::Mob4(game) => {
                        reel.mob4.rules = game.header.mob4_rules();
                        reel.mob4.push(&game.frames[reel.taken]);
                    }
                }
                reel.taken += 1;
            }
            if recording.time_of(reel.taken).is_none() {
                reel.analysis.finish();
            }
        }
    }

    /// The time of the earliest frame still to come.
    pub fn next_frame_at(&self) -> Option<Millis> {
        self.reels.iter().filter_map(|reel| Self::recording(&reel.games, self.game).time_of(reel.taken)).min()
    }

    /// `now` is at or a little past the position.
    pub fn views(&self, now: Millis) -> Vec<View> {
        let view = |reel: &Reel| {
            let recording = Self::recording(&reel.games, self.game);
            let is_spent = recording.time_of(reel.taken).is_none();
            Some(match recording {
                AnyRecording::Tetris(game) => {
                    View::Tetris(SeatView { is_spent, ..SeatView::new(&game.header, &reel.analysis, now) })
                }
                AnyRecording::Flipull(game) => View::Flipull(RunView {
                    is_spent,
                    ..RunView::new(&game.header, &reel.run, *reel.run.frame()?, now)
                }),
                AnyRecording::Mob4(game) => {
                    View::Mob4(Box::new(Mob4View { is_spent, ..Mob4View::new(&game.header, &reel.mob4, now) }))
                }
            })
        };
        self.reels.iter().filter_map(view).collect()
    }
}
