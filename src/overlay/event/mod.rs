//! Contests on air: matches, several players at once, and an event's standings, brackets, places and records.
//!
//! A title strip runs along the top. Under it, a layout is repeated for each player or each match.

mod bracket;
mod bracket_parts;
mod bracket_tree;
mod entrant;
mod lead_graph;
mod numbers;
pub(super) mod place;
mod placements;
mod ranking;
mod records;
mod summary;
mod title;
mod versus;
mod win_chance;

pub use placements::placement_pages;
pub use ranking::standings_pages;

use egui::{Rect, Vec2, pos2, vec2};
use serde::{Deserialize, Serialize};

use super::canvas::Canvas;
use super::game_panel::GamePanel;
use super::layout::PanelSpec;
use super::panels::{self, Subject};
use super::screens::{current_screen, draw_panels, mirrored, visible};
use super::{CANVAS, Content, Layout, LayoutError, tiles};
use crate::view::{Contestant, EventBoard, MatchContext, MatchState, Snapshot, TetrisView};

/// The canvas under the title strip.
const BODY: Rect = Rect::from_min_max(pos2(0.0, 72.0), pos2(CANVAS.x, CANVAS.y));
/// The same, inside the margins.
const BOARD: Rect = Rect::from_min_max(pos2(24.0, 84.0), pos2(1896.0, 1056.0));

/// The names that layout files use. A released name stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Panel {
    /// Any panel of one player's own game.
    Seat(panels::Panel),
    /// The same, but in a match it is drawn once, for the left player.
    Once(panels::Panel),
    Entrant,
    Score,
    ScoreAndRunway,
    Vitals,
    Lead,
    LeadGraph,
    Summary,
    WinChance,
}

impl Panel {
    /// In a match these are drawn once, for both players.
    pub(super) fn is_shared(self) -> bool {
        matches!(self, Self::Once(_) | Self::Lead | Self::LeadGraph | Self::Summary | Self::WinChance)
    }

    pub(super) fn shows_insight(self) -> bool {
        self == Self::WinChance || matches!(self, Self::Seat(panel) | Self::Once(panel) if panel.shows_insight())
    }

    fn draw(
        self,
        canvas: &mut Canvas,
        rect: Rect,
        match_context: &MatchContext,
        state: &MatchState,
        subject: &Subject,
    ) {
        let index = subject.index;
        let Some(player) = state.players.get(index) else { return };
        match self {
            Self::Seat(panels::Panel::Camera) => super::decorations::camera(canvas, rect, "Player's camera"),
            Self::Seat(panel) | Self::Once(panel) => panel.draw(canvas, rect, subject, subject.player),
            Self::Entrant => entrant::draw(canvas, rect, state, index),
            Self::Score | Self::ScoreAndRunway => numbers::score(canvas, rect, state, player, self != Self::Score),
            Self::Vitals => numbers::vitals(canvas, rect, subject),
            Self::Lead if state.pairing.is_some() => versus::draw(canvas, rect, state),
            Self::Lead if state.is_qualifying => numbers::standing(canvas, rect, match_context, player),
            Self::Lead => panels::Panel::Lead.draw(canvas, rect, subject, subject.player),
            Self::LeadGraph if state.is_qualifying => numbers::best_games(canvas, rect, player),
            Self::LeadGraph => lead_graph::draw(canvas, rect, state, index),
            Self::Summary => summary::draw(canvas, rect, state, index),
            Self::WinChance => win_chance::draw(canvas, rect, state),
        }
    }
}

impl GamePanel for Panel {
    fn all() -> Vec<Self> {
        use Panel::{Entrant, Lead, LeadGraph, Score, ScoreAndRunway, Summary, Vitals, WinChance};
        use panels::Panel::{Chat, Sponsors};
        let is_for_both = |panel: panels::Panel| panel.content().is_some() || matches!(panel, Chat | Sponsors);
        let has_own_kind =
            |panel: &panels::Panel| matches!(panel, panels::Panel::Score | panels::Panel::Lead | panels::Panel::Player);
        let others = panels::Panel::all().into_iter().filter(|panel| !has_own_kind(panel));
        let others = others.map(|panel| if is_for_both(panel) { Self::Once(panel) } else { Self::Seat(panel) });
        [Entrant, Score, ScoreAndRunway, Vitals, Lead, LeadGraph, Summary, WinChance]
            .into_iter()
            .chain(others)
            .collect()
    }

