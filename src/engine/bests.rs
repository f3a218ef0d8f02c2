//! Looks up a player's earlier results in the library, and finds those that the game on air has beaten.

use std::sync::Arc;

use crate::format::record_csv::player_key;
use crate::game::Millis;
use crate::library::{LibraryHandle, LibrarySnapshot};
use crate::records::{Category, Entry, RecordStats, Table};
use crate::stats::ClearMark;
use crate::timeline::Header;
use crate::view::{AnyView, BestsView, FlipullView, Mob4View, NewBest, TetrisView};

/// Fills in what only the library knows. It never waits.
pub(super) fn attach_bests(views: &mut [AnyView], library: &LibraryHandle) {
    for view in views {
        match view {
            AnyView::Tetris(game) => game.bests = BestsView::of_tetris(game, library),
            AnyView::Flipull(run) => run.bests = BestsView::of_flipull(run, library),
            AnyView::Mob4(game) => game.bests = BestsView::of_mob4(game, library),
            AnyView::Records(tables) => tables.turn_to_page(&library.boards(), jiff::Timestamp::now()),
        }
    }
}

impl BestsView {
    /// `passed_at` says when the game passed the stats that hold a table.
    fn new(
        header: &Header,
        category: Category,
        stats: RecordStats,
        library: &LibraryHandle,
        passed_at: impl Fn(Table, &RecordStats) -> Option<Millis>,
    ) -> Option<Arc<Self>> {
        let personal = library.personal(&header.player, &category, header.date)?;
        let snapshot = library.snapshot();
        let stages = personal.before.stages.iter().filter_map(|it| Some((Table::Frames(it.stage?.stage), &it.entry)));
        let held = personal.before.tables.iter().map(|(table, entry)| (*table, entry)).chain(stages);
        let beaten = held
            .filter(|(table, entry)| stats.practice.is_none() && table.beats(&stats, &entry.record.figures, &category));
        let new_bests = beaten.filter_map(|(table, entry)| {
            let own = &entry.record.figures;
            let rival = best_rival(&snapshot, &header.player, table, &category);
            let is_record = rival.is_some_and(|rival| table.beats(&stats, rival, &category));
            let old = rival.filter(|rival| is_record && table.beats(rival, own, &category)).unwrap_or(own);
            Some(NewBest { table, at: passed_at(table, old)?, is_record, old: old.clone() })
        });
        let new_bests = new_bests.collect();
        Some(Arc::new(Self { category, personal, stats, new_bests }))
    }

    /// For a player who has yet to start, in the category of NES Tetris that they last played.
    pub(in crate::engine) fn before_game(player: &str, library: &LibraryHandle) -> Option<Arc<Self>> {
        let (snapshot, key) = (library.snapshot(), player_key(player));
        let is_own = |entry: &&Arc<Entry>| entry.player_key() == key && entry.record.category.region().is_some();
        let category = snapshot.latest.iter().find(is_own)?.record.category.clone();
        let personal = library.personal(player, &category, None)?;
        Some(Arc::new(Self { category, personal, stats: RecordStats::default(), new_bests: Vec::new() }))
    }

    pub(super) fn of_tetris(game: &TetrisView, library: &LibraryHandle) -> Option<Arc<Self>> {
        if game.shown.is_none() {
            return Self::before_game(&game.header.player, library);
        }
        let stats = &game.stats;
        let category = Category::tetris(&game.header, stats.mode, stats.start_level);
        Self::new(&game.header, category, RecordStats::of_tetris(stats), library, |table, old| {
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

    pub(super) fn of_flipull(view: &FlipullView, library: &LibraryHandle) -> Option<Arc<Self>> {
        let (category, stats) =
            (Category::flipull(&view.header, &view.frame), RecordStats::of_flipull(&view.run, &view.frame));
        Self::new(&view.header, category, stats.clone(), library, |table, _| {
            let is_over = view.frame.phase.is_final() || view.frame.failure().is_some();
            let time = match table {
                Table::Frames(stage) => stats.stages.iter().find(|time| time.stage == stage)?,
                Table::Stage => stats.stages.last()?,
                _ => return view.run.attempts().last()?.result.filter(|_| is_over).map(|split| split.at),
            };
            let mut attempts = view.run.attempts().iter().filter(|attempt| u16::from(attempt.stage) + 1 == time.stage);
            attempts.find(|attempt| attempt.clear_frames() == Some(time.frames))?.result.map(|split| split.at)
        })
    }

    pub(super) fn of_mob4(view: &Mob4View, library: &LibraryHandle) -> Option<Arc<Self>> {
        let stats = &view.stats;
        Self::new(&view.header, Category::mob4(&view.header), RecordStats::of_mob4(stats), library, |table, old| {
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

/// The stats of the best other player in a table.
fn best_rival<'a>(
    snapshot: &'a LibrarySnapshot,
    player: &str,
    table: Table,
    category: &Category,
) -> Option<&'a RecordStats> {
    let (key, stage) = (player_key(player), if let Table::Frames(stage) = table { Some(stage) } else { None });
    let wanted = if stage.is_some() { Table::StageBests } else { table };
    let ranking = snapshot.rankings.iter().find(|it| it.table == wanted && it.category == *category)?;
    let mut places = ranking.places.iter().filter(|place| stage.is_none() || place.stage.map(|it| it.stage) == stage);
    places.find(|place| place.entry.player_key() != key).map(|place| &place.entry.record.figures)
}
