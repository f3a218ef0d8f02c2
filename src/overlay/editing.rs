//! Changing a layout a panel at a time, whichever game's screen it is on. The layout stays valid throughout.

use std::fmt::Debug;

use egui::{Rect, Vec2, pos2, vec2};

use super::game_panel::GamePanel;
use super::layout::{GameTraits, MAX_PANELS, MIN_PANEL_SIDE, PanelSpec, When};
use super::look::free_number;
use super::screens::mirrored;
use super::{CANVAS, Content, Layout, Look, fit};
use crate::game::mob4::Mode;

/// The size of a new panel.
const NEW_SIZE: Vec2 = vec2(320.0, 176.0);
/// New panels are tried at places this far apart.
const SEARCH_STEP: usize = 16;

/// One of a layout's screens, as it looks in one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutScreen {
    /// The screen with DAS has the pad and a best game too, and the other has none of them.
    Tetris {
        is_over: bool,
        has_das: bool,
    },
    Flipull,
    FlipullStage,
    FlipullEnd,
    Mob4 {
        is_over: bool,
        mode: Mode,
    },
    /// NES Tetris for several players.
    Contest {
        is_over: bool,
    },
}

impl LayoutScreen {
    fn shows(self, when: When, look: &Look) -> bool {
        let traits = match self {
            Self::Tetris { has_das, .. } => {
                GameTraits { has_das, has_pad: has_das, has_best: has_das, mob4_mode: None }
            }
            Self::Mob4 { mode, .. } => GameTraits { mob4_mode: Some(mode), ..GameTraits::default() },
            Self::Flipull | Self::FlipullStage | Self::FlipullEnd | Self::Contest { .. } => GameTraits::default(),
        };
        when.holds(traits, look)
    }

    /// MoB4's modes have little in common, so a new panel is for one of them.
    fn condition(self) -> When {
        match self {
            Self::Mob4 { mode: Mode::Heaven, .. } => When::Heaven,
            Self::Mob4 { mode: Mode::Activation, .. } => When::Activation,
            Self::Mob4 { .. } => When::Hell,
            _ => When::Always,
        }
    }
}

/// A panel on a screen.
#[derive(Clone, Debug, PartialEq)]
pub struct PanelBounds {
    pub index: usize,
    pub name: String,
    pub rect: Rect,
    /// In a match, where the right player has it.
    pub mirror_image: Option<Rect>,
    pub content: Option<Content>,
}

/// `TetrisRate` as `Tetris rate`, `Stat(TotalBurn)` as `Stat: total burn`, and `Once(Image(2))` as `Image`.
fn title(panel: impl Debug) -> String {
    let mut title = String::new();
    let name = format!("{panel:?}").replace("Seat(", "").replace("Once(", "");
    for letter in name.trim_end_matches(|letter: char| !letter.is_alphabetic()).replace('(', ":").chars() {
        if letter.is_uppercase() && !title.is_empty() {
            title.extend([' ', letter.to_ascii_lowercase()]);
        } else {
            title.push(letter);
        }
    }
    title
}

/// A screen's panels, whatever their kind.
trait PanelList {
    fn list(&self, screen: LayoutScreen, look: &Look) -> Vec<PanelBounds>;
    fn contents(&self) -> Vec<Content>;
    fn show(&mut self, index: usize, number: u16);
    fn kinds(&self) -> Vec<String>;
    fn place(&mut self, index: usize, rect: Rect);
    fn add(&mut self, kind: usize, screen: LayoutScreen) -> Option<usize>;
    fn take(&mut self, index: usize);
}

impl<P: GamePanel> PanelList for Vec<PanelSpec<P>> {
    fn list(&self, screen: LayoutScreen, look: &Look) -> Vec<PanelBounds> {
        let bounds = |(index, spec): (usize, &PanelSpec<P>)| PanelBounds {
            index,
            name: title(spec.panel),
            rect: spec.rect(),
            mirror_image: None,
            content: spec.panel.content(),
        };
        self.iter().enumerate().filter(|(_, spec)| screen.shows(spec.when, look)).map(bounds).collect()
    }

    fn contents(&self) -> Vec<Content> {
        self.iter().filter_map(|spec| spec.panel.content()).collect()
    }

