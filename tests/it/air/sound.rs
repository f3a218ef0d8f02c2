//! The cues that games give, and their samples.

use stackcast::game::mob4::Kind;
use stackcast::game::{Millis, Region};
use stackcast::session::Playback;
use stackcast::sound::{Cue, RATE, cues, samples};
use stackcast::source::{demo, file};
use stackcast::stats::{Analysis, Run};
use stackcast::timeline::AnyRecording;

use crate::support::{DEMO, fixture};

fn heard(game: AnyRecording) -> Vec<Cue> {
    let mut playback = Playback::new(vec![vec![game]]);
    let (mut before, mut heard) = (playback.views(Millis(0)).remove(0), Vec::new());
    while let Some(time) = playback.next_frame_at() {
        playback.seek(time);
        let now = playback.views(time).remove(0);
        heard.extend(cues(&before, &now));
        before = now;
    }
    playback.seek(Millis(playback.duration().0 / 2));
    assert_eq!(cues(&before, &playback.views(playback.position())[0]), [], "a seek is silent");
    heard
}

fn count(heard: &[Cue], wanted: Cue) -> u32 {
    heard.iter().filter(|&&cue| cue == wanted).count() as u32
}

#[test]
fn each_clear_and_level_of_nes_tetris_is_heard_once() {
    let (heard, analysis) = (heard(AnyRecording::Tetris(DEMO.clone())), Analysis::of(&DEMO));
    let (stats, pieces) = (analysis.stats(), analysis.stats().pieces.total());
    for clear in stackcast::game::tetris::Clear::ALL {
        assert_eq!(count(&heard, Cue::Clear(clear.rows() as u8)), stats.clears.count(clear), "{clear:?}");
    }
    let levels = u32::from(stats.totals.level.0) - 18;
    assert_eq!([Cue::LevelUp, Cue::Fanfare, Cue::GameOver].map(|cue| count(&heard, cue)), [levels, 1, 1]);
    assert!((pieces * 9 / 10..=pieces * 11 / 10).contains(&count(&heard, Cue::Land)), "{}", count(&heard, Cue::Land));
    let (moves, turns) = (count(&heard, Cue::Move), count(&heard, Cue::Turn));
    assert!(
        moves > pieces && (pieces / 2..pieces * 2).contains(&turns),
        "{moves} moves and {turns} turns of {pieces} pieces"
    );
}

#[test]
fn mob4_announces_each_next_piece_and_flipull_each_throw() {
    let game = demo::heaven();
    let queued = game.frames.windows(2).filter(|pair| pair[0].queue != pair[1].queue);
    let (expected, last): (Vec<Cue>, _) =
        (queued.map(|pair| Cue::Piece(pair[1].queue[0].kind)).collect(), game.frames[game.frames.len() - 1]);
    let cues = heard(AnyRecording::Mob4(game));
    assert_eq!(cues.iter().copied().filter(|cue| matches!(cue, Cue::Piece(_))).collect::<Vec<_>>(), expected);
    let lines: u32 = (1..=4).map(|rows| u32::from(rows) * count(&cues, Cue::Clear(rows))).sum();
    assert_eq!((lines, count(&cues, Cue::LevelUp), count(&cues, Cue::Fanfare)), (last.lines, 10, 1));

    let run = file::load(&fixture("flipull-v1.stackcast"), Region::Ntsc).unwrap().games.remove(0);
    let AnyRecording::Flipull(frames) = &run else { panic!("not Flipull") };
    let throws = Run::of(&frames.frames).attempts().iter().flat_map(|it| &it.throws).filter(|it| it.erased > 0).count();
    assert_eq!(count(&heard(run), Cue::Throw) as usize, throws);
}

#[test]
fn every_cue_is_short_audible_unlike_the_others_and_free_of_clicks() {
    use Cue::*;
    let mut all =
        vec![Move, Turn, Land, Hold, LevelUp, LevelStop, Cool, CardLit, Card, Throw, Miss, Pause, Fanfare, GameOver];
    all.extend((1..=4).map(Clear).chain(Kind::ALL.map(Piece)).chain(Kind::ALL.map(Nickname)));
    let sounds: Vec<Vec<f32>> = all.iter().copied().map(samples).collect();
    for (index, (cue, sound)) in all.iter().zip(&sounds).enumerate() {
        let peak = sound.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.05..0.7).contains(&peak) && sound.len() < 2 * RATE as usize, "{cue:?} peaks at {peak}");
        assert!(
            sound[0].abs() < 1e-3 && sound[sound.len() - 1].abs() < 1e-3 && !sounds[..index].contains(sound),
            "{cue:?}"
        );
    }
}
