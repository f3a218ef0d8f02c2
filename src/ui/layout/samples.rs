//! Games of the bots, to fill the panels of a layout that is being edited.

use std::sync::Arc;

use crate::engine::SnapshotBuilder;
use crate::game::flipull::stages::Stages;
use crate::game::flipull::{Phase, Seed};
use crate::game::tetris::{Console, Level, Rules, Setup};
use crate::game::{Millis, Region, mob4};
use crate::overlay::LayoutScreen;
use crate::records::{Category, Pace, Personal, RecordStats};
use crate::session::Playback;
use crate::source::{demo, flipull_line};
use crate::timeline::{AnyRecording, Header, Origin, Recording};
use crate::view::{Advice, AnyView, BestsView, Hearts, MatchContext, Pairing, PlayerContext, Snapshot};

/// Long enough for a grade and some cards.
const MOB4_FRAMES: u32 = 4200;

/// It takes a moment, and so is not for the window's thread. A contest has this many `players`.
pub fn snapshot(screen: LayoutScreen, players: usize, are_paired: bool) -> Snapshot {
    let LayoutScreen::Contest { is_over } = screen else { return Vec::from_iter(view(screen)).into() };
    let game = |(name, pieces): (&str, u16)| {
        let rules =
            Rules { start_level: Level(18), double_speed_level: Some(Rules::DOUBLE_SPEED_LEVEL), ..Rules::default() };
        let mut game = demo::bot_game(Console::new(Region::Ntsc, rules, Setup::after_menus(pieces)));
        name.clone_into(&mut game.header.player);
        vec![AnyRecording::Tetris(game)]
    };
    let mut playback = Playback::new([("Bot Alpha", 3), ("Bot Bravo", 4)].map(game).into());
    let time = if is_over { playback.end() } else { demo::OPENING };
    playback.seek(time);
    let entrant = |seed: u8| PlayerContext {
        seed: Some(seed + 1),
        hearts: are_paired.then_some(Hearts { won: seed % 2 + 1, needed: 3 }),
        ..PlayerContext::default()
    };
    let pairing = Pairing { stage: "Final · Best of 5".to_owned(), game: 4, counts: Some(true), ..Pairing::default() };
    let context = MatchContext {
        entrants: (0..players as u8).map(entrant).collect(),
        pairings: vec![pairing; if are_paired { players / 2 } else { 0 }],
        ..MatchContext::default()
    };
    let views = playback.views(time).into_iter().cycle().take(players).collect();
    SnapshotBuilder::for_export(None, false).rating_running_games().build(Snapshot::new(views, context))
}

fn view(screen: LayoutScreen) -> Option<AnyView> {
    let header = Header { player: demo::BOT_NAME.to_owned(), source: Origin::Bot, ..Header::default() };
    let (game, is_over) = match screen {
        LayoutScreen::Tetris { is_over, has_das } => {
            // The bot taps, so it is given the charge of a player who holds a direction.
            let mut game = demo::recording();
            for (frame, charge) in game.frames.iter_mut().zip((10..=16).cycle()) {
                frame.pad = frame.pad.filter(|_| has_das);
                frame.das = has_das.then_some(charge);
                frame.spawn_das = None;
            }
            (AnyRecording::Tetris(game), is_over)
        }
        LayoutScreen::Mob4 { is_over, mode } => {
            let (rules, mut bot) = (mob4::Rules { mode, ..mob4::Rules::default() }, mob4::bot::Bot::default());
            let buttons =
                |console: &mob4::Console| (console.frame().tick.0 < MOB4_FRAMES).then(|| bot.buttons(console));
            (AnyRecording::Mob4(Recording::played_mob4(header, mob4::Console::seeded(rules, 1), buttons)), is_over)
        }
        _ => {
            let problem = Stages::built_in().normal(0, Seed(0x1234), false).ok()?;
            (
                AnyRecording::Flipull(flipull_line::recording(problem, &Advice::now(&problem).best()?.rows)),
                screen != LayoutScreen::Flipull,
            )
        }
    };
    let mut playback = Playback::new(vec![vec![game]]);
    let time = if is_over { playback.end() + Millis(5000) } else { Millis(playback.duration().0 / 5 * 2) };
    playback.seek(time);
    let mut view = playback.views(time).pop()?;
    if let (AnyView::Flipull(run), LayoutScreen::FlipullEnd) = (&mut view, screen) {
        run.frame.phase = Phase::Over;
    }
    let mut view = SnapshotBuilder::for_export(None, false).rating_running_games().build(vec![view]).players.pop()?;
    if let (AnyView::Tetris(game), LayoutScreen::Tetris { has_das: true, .. }) = (&mut view, screen) {
        // This screen has the panels for a player with a best game.
        game.bests = Some(Arc::new(BestsView {
            category: Category::tetris(&game.header, game.stats.mode, game.stats.start_level),
            personal: Arc::new(Personal { pace: Some(Pace::default()), ..Personal::default() }),
            stats: RecordStats::default(),
            new_bests: Vec::new(),
        }));
    }
    Some(view)
}
