//! Layouts: which panels show a seat, and where.

use std::fmt::Debug;

use egui::{Rect, Vec2, pos2, vec2};
use serde::Deserialize;

use super::canvas::Canvas;
use super::flipull::{self, Screen};
use super::panels::{Panel, Subject};
use super::{event, mob4};
use crate::engine::{Mob4View, RunView, SeatView, View};
use crate::format::from_ron;
use crate::game::Millis;
use crate::game::mob4::Mode;
use crate::timeline::Origin;

const VERSION: u32 = 1;
const MAX_PANELS: usize = 100;
const MAX_SIDE: f32 = 8192.0;
const MIN_PANEL_SIDE: f32 = 64.0;
/// How long the post-game panels take to appear.
pub(super) const FADE_IN: Millis = Millis(450);

/// The built-in layouts for one seat, with what each is for.
pub const SOLO_LAYOUTS: [(&str, &str); 3] = [("full", "Full"), ("compact", "Camera"), ("bests", "Bests")];

const BUILT_IN: &[(&str, &[u8])] = &[
    ("full", include_bytes!("../../assets/layouts/full.ron")),
    ("compact", include_bytes!("../../assets/layouts/compact.ron")),
    ("bests", include_bytes!("../../assets/layouts/bests.ron")),
    ("duel", include_bytes!("../../assets/layouts/duel.ron")),
    ("column", include_bytes!("../../assets/layouts/column.ron")),
    ("match", include_bytes!("../../assets/layouts/match.ron")),
    ("two-matches", include_bytes!("../../assets/layouts/two-matches.ron")),
    ("four-matches", include_bytes!("../../assets/layouts/four-matches.ron")),
    ("four", include_bytes!("../../assets/layouts/four.ron")),
    ("eight", include_bytes!("../../assets/layouts/eight.ron")),
];

