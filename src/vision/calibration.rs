//! A game that has been found: its fit, and templates made to match its source. Reads a picture with them.

use super::board::{BoardCells, Tones};
use super::colours::Swatches;
use super::digits::Digits;
use super::fit::{Fit, Point};
use super::glitched::{self, GlitchedReader};
use super::layout::{self, ANCHORS, Area, ScreenWord};
use super::lettering::Lettering;
use super::level;
use super::mode_name::ModeName;
use super::pattern::{Blur, Pattern};
use super::picture::{Channel, Parity, Picture};
use super::piece_box::PieceReader;
use super::reading::{Confidence, Reading, Rom, Screen};
use super::sampler::{Sampler, centres};
use crate::game::tetris::{Frame, Level, Shape};

/// A word is in its place if it correlates this well.
const WORD_LIKENESS: f32 = 0.62;
/// The least step in luma from black to the words' white.
const MIN_CONTRAST: f32 = 24.0;
/// A picture that has moved by a pixel still shows the words, but misreads digits. Its confidence falls below this
/// share of the calibration's.
const SLIPPED: f32 = 0.86;
/// One fit's confidence must beat another's by this much, so that noise alone never replaces a fit.
const CLEARLY_BETTER: f32 = 0.015;
const BLURS: [f32; 7] = [0.2, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25];

#[derive(Clone, Debug)]
struct WordTemplate {
    area: Area,
    pattern: Pattern,
}

impl WordTemplate {
    fn new(word: ScreenWord, blur: Blur) -> Self {
        Self { area: word.area, pattern: Pattern::of_text(word.text, Area { x: 0.0, y: 0.0, ..word.area }, blur) }
    }

    fn is_shown(&self, sampler: &Sampler) -> bool {
        let seen = sampler.pattern(self.area);
        self.pattern.likeness(&seen) > WORD_LIKENESS && self.pattern.contrast(&seen) > MIN_CONTRAST / 2.0
    }
}

#[derive(Clone, Debug)]
pub struct Calibration {
    fit: Fit,
    /// This was measured in the picture that the calibration was made from.
    confidence: Confidence,
    /// The user says that the game is here, so the numbers are read even where the words are not found.
    is_pinned: bool,
    anchors: [WordTemplate; 4],
    game_type: WordTemplate,
    original_pause: WordTemplate,
    gym_pause: WordTemplate,
    trainer_pause: WordTemplate,
    trainer: WordTemplate,
    title: WordTemplate,
    digits: Digits,
    next: PieceReader,
    current: PieceReader,
    glitched: GlitchedReader,
    lettering: Lettering,
}

impl Calibration {
    /// None unless `picture` shows a game at `fit`.
    pub(super) fn confirmed(picture: &Picture, fit: Fit) -> Option<Self> {
        let sampler = Sampler::whole(picture, &fit);
        let blur = measure_blur(&sampler);
        let (confidence, contrast) = match_anchors(&ANCHORS.map(|word| WordTemplate::new(word, blur)), &sampler);
        contrast.map(|_| Self { confidence, is_pinned: false, ..Self::pinned(fit, blur) })
    }

    /// For corners that the user has placed, whatever the picture shows there.
    pub(super) fn by_hand(fit: Fit) -> Self {
        Self::pinned(fit, Blur::TYPICAL)
    }

    fn pinned(fit: Fit, blur: Blur) -> Self {
        Self {
            fit,
            confidence: Confidence(0.0),
            is_pinned: true,
            anchors: ANCHORS.map(|word| WordTemplate::new(word, blur)),
            game_type: WordTemplate::new(layout::TYPE, blur),
            original_pause: WordTemplate::new(layout::ORIGINAL_PAUSE, blur),
            gym_pause: WordTemplate::new(layout::GYM_PAUSE, blur),
            trainer_pause: WordTemplate::new(layout::TRAINER_PAUSE, blur),
            trainer: WordTemplate::new(layout::TRAINER, blur),
            title: WordTemplate::new(layout::TITLE, blur),
            digits: Digits::new(blur),
            next: PieceReader::new(layout::NEXT, blur),
            current: PieceReader::new(layout::CURRENT, blur),
            glitched: GlitchedReader::new(blur),
            lettering: Lettering::new(blur),
        }
    }

    pub fn fit(&self) -> &Fit {
        &self.fit
    }

