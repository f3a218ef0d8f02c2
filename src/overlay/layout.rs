//! Layouts: which panels show a player, and where.

use std::fmt::Debug;

use egui::{Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize, Serializer};

use super::panels::Panel;
use super::panels::playfield::BoardGrid;
use super::{CANVAS, Look, event, flipull, mob4};
use crate::format::from_ron;
use crate::game::mob4::Mode;
use crate::view::AnyView;

const VERSION: u32 = 1;
pub(super) const MAX_PANELS: usize = 100;
const MAX_SIDE: f32 = 8192.0;
pub(super) const MIN_PANEL_SIDE: f32 = 64.0;

const BUILT_IN: &[(&str, &[u8])] = &[
    ("full", include_bytes!("../../assets/layouts/full.ron")),
    ("streamer", include_bytes!("../../assets/layouts/streamer.ron")),
    ("compact", include_bytes!("../../assets/layouts/compact.ron")),
    ("bests", include_bytes!("../../assets/layouts/bests.ron")),
    ("analysis", include_bytes!("../../assets/layouts/analysis.ron")),
    ("vertical", include_bytes!("../../assets/layouts/vertical.ron")),
    ("duel", include_bytes!("../../assets/layouts/duel.ron")),
    ("column", include_bytes!("../../assets/layouts/column.ron")),
    ("final", include_bytes!("../../assets/layouts/final.ron")),
    ("two-finals", include_bytes!("../../assets/layouts/two-finals.ron")),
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
    #[error("the file has no version: begin it with `version: {0},` after its first bracket")]
    NoVersion(u32),
    #[error("this file is version {0}, and Stackcast reads up to {1}; update Stackcast")]
    Newer(u32, u32),
    #[error("a layout is at most {MAX_SIDE} wide and high, and has 1 to {MAX_PANELS} panels a screen")]
    OutOfLimits,
    #[error(
        "a look has at most {} pictures, of 24 MiB in all, and {} letters in a text",
        Look::MAX_PICTURES,
        Look::MAX_TEXT_LETTERS
    )]
    LookTooLarge,
    #[error(
        "{}the {panel} panel must lie inside the layout, and be at least {MIN_PANEL_SIDE} wide and high",
        line.map(|line| format!("line {line}: ")).unwrap_or_default()
    )]
    Misplaced { line: Option<usize>, panel: String, at: (f32, f32, f32, f32) },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub enum When {
    #[default]
    Always,
    WithDas,
    WithoutDas,
    WithPad,
    WithoutPad,
    Heaven,
    /// Pandemonium too.
    Hell,
    Activation,
    NotHeaven,
    NotActivation,
    /// The player has a best game of NES Tetris to keep pace with.
    WithBest,
    WithoutBest,
    WithSponsors,
    WithoutSponsors,
}

impl When {
    fn is_always(&self) -> bool {
        *self == Self::Always
    }

    pub(super) fn holds(self, GameTraits { has_das, has_pad, has_best, mob4_mode }: GameTraits, look: &Look) -> bool {
        match self {
            Self::Always => true,
            Self::WithDas => has_das,
            Self::WithoutDas => !has_das,
            Self::WithPad => has_pad,
            Self::WithoutPad => !has_pad,
            Self::Heaven => mob4_mode == Some(Mode::Heaven),
            Self::Hell => matches!(mob4_mode, Some(Mode::Hell | Mode::Pandemonium)),
            Self::Activation => mob4_mode == Some(Mode::Activation),
            Self::NotHeaven => mob4_mode != Some(Mode::Heaven),
            Self::NotActivation => mob4_mode != Some(Mode::Activation),
            Self::WithBest => has_best,
            Self::WithoutBest => !has_best,
            Self::WithSponsors => !look.sponsors.is_empty(),
            Self::WithoutSponsors => look.sponsors.is_empty(),
        }
    }
}

/// What a [`When`] may ask about a game. The default is a game of Flipull.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameTraits {
    pub has_das: bool,
    pub has_pad: bool,
    pub has_best: bool,
    pub mob4_mode: Option<Mode>,
}