    fn show(&mut self, index: usize, number: u16) {
        if let Some(spec) = self.get_mut(index) {
            spec.panel = spec.panel.showing(number);
        }
    }

    fn kinds(&self) -> Vec<String> {
        P::all().into_iter().map(title).collect()
    }

    fn place(&mut self, index: usize, rect: Rect) {
        if let Some(spec) = self.get_mut(index) {
            spec.at = (rect.left(), rect.top(), rect.width(), rect.height());
        }
    }

    fn add(&mut self, kind: usize, screen: LayoutScreen) -> Option<usize> {
        let panel = *P::all().get(kind).filter(|_| self.len() < MAX_PANELS)?;
        self.push(PanelSpec { panel, at: (0.0, 0.0, MIN_PANEL_SIDE, MIN_PANEL_SIDE), when: screen.condition() });
        Some(self.len() - 1)
    }

    fn take(&mut self, index: usize) {
        if index < self.len() && self.len() > 1 {
            self.remove(index);
        }
    }
}

impl Layout {
    pub const MIN_PANEL_SIDE: f32 = MIN_PANEL_SIDE;

    fn specs(&mut self, screen: LayoutScreen) -> Option<&mut dyn PanelList> {
        Some(match screen {
            LayoutScreen::Tetris { .. } if self.live.is_empty() => return None,
            LayoutScreen::Tetris { is_over: false, .. } => &mut self.live,
            LayoutScreen::Tetris { .. } => &mut self.post_game,
            LayoutScreen::Flipull => &mut self.flipull.as_mut()?.live,
            LayoutScreen::FlipullStage => &mut self.flipull.as_mut()?.post_stage,
            LayoutScreen::FlipullEnd => &mut self.flipull.as_mut()?.post_game,
            LayoutScreen::Mob4 { is_over: false, .. } => &mut self.mob4.as_mut()?.live,
            LayoutScreen::Mob4 { .. } => &mut self.mob4.as_mut()?.post_game,
            LayoutScreen::Contest { is_over: false } => &mut self.contest.as_mut()?.live,
            LayoutScreen::Contest { .. } => &mut self.contest.as_mut()?.post_game,
        })
    }

    /// What the panels of all the screens show of the look.
    fn contents(&self) -> Vec<Content> {
        let mut lists: Vec<&dyn PanelList> = vec![&self.live, &self.post_game];
        lists.extend(self.flipull.iter().flat_map(|it| [&it.live as &dyn PanelList, &it.post_stage, &it.post_game]));
        lists.extend(self.mob4.iter().flat_map(|it| [&it.live as &dyn PanelList, &it.post_game]));
        lists.extend(self.contest.iter().flat_map(|it| [&it.live as &dyn PanelList, &it.post_game]));
        lists.into_iter().flat_map(PanelList::contents).collect()
    }

    /// What the look cannot show, and why. It decodes the pictures and finds the font, which takes a moment.
    pub fn faults(&self) -> Vec<String> {
        self.look.faults(&self.contents())
    }

    /// Forgets the pictures and the texts that nothing shows.
    pub fn prune(&mut self) {
        let contents = self.contents();
        let in_use = self.look.pictures_in_use(&contents);
        self.look.pictures.retain(|number, _| in_use.contains(number));
        self.look.texts.retain(|&number, _| contents.contains(&Content::Text(number)));
    }

    /// Gives an image panel the picture with this number.
    pub fn set_picture(&mut self, screen: LayoutScreen, index: usize, number: u16) {
        if let Some(specs) = self.specs(screen) {
            specs.show(index, number);
        }
    }

    /// Where a screen's panels are on a picture of the whole output. Of several copies, it is the first.
    pub fn area_in(&self, screen: LayoutScreen, picture: Rect) -> Rect {
        match self.contest.as_ref().filter(|_| matches!(screen, LayoutScreen::Contest { .. })) {
            Some(contest) => {
                let (canvas, tile) = (fit(picture, CANVAS), contest.first_tile(self.size(), self.contest_players()));
                (tile * (canvas.width() / CANVAS.x)).translate(canvas.min.to_vec2())
            }
            None => fit(picture, self.size()),
        }
    }

    /// The number of players that fill the canvas.
    pub fn contest_players(&self) -> usize {
        let Some(contest) = &self.contest else { return 2 };
        let copies = (contest.area().size() / self.size()).floor().max(Vec2::splat(1.0));
        ((copies.x * copies.y) as usize * if contest.is_match { 2 } else { 1 }).clamp(2, 8)
    }

