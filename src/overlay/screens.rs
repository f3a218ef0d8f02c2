//! Drawing a layout: which of its screens a game is on, and that screen's panels.

use egui::{Rect, Vec2, vec2};

use super::Layout;
use super::canvas::Canvas;
use super::celebration::{self, Celebration};
use super::flipull::FlipullScreen;
use super::game_panel::GamePanel;
use super::layout::{GameTraits, Mob4Screens, PanelSpec};
use super::panels::Subject;
use crate::game::Millis;
use crate::view::{CameraFrames, FlipullView, Mob4View, Player, TetrisView};

/// How long the post-game panels take to appear.
const FADE_IN: Millis = Millis(450);

/// The panels whose conditions hold for `player`, and their places.
pub(super) fn visible<P: GamePanel>(canvas: &Canvas, specs: &[PanelSpec<P>], player: Player) -> Vec<(P, Rect)> {
    let (conditions, has_frames) =
        (GameTraits::of(player.view), canvas.presentation.camera_frames != CameraFrames::LeftOut);
    let shown =
        specs.iter().filter(|spec| spec.when.holds(conditions, canvas.look) && (has_frames || !spec.panel.is_frame()));
    shown.map(|spec| (spec.panel, spec.rect())).collect()
}

/// Draws a player's panels, with any celebration in the place of some.
pub(super) fn draw_panels<P: GamePanel>(
    canvas: &mut Canvas,
    panels: &[(P, Rect)],
    player: Player,
    mut draw: impl FnMut(&mut Canvas, P, Rect),
) {
    canvas.unplaced = Celebration::of(player);
    let places = || panels.iter().map(|&(panel, rect)| (panel.can_give_way(), rect)).collect::<Vec<_>>();
    let place = canvas.unplaced.as_ref().and_then(|_| celebration::place_among(&places()));
    let celebration = canvas.unplaced.take_if(|_| place.is_some());
    // Its glow goes under the other panels.
    if let Some((celebration, place)) = celebration.zip(place) {
        celebration.draw(canvas, place);
    }
    for &(panel, rect) in panels.iter().filter(|(_, rect)| place.is_none_or(|place| !place.contains_rect(*rect))) {
        draw(canvas, panel, rect);
    }
}

/// The live panels until the `curtain` has fallen, and then the post-game ones, which fade in.
pub(super) fn current_screen<'a, P>(
    canvas: &mut Canvas,
    [live, post_game]: [&'a [PanelSpec<P>]; 2],
    since_end: Option<Millis>,
    curtain: Millis,
) -> &'a [PanelSpec<P>] {
    let Some(since) = since_end else { return live };
    if since < curtain {
        canvas.is_moving = true;
        return live;
    }
    canvas.opacity = canvas.motion(since - curtain, FADE_IN).mul_add(0.85, 0.15);
    post_game
}

/// `rect` with left and right swapped, in a layout of `size`.
pub(super) fn mirrored(rect: Rect, size: Vec2) -> Rect {
    rect.translate(vec2(size.x - rect.right() - rect.left(), 0.0))
}

impl Layout {
    pub(super) fn draw_mob4(&self, canvas: &mut Canvas, view: &Mob4View, player: Player) {
        let Some(Mob4Screens { live, post_game }) = &self.mob4 else { return };
        canvas.accent = canvas.theme.mode(view.rules().mode);
        let specs = current_screen(canvas, [live, post_game], view.since_end(), Mob4View::CURTAIN);
        let panels = visible(canvas, specs, player);
        self.draw_screen(canvas, panels, player, |canvas, panel, rect| panel.draw(canvas, rect, view, player));
    }

    pub(super) fn draw_flipull(&self, canvas: &mut Canvas, view: &FlipullView, player: Player) {
        let Some(screens) = &self.flipull else { return };
        let specs = match FlipullScreen::of(view) {
            FlipullScreen::Live => &screens.live,
            FlipullScreen::PostStage => &screens.post_stage,
            FlipullScreen::PostGame => &screens.post_game,
        };
        canvas.accent = canvas.theme.flipull;
        let panels = visible(canvas, specs, player);
        self.draw_screen(canvas, panels, player, |canvas, panel, rect| panel.draw(canvas, rect, view, player));
    }

    /// In a clip, which has no cameras, the panels that are left move to the middle.
    fn draw_screen<P: GamePanel>(
        &self,
        canvas: &mut Canvas,
        mut panels: Vec<(P, Rect)>,
        player: Player,
        draw: impl FnMut(&mut Canvas, P, Rect),
    ) {
        if canvas.presentation.camera_frames == CameraFrames::LeftOut {
            let taken = panels.iter().fold(Rect::NOTHING, |taken, (_, rect)| taken.union(*rect));
            let shift = (self.size() / 2.0 - taken.center().to_vec2()).round();
            panels.iter_mut().for_each(|(_, rect)| *rect = rect.translate(shift));
        }
        draw_panels(canvas, &panels, player, draw);
    }

    /// `faces_right` mirrors the layout during play, so that two players' playfields face each other.
    pub(super) fn draw_tetris(&self, canvas: &mut Canvas, subject: &Subject, faces_right: bool) {
        let since_end = subject.view.since_end().filter(|_| !self.post_game.is_empty());
        let is_mirrored = faces_right && since_end.is_none_or(|since| since < TetrisView::CURTAIN);
        let specs = current_screen(canvas, [&self.live, &self.post_game], since_end, TetrisView::CURTAIN);
        let mut panels = visible(canvas, specs, subject.player);
        if is_mirrored {
            panels.iter_mut().for_each(|(_, rect)| *rect = mirrored(*rect, self.size()));
        }
        self.draw_screen(canvas, panels, subject.player, |canvas, panel, rect| {
            panel.draw(canvas, rect, subject, subject.player)
        });
    }
}
