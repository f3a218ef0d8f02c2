//! Works out which sounds to play from two successive views of one game.

use crate::game::Millis;
use crate::game::flipull::Phase;
use crate::game::mob4::{self, Kind};
use crate::game::tetris::{ROWS, Shape};
use crate::stats::mob4::Moment;
use crate::timeline::Ending;
use crate::view::{AnyView, FlipullView, Mob4View, TetrisView};

/// Views further apart than this are a seek, which makes no sound.
const MAX_STEP: Millis = Millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Move,
    Turn,
    Land,
    Hold,
    /// A clear of 1 to 4 rows, or in Flipull of as many blocks.
    Clear(u8),
    LevelUp,
    LevelStop,
    Cool,
    CardLit,
    Card,
    Throw,
    Miss,
    Pause,
    /// A max-out, a stage or a game won.
    Fanfare,
    GameOver,
    /// MoB4's next piece.
    Piece(Kind),
    /// MoB4's next piece, when its alternative name is switched on.
    Nickname(Kind),
}

pub fn cues(before: &AnyView, now: &AnyView) -> Vec<Cue> {
    let follows = |from: Millis, to: Millis| (from..=from + MAX_STEP).contains(&to);
    let cues = match (before, now) {
        (AnyView::Tetris(before), AnyView::Tetris(now)) if follows(before.now, now.now) => tetris(before, now),
        (AnyView::Flipull(before), AnyView::Flipull(now)) if follows(before.frame.time, now.frame.time) => {
            flipull(before, now)
        }
        (AnyView::Mob4(before), AnyView::Mob4(now)) if follows(before.stats.time(), now.stats.time()) => {
            mob4(before, now)
        }
        _ => Vec::new(),
    };
    cues.into_iter().flatten().collect()
}

/// The cells of the falling piece, if it can be told from the stack. At the top, some may be above the screen.
fn falling(player: &TetrisView) -> Option<Shape> {
    let cells = player.shown?.field.shape().without(&player.stats.stacks.settled);
    (cells.as_piece().is_some() || cells.0[0] != 0 && cells.count() < 4).then_some(cells)
}

/// The player's move between two views of a piece. Falling is no move, though it brings hidden cells into view.
fn steering(old: &Shape, new: &Shape) -> Option<Cue> {
    let columns = |rows: &[u16]| rows.iter().fold(0, |columns, row| columns | row);
    let shift_after = |fall: usize| {
        let ((old, lost), new) = (old.0.split_at(ROWS - fall), &new.0[fall..]);
        let (from, to) = (columns(old).trailing_zeros(), columns(new).trailing_zeros());
        let is_same = old.iter().zip(new).all(|(old, new)| old.checked_shr(from) == new.checked_shr(to));
        (is_same && columns(lost) == 0).then_some(from != to)
    };
    (0..ROWS).find_map(shift_after).map_or(Some(Cue::Turn), |has_moved| has_moved.then_some(Cue::Move))
}

fn has_landed(piece: &Shape, stack: &Shape) -> bool {
    piece.0[ROWS - 1] != 0 || piece.0.iter().zip(&stack.0[1..]).any(|(cells, below)| cells & below != 0)
}

fn tetris(before: &TetrisView, now: &TetrisView) -> Vec<Option<Cue>> {
    let Some((old, new)) = before.shown.zip(now.shown) else { return Vec::new() };
    let is_same_piece = before.stats.pieces.sequence().len() == now.stats.pieces.sequence().len();
    let pieces = falling(before).zip(falling(now)).filter(|_| is_same_piece);
    let stack = &now.stats.stacks.settled;
    let wipe = new.wipe.filter(|wipe| old.wipe.is_none_or(|old| old.started != wipe.started));
    vec![
        pieces.and_then(|(old, new)| steering(&old, &new)),
        pieces.filter(|(old, new)| !has_landed(old, stack) && has_landed(new, stack)).map(|_| Cue::Land),
        wipe.map(|wipe| Cue::Clear(wipe.rows.count().min(4) as u8)),
        (now.stats.totals.level > before.stats.totals.level && now.stats.totals.lines.0 > 0).then_some(Cue::LevelUp),
        (now.stats.maxout.is_some() && before.stats.maxout.is_none()).then_some(Cue::Fanfare),
        (new.paused != old.paused).then_some(Cue::Pause),
        match now.stats.end.filter(|_| before.stats.end.is_none()) {
            Some((Ending::TopOut, _)) => Some(Cue::GameOver),
            Some((Ending::Won, _)) => Some(Cue::Fanfare),
            _ => None,
        },
    ]
}

fn flipull(before: &FlipullView, now: &FlipullView) -> Vec<Option<Cue>> {
    let (old, new) = (&before.frame, &now.frame);
    let erased = old.position.pile.count().saturating_sub(new.position.pile.count());
    vec![
        match new.phase {
            phase if phase == old.phase => None,
            Phase::Moving { .. } => Some(Cue::Move),
            Phase::Throwing => Some(Cue::Throw),
            Phase::Bouncing | Phase::Miss => Some(Cue::Miss),
            Phase::Clearing => Some(Cue::Fanfare),
            Phase::Failed | Phase::Over if old.failure().is_none() => Some(Cue::GameOver),
            _ => None,
        },
        (erased > 0 && old.phase == Phase::Throwing).then_some(Cue::Clear(erased.min(4))),
        (new.paused != old.paused).then_some(Cue::Pause),
    ]
}

fn mob4(before: &Mob4View, now: &Mob4View) -> Vec<Option<Cue>> {
    let (old, new) = (before.frame(), now.frame());
    let has_locked = new.locks != old.locks;
    let has_held = new.is_hold_used && new.hold != old.hold;
    let has_spawned = new.active.is_some() && old.active.is_none();
    let placed =
        old.active.zip(new.active).filter(|_| !has_locked && !has_held).map(|(old, new)| (old.placed, new.placed));
    let next = new.queue[0].kind;
    let mut cues = vec![
        (has_spawned || new.queue != old.queue && new.cards.attack.is_none()).then_some(if now.has_piece_names {
            Cue::Nickname(next)
        } else {
            Cue::Piece(next)
        }),
        placed.and_then(
            |(old, new)| if old.turn != new.turn { Some(Cue::Turn) } else { (old.x != new.x).then_some(Cue::Move) },
        ),
        has_held.then_some(Cue::Hold),
        has_locked.then_some(if new.last_lock.lines > 0 { Cue::Clear(new.last_lock.lines.min(4)) } else { Cue::Land }),
        (new.level != old.level && new.level == new.level.stop()).then_some(Cue::LevelStop),
        (new.cards.is_lit() && !old.cards.is_lit()).then_some(Cue::CardLit),
        (new.cards.attack.is_some() && old.cards.attack.is_none()).then_some(Cue::Card),
        (now.is_paused != before.is_paused).then_some(Cue::Pause),
        new.ending().filter(|_| old.ending().is_none()).map(|ending| match ending {
            mob4::Ending::Cleared => Cue::Fanfare,
            mob4::Ending::TopOut => Cue::GameOver,
        }),
    ];
    cues.extend(now.stats.moments().iter().skip(before.stats.moments().len()).map(|&(_, moment)| match moment {
        Moment::Section(_) => Some(Cue::LevelUp),
        Moment::SegmentCool | Moment::TetrisCool => Some(Cue::Cool),
        _ => None,
    }));
    cues
}