    fn can_give_way(self) -> bool {
        matches!(self, Self::Seat(panel) if panel.can_give_way())
    }

    fn is_frame(self) -> bool {
        matches!(self, Self::Seat(panel) | Self::Once(panel) if panel.is_frame())
    }

    fn content(self) -> Option<Content> {
        if let Self::Seat(panel) | Self::Once(panel) = self { panel.content() } else { None }
    }

    fn showing(self, number: u16) -> Self {
        match self {
            Self::Seat(panel) => Self::Seat(panel.showing(number)),
            Self::Once(panel) => Self::Once(panel.showing(number)),
            other => other,
        }
    }
}

/// A layout's `contest` section.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Screens {
    /// The layout holds two players. Panels are placed for the left one, and mirrored for the right.
    #[serde(default)]
    pub(super) is_match: bool,
    /// There is no title strip, and the layout has the whole canvas.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_title: bool,
    /// An event's games are shown in the built-in layouts instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    not_in_events: bool,
    pub(super) live: Vec<PanelSpec<Panel>>,
    #[serde(default)]
    pub(super) post_game: Vec<PanelSpec<Panel>>,
}

impl Screens {
    /// Where the layout goes on the canvas.
    pub(super) fn area(&self) -> Rect {
        if self.no_title { BODY.with_min_y(0.0) } else { BODY }
    }

    /// Where the first copy of a layout of `size` goes, with this many players.
    pub(super) fn first_tile(&self, size: Vec2, players: usize) -> Rect {
        let (tiles, _) = place(self.area(), size, if self.is_match { players / 2 } else { players });
        tiles.first().copied().unwrap_or(self.area())
    }
}

/// The built-in layouts for contests.
pub struct MatchLayouts([Layout; 6]);

impl MatchLayouts {
    pub fn new() -> Result<Self, LayoutError> {
        let [a, b, c, d, e, f] =
            ["match", "two-finals", "two-matches", "four-matches", "four", "eight"].map(Layout::built_in);
        Ok(Self([a?, b?, c?, d?, e?, f?]))
    }

    /// None where `chosen` is to be repeated for each player, as it is alone.
    pub fn layout_for<'a>(
        &'a self,
        chosen: &'a Layout,
        count: usize,
        match_context: &MatchContext,
    ) -> Option<&'a Layout> {
        let [one_match, two_finals, two_matches, four_matches, four, eight] = &self.0;
        let are_pairs = !match_context.pairings.is_empty();
        let contest = chosen.contest.as_ref().filter(|it| !(it.not_in_events && match_context.event.is_some()));
        let fits = |screens: &Screens| {
            if screens.is_match { count.is_multiple_of(2) && !match_context.is_qualifying } else { !are_pairs }
        };
        let has_cameras = contest.iter().flat_map(|it| &it.live).any(|spec| spec.panel.is_frame());
        let is_for_one_match = has_cameras && chosen.size().y * 2.0 > CANVAS.y && chosen.size().x * 2.0 > CANVAS.x;
        match count {
            ..=1 if match_context.event.is_none() => None,
            // Several copies of such a layout would be too small to read.
            4 if is_for_one_match && !match_context.is_qualifying && (are_pairs || chosen.is_for_contests()) => {
                Some(two_finals)
            }
            3.. if is_for_one_match => Some(if are_pairs {
                four_matches
            } else if count <= 4 {
                four
            } else {
                eight
            }),
            _ if contest.is_some_and(fits) => Some(chosen),
            _ if match_context.event.is_none() && chosen.contest.is_none() && chosen.size().x * 2.0 <= CANVAS.x => None,
            // Upright, rivals stand one above the other.
            _ if match_context.event.is_none() && chosen.canvas() != CANVAS => None,
            2 if !match_context.is_qualifying => Some(one_match),
            4 if are_pairs => Some(two_matches),
            _ if are_pairs => Some(four_matches),
            ..=4 => Some(four),
            _ => Some(eight),
        }
    }
}