    pub fn is_for_matches(&self) -> bool {
        self.contest.as_ref().is_none_or(|contest| contest.is_match)
    }

    /// Takes the games that it lacks from `other`, if that is of the same size.
    pub fn complete_from(&mut self, other: &Self) {
        if self.size() == other.size() && !self.is_for_contests() {
            self.flipull = self.flipull.take().or_else(|| other.flipull.clone());
            self.mob4 = self.mob4.take().or_else(|| other.mob4.clone());
        }
    }

    /// For one game under review. While a game of NES Tetris runs, its board takes the whole height.
    pub fn for_review() -> Result<Self, super::LayoutError> {
        let tetris = Self::decode(include_bytes!("../../assets/layouts/review.ron"))?;
        let mut layout = Self::built_in("duel")?;
        layout.live = tetris.live;
        layout.post_game = tetris.post_game;
        Ok(layout)
    }

    /// For a position of NES Tetris that is no part of a running game.
    pub fn for_position() -> Result<Self, super::LayoutError> {
        Self::decode(include_bytes!("../../assets/layouts/position.ron"))
    }

    /// In the order in which they are drawn. None if the layout has no such screen.
    pub fn placements(&mut self, screen: LayoutScreen) -> Option<Vec<PanelBounds>> {
        let (look, size) = (self.look.clone(), self.size());
        let mut placements = self.specs(screen)?.list(screen, &look);
        if let (LayoutScreen::Contest { is_over }, Some(contest)) =
            (screen, self.contest.as_ref().filter(|it| it.is_match))
        {
            let specs = if is_over { &contest.post_game } else { &contest.live };
            for placement in placements.iter_mut().filter(|it| !specs[it.index].panel.is_shared()) {
                placement.mirror_image = Some(mirrored(placement.rect, size));
            }
        }
        Some(placements)
    }

    /// The names of the panels that [`Self::add`] takes, by their place in this list.
    pub fn panel_kinds(&mut self, screen: LayoutScreen) -> Vec<String> {
        self.specs(screen).map(|specs| specs.kinds()).unwrap_or_default()
    }

    /// The panel is kept large enough, and inside the layout.
    pub fn place(&mut self, screen: LayoutScreen, index: usize, rect: Rect) {
        let whole = self.size().floor();
        let size = rect.size().round().max(Vec2::splat(MIN_PANEL_SIDE)).min(whole);
        let corner = rect.min.round().max(pos2(0.0, 0.0)).min((whole - size).to_pos2());
        if let Some(specs) = self.specs(screen) {
            specs.place(index, Rect::from_min_size(corner, size));
        }
    }

    /// Puts it in the first gap that is large enough, or else in the middle. Returns its index.
    pub fn add(&mut self, screen: LayoutScreen, kind: usize) -> Option<usize> {
        let (taken, whole) = (self.placements(screen)?, self.size());
        let steps = |room: f32| (48..(room - 47.0).max(0.0) as usize).step_by(SEARCH_STEP).map(|at| at as f32);
        let room = whole - NEW_SIZE;
        let mut places =
            steps(room.y).flat_map(|y| steps(room.x).map(move |x| Rect::from_min_size(pos2(x, y), NEW_SIZE)));
        let taken: Vec<Rect> = taken.iter().flat_map(|it| it.mirror_image.into_iter().chain([it.rect])).collect();
        let gap = places.find(|place| taken.iter().all(|other| !other.expand(8.0).intersects(*place)));
        let index = self.specs(screen)?.add(kind, screen)?;
        if self.placements(screen)?.last().is_some_and(|new| matches!(new.content, Some(Content::Text(_)))) {
            let number = free_number(&self.look.texts);
            self.look.texts.insert(number, "Your text".to_owned());
            self.specs(screen)?.show(index, number);
        }
        self.place(screen, index, gap.unwrap_or(Rect::from_center_size((whole / 2.0).to_pos2(), NEW_SIZE)));
        Some(index)
    }

    /// A screen's last panel stays.
    pub fn remove(&mut self, screen: LayoutScreen, index: usize) {
        if let Some(specs) = self.specs(screen) {
            specs.take(index);
        }
    }
}