impl GameTraits {
    pub fn of(view: &AnyView) -> Self {
        match view {
            AnyView::Tetris(game) => Self {
                has_das: game.stats.das.is_used(),
                has_pad: game.taps.held().is_some(),
                has_best: game.bests.as_ref().is_some_and(|bests| bests.personal.pace.is_some()),
                mob4_mode: None,
            },
            AnyView::Mob4(game) => Self { mob4_mode: Some(game.rules().mode), ..Self::default() },
            AnyView::Flipull(_) | AnyView::Records(_) => Self::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename = "Spot")]
pub(super) struct PanelSpec<P = Panel> {
    pub panel: P,
    /// Left, top, width and height.
    #[serde(serialize_with = "write_place")]
    pub at: (f32, f32, f32, f32),
    #[serde(default, skip_serializing_if = "When::is_always")]
    pub when: When,
}

/// Whole numbers are written with no decimal point.
fn write_place<S: Serializer>(
    &(left, top, width, height): &(f32, f32, f32, f32),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let numbers = [left, top, width, height];
    if numbers.iter().all(|number| number.fract() == 0.0) {
        numbers.map(|number| number as i32).serialize(serializer)
    } else {
        numbers.serialize(serializer)
    }
}

impl<P> PanelSpec<P> {
    pub fn rect(&self) -> Rect {
        Rect::from_min_size(pos2(self.at.0, self.at.1), vec2(self.at.2, self.at.3))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    version: u32,
    size: (f32, f32),
    /// The output is 9:16.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    upright: bool,
    /// No text is smaller or fainter than can be read at 480p.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) large_text: bool,
    /// May be left out of a layout that has a `contest`.
    #[serde(default)]
    pub(super) live: Vec<PanelSpec>,
    /// If there is none, the live panels stay up after the game.
    #[serde(default)]
    pub(super) post_game: Vec<PanelSpec>,
    /// If there is none, the `full` layout shows Flipull.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) flipull: Option<FlipullScreens>,
    /// Likewise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) mob4: Option<Mob4Screens>,
    /// Where a MoB4 or Flipull player's place among those on air is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) place: Option<(f32, f32, f32, f32)>,
    /// For NES Tetris players under a title strip.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) contest: Option<event::Screens>,
    #[serde(default, skip_serializing_if = "Look::is_plain")]
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mob4Screens {
    pub(super) live: Vec<PanelSpec<mob4::Panel>>,
    pub(super) post_game: Vec<PanelSpec<mob4::Panel>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FlipullScreens {
    pub(super) live: Vec<PanelSpec<flipull::Panel>>,
    pub(super) post_stage: Vec<PanelSpec<flipull::Panel>>,
    pub(super) post_game: Vec<PanelSpec<flipull::Panel>>,
}

fn side_fits(side: f32) -> bool {
    (MIN_PANEL_SIDE..=MAX_SIDE).contains(&side)
}

fn check_screen<P: Debug>(specs: &[PanelSpec<P>], size: Vec2) -> Result<(), LayoutError> {
    let bounds = Rect::from_min_size(pos2(0.0, 0.0), size);
    let is_placed =
        |spec: &&PanelSpec<P>| bounds.contains_rect(spec.rect()) && side_fits(spec.at.2) && side_fits(spec.at.3);
    match specs.iter().find(|spec| !is_placed(spec)) {
        _ if specs.len() > MAX_PANELS => Err(LayoutError::OutOfLimits),
        Some(spec) => Err(LayoutError::Misplaced { line: None, panel: format!("{:?}", spec.panel), at: spec.at }),
        None => Ok(()),
    }
}

/// The version is read alone first, since a newer file may hold what is unknown here.
pub(super) fn check_version(bytes: &[u8], newest: u32) -> Result<(), LayoutError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let version = from_ron::<Versioned>(bytes)?.version.ok_or(LayoutError::NoVersion(newest))?;
    if version > newest { Err(LayoutError::Newer(version, newest)) } else { Ok(()) }
}

/// The line, from 1, on which a file first has this place.
fn line_of(at: (f32, f32, f32, f32), bytes: &[u8]) -> Option<usize> {
    let text = crate::format::to_text(bytes);
    let is_it = |&(start, _): &(usize, &str)| {
        let tuple =
            text.get(start..).and_then(|rest| rest.get(..=rest.bytes().take(200).position(|byte| byte == b')')?));
        tuple.is_some_and(|tuple| ron::from_str(tuple) == Ok(at))
    };
    text.match_indices('(').find(is_it).map(|(start, _)| text[..start].matches('\n').count() + 1)
}

impl Layout {
    pub const BUILT_IN: &[(&str, &[u8])] = BUILT_IN;
    /// Those of them that the user chooses from. The others are chosen by the number of players.
    pub const OFFERED: [&str; 7] = ["streamer", "final", "full", "compact", "bests", "analysis", "vertical"];

    pub fn built_in(name: &str) -> Result<Self, LayoutError> {
        let (_, bytes) =
            BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).ok_or(LayoutError::Unknown)?;
        Self::decode(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, LayoutError> {
        check_version(bytes, VERSION)?;
        let layout: Self = from_ron(bytes)?;
        layout.check().map_err(|error| match error {
            LayoutError::Misplaced { panel, at, .. } => LayoutError::Misplaced { line: line_of(at, bytes), panel, at },
            error => error,
        })?;
        Ok(layout)
    }

    fn check(&self) -> Result<(), LayoutError> {
        let size = self.size();
        if !self.look.is_within_limits() {
            return Err(LayoutError::LookTooLarge);
        }
        if self.contest.as_ref().map_or(self.live.is_empty(), |contest| contest.live.is_empty())
            || !side_fits(size.x)
            || !side_fits(size.y)
        {
            return Err(LayoutError::OutOfLimits);
        }
        [&self.live, &self.post_game].into_iter().try_for_each(|specs| check_screen(specs, size))?;
        if let Some(FlipullScreens { live, post_stage, post_game }) = &self.flipull {
            [live, post_stage, post_game].into_iter().try_for_each(|specs| check_screen(specs, size))?;
        }
        if let Some(Mob4Screens { live, post_game }) = &self.mob4 {
            [live, post_game].into_iter().try_for_each(|specs| check_screen(specs, size))?;
        }
        if let Some(event::Screens { live, post_game, .. }) = &self.contest {
            [live, post_game].into_iter().try_for_each(|specs| check_screen(specs, size))?;
        }
        check_screen(self.place_spec().as_slice(), size)
    }

    /// A panel a line.
    pub fn encode(&self) -> Result<String, ron::Error> {
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let text = options.to_string_pretty(self, ron::ser::PrettyConfig::default().compact_structs(true))?;
        Ok(format!("// A Stackcast layout. Each panel is at (left, top, width, height).\n{text}\n"))
    }

    /// The shape of the whole output.
    pub fn canvas(&self) -> Vec2 {
        if self.upright { vec2(CANVAS.y, CANVAS.x) } else { CANVAS }
    }

    /// Whether a running game has a panel that needs the engine.
    pub fn shows_insight(&self) -> bool {
        let mut contest = self.contest.iter().flat_map(|screens| &screens.live);
        self.live.iter().any(|spec| spec.panel.shows_insight()) || contest.any(|spec| spec.panel.shows_insight())
    }

    /// The cells of NES Tetris's playfield during the game.
    pub fn board_area(&self) -> Option<Rect> {
        self.live.iter().find(|spec| spec.panel == Panel::Playfield).map(|spec| BoardGrid::inside(spec.rect()).0)
    }

    pub(super) fn place_spec(&self) -> Option<PanelSpec<&'static str>> {
        self.place.map(|at| PanelSpec { panel: "place", at, when: When::Always })
    }

    pub(super) fn shows(&self, view: &AnyView) -> bool {
        match view {
            AnyView::Tetris(_) => !self.live.is_empty(),
            AnyView::Records(_) => true,
            AnyView::Flipull(_) => self.flipull.is_some(),
            AnyView::Mob4(_) => self.mob4.is_some(),
        }
    }

    pub fn size(&self) -> Vec2 {
        self.size.into()
    }

    /// Whether it has no screen for one player of NES Tetris.
    pub fn is_for_contests(&self) -> bool {
        self.live.is_empty()
    }
}