/// Draws the title strip, and under it the event's board or the players. `frame` holds the whole canvas, in pixels.
pub fn draw(canvas: &mut Canvas, frame: Rect, layout: &Layout, snapshot: &Snapshot) {
    let match_context = &snapshot.match_context;
    canvas.begin_tile(frame, CANVAS, Default::default(), Default::default());
    canvas.accent = canvas.theme.control;
    if let (Some(board), Some((results, _))) = (match_context.board, &match_context.event) {
        title::draw(canvas, BOARD.left(), match_context, &[]);
        return match board {
            EventBoard::Standings(page) => ranking::standings(canvas, BOARD, results, page),
            EventBoard::Bracket(page) => bracket::draw(canvas, BOARD, results, page),
            EventBoard::Placements(page) => placements::draw(canvas, BOARD, results, page),
            EventBoard::Records => records::draw(canvas, BOARD, &results.records),
        };
    }
    let Some(screens) = &layout.contest else { return };
    let players = &snapshot.everybody.players;
    let per_tile = if screens.is_match { 2 } else { 1 };
    let (places, spare) = place(screens.area(), layout.size(), players.len() / per_tile);
    canvas.has_large_text = layout.large_text;
    let margin = screens.live.iter().map(|spec| spec.rect().left()).fold(BOARD.left(), f32::min);
    if !screens.no_title {
        title::draw(canvas, margin, match_context, players);
    }
    if let Some(spare) = spare {
        ranking::fill(canvas, spare.shrink2(vec2(margin, 12.0)), match_context, players);
    }
    let groups = if screens.is_match { &snapshot.matches[..] } else { std::slice::from_ref(&snapshot.everybody) };
    let contestants = groups.iter().flat_map(|state| (0..state.players.len()).map(move |index| (state, index)));
    for (slot, (state, index)) in contestants.enumerate() {
        let (Some(&tile), Some(player)) = (places.get(slot / per_tile), snapshot.player(slot)) else { continue };
        let Contestant { view, totals, lead, .. } = &state.players[index];
        let rivals: Vec<&TetrisView> = state.players.iter().map(|player| &player.view).collect();
        let subject = Subject { player, view, stats: &view.stats, lead: *lead, rivals: &rivals, index };

        let pixels = (tile * (frame.width() / CANVAS.x)).translate(frame.min.to_vec2());
        canvas.begin_tile(pixels, layout.size(), totals.level, view.header.region);
        let since_end = state.over_for(index).filter(|_| !screens.post_game.is_empty());
        let specs = current_screen(canvas, [&screens.live, &screens.post_game], since_end, TetrisView::CURTAIN);
        let is_mirrored = screens.is_match && index == 1;
        let mut panels = visible(canvas, specs, player);
        if is_mirrored {
            panels
                .iter_mut()
                .filter(|(panel, _)| !panel.is_shared())
                .for_each(|(_, rect)| *rect = mirrored(*rect, layout.size()));
        }
        draw_panels(canvas, &panels, player, |canvas, panel, rect| {
            if !(is_mirrored && panel.is_shared()) {
                panel.draw(canvas, rect, match_context, state, &subject);
            }
        });
    }
}

/// Where `count` layouts of `size` go in `area`, and the room that they leave in their last row.
fn place(area: Rect, size: Vec2, count: usize) -> (Vec<Rect>, Option<Rect>) {
    let grid = (area.size() / size).floor();
    let (columns, rows) = (grid.x as usize, grid.y as usize);
    if grid * size != area.size() || count.div_ceil(columns.max(1)) != rows {
        return (tiles(area, size, count).collect(), None);
    }
    let cell = |index: usize| {
        Rect::from_min_size(area.min + vec2((index % columns) as f32, (index / columns) as f32) * size, size)
    };
    let spare = (count < columns * rows).then(|| cell(count).with_max_x(area.right()));
    ((0..count).map(cell).collect(), spare)
}
