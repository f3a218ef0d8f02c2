//! Looks up a player's earlier results in the library, and finds those that the game on air has beaten.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::format::record_csv::player_key;
use crate::game::Millis;
use crate::library::{Librarian, Shelf};
use crate::records::{Category, Entry, Figures, Table};
use crate::stats::ClearMark;
use crate::timeline::Header;
use crate::view::{Feat, Mob4View, Past, RunView, SeatView, View};

const PATIENCE: Duration = Duration::from_secs(10);

/// Fills in what only the library knows. It never waits.
pub(super) fn dress(views: &mut [View], librarian: &Librarian) {
    for view in views {
        match view {
            View::Tetris(seat) => seat.past = Past::of_tetris(seat, librarian),
            View::Flipull(run) => run.past = Past::of_flipull(run, librarian),
            View::Mob4(game) => game.past = Past::of_mob4(game, librarian),
            View::Records(tables) => tables.turn_to_page(&librarian.boards(), jiff::Timestamp::now()),
        }
    }
}

/// For an export, whose every picture must be whole.
pub fn dress_and_wait(views: &mut [View], librarian: &Librarian) {
    dress(views, librarian);
    let began = Instant::now();
    while librarian.is_answering() && began.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(2));
    }
    dress(views, librarian);
}

impl Past {
    /// `passed_at` says when the game passed the figures that hold a table.
    fn new(
        header: &Header,
        category: Category,
        figures: Figures,
        librarian: &Librarian,
        passed_at: impl Fn(Table, &Figures) -> Option<Millis>,
    ) -> Option<Arc<Self>> {
        let personal = librarian.personal(&header.player, &category, header.date)?;
        let shelf = librarian.shelf();
        let stages = personal.before.stages.iter().filter_map(|it| Some((Table::Frames(it.stage?.stage), &it.entry)));
        let held = personal.before.tables.iter().map(|(table, entry)| (*table, entry)).chain(stages);
        let beaten = held.filter(|(table, entry)| {
            figures.practice.is_none() && table.beats(&figures, &entry.record.figures, &category)
        });
        let feats = beaten.filter_map(|(table, entry)| {
            let own = &entry.record.figures;
            let rival = best_rival(&shelf, &header.player, table, &category);
            let is_record = rival.is_some_and(|rival| table.beats(&figures, rival, &category));
            let old = rival.filter(|rival| is_record && table.beats(rival, own, &category)).unwrap_or(own);
            Some(Feat { table, at: passed_at(table, old)?, is_record, old: old.clone() })
        });
        let feats = feats.collect();
        Some(Arc::new(Self { category, personal, figures, feats }))
    }

    /// For a player who has yet to start, in the category of NES Tetris that they last played.
    pub(in crate::engine) fn before_game(player: &str, librarian: &Librarian) -> Option<Arc<Self>> {
        let (shelf, key) = (librarian.shelf(), player_key(player));
        let is_own = |entry: &&Arc<Entry>| entry.player_key() == key && entry.record.category.region().is_some();
        let category = shelf.latest.iter().find(is_own)?.record.category.clone();
        let personal = librarian.personal(player, &category, None)?;
        Some(Arc::new(Self { category, personal, figures: Figures::default(), feats: Vec::new() }))
    }

    pub(super) fn of_tetris(seat: &SeatView, librarian: &Librarian) -> Option<Arc<Self>> {
        if seat.sight.is_none() {
            return Self::before_game(&seat.header.player, librarian);
        }
        let stats = &seat.stats;
        let category = Category::tetris(&seat.header, stats.mode, stats.start_level);
        Self::new(&seat.header, category, Figures::of_tetris(stats), librarian, |table, old| {
            let clears = stats.clears.history();
            let first_past = |is_past: &dyn Fn(&ClearMark) -> bool| {
                clears.get(clears.partition_point(|mark| !is_past(mark))).map(|mark| mark.at)
            };
            let at = match table {
                Table::Score => first_past(&|mark| Some(mark.after.score) > old.score),
                Table::Lines => first_past(&|mark| Some(mark.after.lines) > old.lines),
                Table::Level => first_past(&|mark| Some(mark.after.level.0.into()) > old.level),
                _ => stats.maxout.map(|(_, at)| at),
            };
            at.or(stats.end.map(|(_, at)| at))
        })
    }

    pub(super) fn of_flipull(view: &RunView, librarian: &Librarian) -> Option<Arc<Self>> {
        let (category, figures) =
            (Category::flipull(&view.header, &view.frame), Figures::of_flipull(&view.run, &view.frame));
        Self::new(&view.header, category, figures.clone(), librarian, |table, _| {
            let is_over = view.frame.phase.is_final() || view.frame.failure().is_some();
            let time = match table {
                Table::Frames(stage) => figures.stages.iter().find(|time| time.stage == stage)?,
                Table::Stage => figures.stages.last()?,
                _ => return view.run.attempts().last()?.result.filter(|_| is_over).map(|split| split.at),
            };
            let mut attempts = view.run.attempts().iter().filter(|attempt| u16::from(attempt.stage) + 1 == time.stage);
            attempts.find(|attempt| attempt.clear_frames() == Some(time.frames))?.result.map(|split| split.at)
        })
    }

    pub(super) fn of_mob4(view: &Mob4View, librarian: &Librarian) -> Option<Arc<Self>> {
        let stats = &view.stats;
        Self::new(&view.header, Category::mob4(&view.header), Figures::of_mob4(stats), librarian, |table, old| {
            let at = match (table, &old.grade) {
                (Table::Grade, Some(old)) => {
                    stats.grades().iter().find(|(_, grade)| u16::from(grade.stored().0) > old.rank).map(|&(at, _)| at)
                }
                (Table::Level, _) => {
                    stats.levels().iter().find(|(_, level)| Some(level.0) > old.level).map(|&(at, _)| at)
                }
                _ => None,
            };
            // What is won on time alone is not won until the game is over.
            at.or(view.frame().ending().map(|_| stats.time()))
        })
    }
}

/// The figures of the best other player in a table.
fn best_rival<'a>(shelf: &'a Shelf, player: &str, table: Table, category: &Category) -> Option<&'a Figures> {
    let (key, stage) = (player_key(player), if let Table::Frames(stage) = table { Some(stage) } else { None });
    let wanted = if stage.is_some() { Table::StageBests } else { table };
    let ranking = shelf.rankings.iter().find(|it| it.table == wanted && it.category == *category)?;
    let mut places = ranking.places.iter().filter(|place| stage.is_none() || place.stage.map(|it| it.stage) == stage);
    places.find(|place| place.entry.player_key() != key).map(|place| &place.entry.record.figures)
}