    pub(super) fn is_pinned(&self) -> bool {
        self.is_pinned
    }

    pub(super) fn is_better_than(&self, other: &Self) -> bool {
        self.confidence.0 > other.confidence.0 + CLEARLY_BETTER
    }

    /// How well this fits `picture`, if that shows the game's words here.
    pub(super) fn confidence_in(&self, picture: &Picture) -> Option<Confidence> {
        let (confidence, contrast) = self.match_words(&Sampler::whole(picture, &self.fit));
        contrast.map(|_| confidence)
    }

    /// Whether `found`, which was made from `picture`, fits it clearly better than this does.
    pub(super) fn yields_to(&self, found: &Self, picture: &Picture) -> bool {
        self.is_pinned || self.confidence_in(picture).is_none_or(|it| found.confidence.0 > it.0 + CLEARLY_BETTER)
    }

    fn match_words(&self, sampler: &Sampler) -> (Confidence, Option<f32>) {
        let (confidence, contrast) = match_anchors(&self.anchors, sampler);
        (confidence, contrast.filter(|_| confidence.0 >= SLIPPED * self.confidence.0))
    }

    /// For a game whose words are hidden or changed: the contrast of its score, if that and its lines can be read.
    fn match_numbers(&self, sampler: &Sampler) -> Option<f32> {
        let contrast = Some(range(&sampler.area(Channel::Luma, layout::SCORE))).filter(|&it| it > MIN_CONTRAST)?;
        self.digits.score(sampler, contrast).and(self.digits.lines(sampler, contrast)).map(|_| contrast)
    }

    /// Reads one field, or with none the whole picture. `before` is the level last read in this game.
    pub fn read(&self, picture: &Picture, field: Option<Parity>, before: Option<Level>) -> Reading {
        let sampler = Sampler::new(picture, &self.fit, field);
        let (confidence, contrast) = self.match_words(&sampler);
        let Some(contrast) = contrast.or_else(|| self.is_pinned.then(|| self.match_numbers(&sampler)).flatten()) else {
            return Reading { screen: self.other_screen(&sampler), confidence, ..Reading::default() };
        };
        let tones = Tones::measure(&sampler, contrast);
        let mut frame = Frame {
            score: self.digits.score(&sampler, contrast),
            lines: self.digits.lines(&sampler, contrast),
            next: self.next.read(&sampler, &tones),
            ..Frame::default()
        };
        let is_das_trainer = self.trainer.is_shown(&sampler);
        if is_das_trainer {
            frame.das = self.digits.charge(&sampler, layout::DAS, contrast);
            frame.spawn_das = self.digits.charge(&sampler, layout::SPAWN_DAS, contrast);
            frame.current = self.current.read(&sampler, &tones);
        } else {
            frame.counts = self.digits.counts(&sampler, contrast);
        }

        let shown = self.digits.level(&sampler, contrast);
        let rom = match shown {
            _ if is_das_trainer => Rom::DasTrainer,
            Some(level::Shown::Pair(_)) | None if self.game_type.is_shown(&sampler) => Rom::Original,
            _ => Rom::Gym,
        };
        let levels = match (shown.and_then(level::Shown::decimal), frame.lines) {
            (Some(level), _) if rom == Rom::Gym => vec![level],
            (_, lines) => lines.map(glitched::levels_at).unwrap_or_default(),
        };
        let best_palette = self.glitched.read(&sampler, &tones, &levels);
        let glitched = best_palette.filter(|board| glitched::is_glitched(board.level));
        let mut cells = match glitched {
            Some(board) => BoardCells { blocks: board.field.shape(), curtain: board.curtain },
            None => BoardCells::measure(&sampler, &tones),
        };
        let is_covered = self.gym_pause.is_shown(&sampler) || cells.shows_pause_in_gaps(&sampler, &tones);
        if is_covered {
            cells.uncover(&sampler, &tones);
        }
        match glitched {
            Some(board) => frame.next = board.next,
            // PAUSE changes the look of the blocks behind it.
            None if is_covered => {}
            None => cells.blocks = cells.blocks.without(&self.lettering.find(&sampler, cells.blocks)),
        }

        let swatches = Swatches::measure(&sampler, &tones, cells.blocks, frame.next);
        let apparent = shown.and_then(|shown| shown.level(frame.lines, before, &swatches));
        frame.level = apparent.filter(|&it| rom == Rom::Gym || level::is_meant(it, frame.lines, before));
        let palette = frame.level.is_none().then(|| glitched.map_or_else(|| swatches.likeliest(), |board| board.level));
        frame.field = match glitched {
            Some(board) => board.field.within(&cells.blocks),
            None => swatches.field(frame.level.or(palette).unwrap_or_default()),
        };
        (0..cells.curtain).for_each(|row| frame.field.set_row_bits(row, Shape::FULL_ROW, 0));
        let screen = if is_covered || (is_das_trainer && self.trainer_pause.is_shown(&sampler)) {
            Screen::Pause
        } else if cells.curtain > 0 {
            Screen::Curtain
        } else {
            Screen::Play
        };
        let mode = if is_das_trainer { None } else { ModeName::read(&self.digits, &sampler, contrast) };
        Reading { screen, in_game: true, confidence, rom: Some(rom), mode, palette, frame }
    }