#[derive(Debug, thiserror::Error)]
pub enum LayoutError {
    #[error("line {}, column {}: {}", .0.span.start.line, .0.span.start.col, .0.code)]
    Syntax(#[from] ron::error::SpannedError),
    #[error("there is no such file or layout; the built-in ones are {}", BUILT_IN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", "))]
    Unknown,
    #[error("this layout is version {0}, and Stackcast reads up to {VERSION}; update Stackcast")]
    Newer(u32),
    #[error("a layout is at most {MAX_SIDE} wide and high, and has 1 to {MAX_PANELS} panels a screen")]
    OutOfLimits,
    #[error("the {0} panel must lie inside the layout, and be at least {MIN_PANEL_SIDE} wide and high")]
    Misplaced(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum When {
    #[default]
    Always,
    WithDas,
    WithoutDas,
    Heaven,
    /// Pandemonium too.
    Hell,
    Activation,
    NotHeaven,
    NotActivation,
}

impl When {
    fn holds_in(self, mode: Mode) -> bool {
        match self {
            Self::Always | Self::WithoutDas => true,
            Self::WithDas => false,
            Self::Heaven => mode == Mode::Heaven,
            Self::Hell => matches!(mode, Mode::Hell | Mode::Pandemonium),
            Self::Activation => mode == Mode::Activation,
            Self::NotHeaven => mode != Mode::Heaven,
            Self::NotActivation => mode != Mode::Activation,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spot<P = Panel> {
    pub panel: P,
    /// Left, top, width and height.
    at: (f32, f32, f32, f32),
    #[serde(default)]
    when: When,
}

impl<P> Spot<P> {
    pub fn rect(&self) -> Rect {
        Rect::from_min_size(pos2(self.at.0, self.at.1), vec2(self.at.2, self.at.3))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    version: u32,
    size: (f32, f32),
    /// May be left out of a layout that has a `contest`.
    #[serde(default)]
    live: Vec<Spot>,
    /// If there is none, the live panels stay up after the game.
    #[serde(default)]
    post_game: Vec<Spot>,
    /// If there is none, the `full` layout shows Flipull.
    #[serde(default)]
    flipull: Option<FlipullScreens>,
    /// Likewise.
    #[serde(default)]
    mob4: Option<Mob4Screens>,
    /// Where a player of MoB4 or Flipull is told their place among those on air.
    #[serde(default)]
    place: Option<(f32, f32, f32, f32)>,
    /// For NES Tetris players under a title strip.
    #[serde(default)]
    contest: Option<event::Screens>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mob4Screens {
    live: Vec<Spot<mob4::Panel>>,
    post_game: Vec<Spot<mob4::Panel>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct FlipullScreens {
    live: Vec<Spot<flipull::Panel>>,
    post_stage: Vec<Spot<flipull::Panel>>,
    post_game: Vec<Spot<flipull::Panel>>,
}

fn side_fits(side: f32) -> bool {
    (MIN_PANEL_SIDE..=MAX_SIDE).contains(&side)
}

fn check_screen<P: Debug>(spots: &[Spot<P>], size: Vec2) -> Result<(), LayoutError> {
    let bounds = Rect::from_min_size(pos2(0.0, 0.0), size);
    let is_placed = |spot: &&Spot<P>| bounds.contains_rect(spot.rect()) && side_fits(spot.at.2) && side_fits(spot.at.3);
    match spots.iter().find(|spot| !is_placed(spot)) {
        _ if spots.len() > MAX_PANELS => Err(LayoutError::OutOfLimits),
        Some(spot) => Err(LayoutError::Misplaced(format!("{:?}", spot.panel))),
        None => Ok(()),
    }
}

impl Layout {
    pub fn built_in(name: &str) -> Result<Self, LayoutError> {
        let (_, bytes) =
            BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or(LayoutError::Unknown)?;
        Self::decode(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, LayoutError> {
        // The version is read alone first, since a newer layout may have panels that are unknown here.
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = from_ron(bytes)?;
        if version > VERSION {
            return Err(LayoutError::Newer(version));
        }
        let layout: Self = from_ron(bytes)?;
        if layout.contest.as_ref().map_or(layout.live.is_empty(), |contest| contest.live.is_empty())
            || !side_fits(layout.size.0)
            || !side_fits(layout.size.1)
        {
            return Err(LayoutError::OutOfLimits);
        }
        [&layout.live, &layout.post_game].into_iter().try_for_each(|spots| check_screen(spots, layout.size()))?;
        if let Some(FlipullScreens { live, post_stage, post_game }) = &layout.flipull {
            [live, post_stage, post_game].into_iter().try_for_each(|spots| check_screen(spots, layout.size()))?;
        }
        if let Some(Mob4Screens { live, post_game }) = &layout.mob4 {
            [live, post_game].into_iter().try_for_each(|spots| check_screen(spots, layout.size()))?;
        }
        if let Some(event::Screens { live, post_game, .. }) = &layout.contest {
            [live, post_game].into_iter().try_for_each(|spots| check_screen(spots, layout.size()))?;
        }
        check_screen(layout.place_spot().as_slice(), layout.size())?;
        Ok(layout)
    }

    pub(super) fn contest(&self) -> Option<&event::Screens> {
        self.contest.as_ref()
    }

    pub(super) fn place_spot(&self) -> Option<Spot<&'static str>> {
        self.place.map(|at| Spot { panel: "place", at, when: When::Always })
    }

    pub(super) fn shows(&self, view: &View) -> bool {
        match view {
            View::Tetris(_) => !self.live.is_empty(),
            View::Records(_) => true,
            View::Flipull(_) => self.flipull.is_some(),
            View::Mob4(_) => self.mob4.is_some(),
        }
    }

    pub(super) fn draw_mob4(&self, canvas: &mut Canvas, view: &Mob4View) {
        let Some(screens) = &self.mob4 else { return };
        let (mode, mut spots) = (view.rules().mode, &screens.live);
        if let Some(since) = view.since_end().filter(|_| view.is_post_game()) {
            canvas.opacity = canvas.progress(since - Mob4View::CURTAIN, FADE_IN).mul_add(0.85, 0.15);
            spots = &screens.post_game;
        }
        canvas.is_moving |= view.since_end().is_some() && !view.is_post_game();
        canvas.accent = canvas.theme.mode(mode);
        for spot in spots.iter().filter(|spot| spot.when.holds_in(mode)) {
            spot.panel.draw(canvas, spot.rect(), view);
        }
    }

    pub(super) fn draw_flipull(&self, canvas: &mut Canvas, view: &RunView) {
        let Some(screens) = &self.flipull else { return };
        let spots = match Screen::of(view) {
            Screen::Live => &screens.live,
            Screen::PostStage => &screens.post_stage,
            Screen::PostGame => &screens.post_game,
        };
        canvas.accent = canvas.theme.flipull;
        spots.iter().for_each(|spot| spot.panel.draw(canvas, spot.rect(), view));
    }

    pub fn size(&self) -> Vec2 {
        self.size.into()
    }

    /// `mirrored` swaps left and right during play, so that two players' playfields face each other.
    pub(super) fn draw(&self, canvas: &mut Canvas, subject: &Subject, mirrored: bool) {
        let since_end = subject.seat.since_end().filter(|_| !self.post_game.is_empty());
        let (spots, mirrored) = match since_end {
            Some(since) if subject.seat.is_post_game() => {
                canvas.opacity = canvas.progress(since - SeatView::CURTAIN, FADE_IN).mul_add(0.85, 0.15);
                (&self.post_game, false)
            }
            _ => (&self.live, mirrored),
        };
        canvas.is_moving |= since_end.is_some() && !subject.seat.is_post_game();
        // The bot only taps, so its charge says nothing.
        let has_das = subject.stats.das.mean().is_some() && subject.seat.header.source != Origin::Bot;
        for spot in spots.iter().filter(|spot| spot.when == When::Always || has_das == (spot.when == When::WithDas)) {
            let rect = spot.rect();
            let shift = if mirrored { self.size.0 - rect.right() - rect.left() } else { 0.0 };
            spot.panel.draw(canvas, rect.translate(vec2(shift, 0.0)), subject);
        }
    }
}
