//! The library's figures in `docs/performance.md`.
//!
//! `cargo bench --bench library`. The replays are whole games of the bot from level 18.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use stackcast::format::replay;
use stackcast::fs::Folders;
use stackcast::game::tetris::{Console, Level, Lines, Mode, Rules, Score, Setup};
use stackcast::game::{Millis, Region};
use stackcast::jobs::Progress;
use stackcast::library::{ImportOptions, Library};
use stackcast::records::{
    Category, Contest, Correction, EntryId, Filter, Order, Personal, Record, RecordStats, RecordTable, RecordedMaxOut,
    SortKey, Source, Table,
};
use stackcast::source::demo;

const REPLAYS: usize = 1000;
const GAMES: u32 = 100_000;
const RUNS: usize = 7;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    import(folder.path())?;
    queries(&Folders::new(Some(&folder.path().join("large"))).context("no folder")?)
}

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    println!("  {name:<44}{:>9.1} ms", began.elapsed().as_secs_f64() * 1000.0);
    result
}

fn median<T>(name: &str, mut work: impl FnMut() -> T) {
    let time = |_| (Instant::now(), black_box(work())).0.elapsed();
    let mut times: Vec<Duration> = (0..RUNS).map(time).collect();
    times.sort_unstable();
    println!("  {name:<44}{:>9.1} ms", times[RUNS / 2].as_secs_f64() * 1000.0);
}

fn import(folder: &Path) -> Result<()> {
    let rules =
        Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
    let mut games: Vec<_> =
        (0..10).map(|menus| demo::bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(menus)))).collect();
    let replays = folder.join("replays to import");
    std::fs::create_dir(&replays)?;
    let mut frames = 0;
    for number in 0..REPLAYS {
        let game = &mut games[number % 10];
        game.header.date = Some(Timestamp::from_second(1_750_000_000 + 600 * number as i64)?);
        std::fs::write(replays.join(format!("{number}.stackcast")), replay::encode(game))?;
        frames += game.frames.len();
    }
    println!(
        "{REPLAYS} replays of {} frames on average, on {} threads",
        frames / REPLAYS,
        rayon::current_num_threads()
    );
    let mut library = Library::open(&Folders::new(Some(&folder.join("data"))).context("no folder")?)?;
    let paths = [replays];
    for (name, added) in [("Import", REPLAYS), ("Import again", 0)] {
        let report = timed(name, || library.import(&paths, &ImportOptions::default(), &Progress::default()));
        ensure!(report.total_added() == added && report.errors.is_empty(), "{report:?}");
    }
    ensure!(timed("Rebuild", || library.rebuild(&Progress::default()))?.rebuilt == REPLAYS);
    Ok(())
}

fn category(region: Region, start: u8) -> Category {
    Category {
        is_bot: false,
        contest: Contest::Tetris { region, mode: Mode::A, start: Some(Level(start)), height: None },
    }
}

/// Half of the games are one player's in one category, and the rest those of 5,000 others.
fn record(number: u32, random: &mut fastrand::Rng) -> Record {
    let is_own = number.is_multiple_of(2);
    let (score, lines) = (random.u32(..1_400_000), random.u16(..300));
    let other = category(Region::ALL[random.usize(..2)], [9, 12, 15, 18, 19, 29][random.usize(..6)]);
    Record {
        player: format!("Player {}", if is_own { 1 } else { random.u32(2..5002) }),
        category: if is_own { category(Region::Ntsc, 18) } else { other },
        date: Timestamp::from_second(1_600_000_000 + random.i64(0..150_000_000)).ok(),
        note: if number.is_multiple_of(5) { format!("Qualifier, round {}", number % 97) } else { String::new() },
        figures: RecordStats {
            score: Some(Score(score)),
            lines: Some(Lines(lines)),
            level: Some(18 + lines.saturating_sub(120) / 10),
            maxout: (score >= Score::CAP.0).then(|| RecordedMaxOut::at_lines(180.0 + 60.0 * random.f64(), None)),
            tetris_rate: Some(random.f64()),
            time: Some(Millis(u32::from(lines) * 2000)),
            ..RecordStats::default()
        },
        credits: None,
    }
}

fn queries(folders: &Folders) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1989);
    let records: Vec<Record> = (0..GAMES).map(|number| record(number, &mut random)).collect();
    println!("{GAMES} games: work on the librarian's thread");
    timed("Add them all, as from one sheet", || Library::open(folders)?.add(&records, Source::Csv))?;
    let mut library = timed("Open and check the database", || Library::open(folders))?;
    timed("Read it, once at the start", || library.catalogue())?;
    let correction = Correction { note: Some("Checked".to_owned()), ..Correction::default() };
    let catalogue = timed("Save a correction and take a snapshot", || {
        library.correct(&[EntryId(1)], &correction).and_then(|()| library.catalogue())
    })?;
    ensure!(catalogue.find(&Filter::default(), Order::default()).len() == GAMES as usize);

    println!("Queries on a snapshot, median of {RUNS}");
    use SortKey::{Date, Maxout, Player, TetrisRate};
    for key in [Date, Player, SortKey::Category, SortKey::Score, TetrisRate, Maxout] {
        median(&format!("All, by {key:?}"), || catalogue.find(&Filter::default(), Order { key, is_reversed: false }));
    }
    for search in ["player", "round 42", "nobody"] {
        let filter = Filter { search: search.to_owned(), ..Filter::default() };
        median(&format!("Search for \"{search}\""), || catalogue.find(&filter, Order::default()));
    }
    let (own, zone) = (category(Region::Ntsc, 18), TimeZone::UTC);
    let filter = Filter { region: Some(Region::Pal), start: Some(Level(19)), ..Filter::default() };
    median("Filter by region and start level", || catalogue.find(&filter, Order::default()));
    for table in [Table::Score, Table::Maxout] {
        median(&format!("The largest {table:?} table"), || RecordTable::new(&catalogue.ranking(table, &own), &zone));
    }
    median(&format!("All {} tables", catalogue.rankings().len()), || catalogue.rankings());
    median("Every player's latest games", || catalogue.latest());
    median("Bests and sittings of 50,000 games", || {
        Personal::of(&catalogue, "Player 1", &own, None, &Zoned::now(), Lines(10))
    });
    Ok(())
}