    fn other_screen(&self, sampler: &Sampler) -> Screen {
        if self.original_pause.is_shown(sampler) {
            return Screen::Pause;
        }
        if self.title.is_shown(sampler) {
            return Screen::Title;
        }
        let every_fifth = |start: f32, pixels| centres(start, pixels, 1).into_iter().step_by(5).collect::<Vec<_>>();
        let Area { x, y, width, height } = layout::CORE;
        let values = sampler.grid(Channel::Luma, &every_fifth(x, width), &every_fifth(y, height));
        if range(&values) < MIN_CONTRAST { Screen::Blank } else { Screen::Menu }
    }
}

/// Whether `picture` is the cartridge's pause: black but for that one word. This needs no fit.
pub(super) fn is_bare_pause(picture: &Picture) -> bool {
    let luma = picture.plane(Channel::Luma);
    let (black, white) = luma.samples.iter().fold((u8::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
    let is_lit = |sample: &u8| *sample > black.midpoint(white);
    let lit = (0..luma.height).map(|y| luma.row(y)).enumerate();
    let lit =
        lit.filter_map(|(y, row)| Some((row.iter().position(is_lit)?, y, row.iter().rposition(is_lit)? + 1, y + 1)));
    let bounds = lit.reduce(|all, row| (all.0.min(row.0), all.1, all.2.max(row.2), row.3));
    bounds.is_some_and(|(left, top, right, bottom)| {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let corners = corners.map(|(x, y)| Point { x: x as f32, y: y as f32 });
        let fit = Fit::from_corners(layout::ORIGINAL_PAUSE.area, corners);
        fit.is_some_and(|fit| {
            WordTemplate::new(layout::ORIGINAL_PAUSE, Blur::TYPICAL).is_shown(&Sampler::whole(picture, &fit))
        })
    })
}

/// From the darkest to the brightest.
fn range(values: &[f32]) -> f32 {
    let (low, high) = values.iter().fold((f32::MAX, 0.0_f32), |(low, high), &it| (low.min(it), high.max(it)));
    high - low
}

/// The mean likeness of the three best words, and their contrast if all three are there.
fn match_anchors(anchors: &[WordTemplate; 4], sampler: &Sampler) -> (Confidence, Option<f32>) {
    let mut words = anchors.each_ref().map(|word| {
        let seen = sampler.pattern(word.area);
        (word.pattern.likeness(&seen), word.pattern.contrast(&seen))
    });
    words.sort_by(|a, b| b.0.total_cmp(&a.0));
    let [a, b, c, _] = words;
    let contrast = (a.1 + b.1 + c.1) / 3.0;
    let is_shown = c.0 > WORD_LIKENESS && contrast > MIN_CONTRAST;
    (Confidence(((a.0 + b.0 + c.0) / 3.0).max(0.0)), is_shown.then_some(contrast))
}

/// The blur under which the words look most as they are seen.
fn measure_blur(sampler: &Sampler) -> Blur {
    let likeness = |blur: Blur| match_anchors(&ANCHORS.map(|word| WordTemplate::new(word, blur)), sampler).0.0;
    let best = |blurs: [Blur; BLURS.len()]| {
        let rated = blurs.into_iter().map(|blur| (likeness(blur), blur));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Blur::TYPICAL, |(_, blur)| blur)
    };
    let Blur { across, .. } = best(BLURS.map(|across| Blur { across, ..Blur::TYPICAL }));
    best(BLURS.map(|down| Blur { across, down }))
}
