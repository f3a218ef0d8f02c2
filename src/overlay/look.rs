//! What makes a layout the user's own: its pictures, texts, font, colours and blocks.
//!
//! All of it is inside the layout's file, and panels refer to it by number. So a look can name no other file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Theme, system_fonts};
use crate::format::image::Image;
use crate::render::Skin;

/// These names are stored.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub skin: Skin,
    /// An installed family, for numbers and names.
    pub font: Option<String>,
    /// They take the place of the output's theme.
    pub colours: Option<Theme>,
    pub background: Option<u16>,
    pub sponsors: Vec<u16>,
    pub texts: BTreeMap<u16, String>,
    pub pictures: BTreeMap<u16, Image>,
}

/// What a panel shows of the look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Picture(u16),
    Text(u16),
}

/// The lowest number from 1 that is free.
pub(super) fn free_number<T>(taken: &BTreeMap<u16, T>) -> u16 {
    (1..u16::MAX).find(|number| !taken.contains_key(number)).unwrap_or(u16::MAX)
}

impl Look {
    pub const MAX_PICTURES: usize = 32;
    /// Of all the pictures' files.
    pub const MAX_PICTURE_BYTES: usize = 24 << 20;
    pub const MAX_TEXT_LETTERS: usize = 500;

    pub(super) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn is_within_limits(&self) -> bool {
        self.pictures.len() <= Self::MAX_PICTURES
            && self.pictures.values().map(|image| image.bytes().len()).sum::<usize>() <= Self::MAX_PICTURE_BYTES
            && self.texts.values().all(|text| text.chars().count() <= Self::MAX_TEXT_LETTERS)
    }

    /// Returns its number, or none if the look has no room for it.
    pub fn add_picture(&mut self, image: Image) -> Option<u16> {
        if let Some((&number, _)) = self.pictures.iter().find(|(_, known)| **known == image) {
            return Some(number);
        }
        let number = free_number(&self.pictures);
        self.pictures.insert(number, image);
        if !self.is_within_limits() {
            self.pictures.remove(&number);
            return None;
        }
        Some(number)
    }

    /// The numbers of the pictures that are shown, given what the panels show.
    pub(super) fn pictures_in_use(&self, contents: &[Content]) -> Vec<u16> {
        let of_panels =
            contents.iter().filter_map(|it| if let Content::Picture(number) = it { Some(number) } else { None });
        of_panels.chain(&self.background).chain(&self.sponsors).copied().collect()
    }

    /// What cannot be shown, and why. It decodes the pictures and finds the font, which takes a moment.
    pub(super) fn faults(&self, contents: &[Content]) -> Vec<String> {
        let mut numbers = self.pictures_in_use(contents);
        numbers.sort_unstable();
        numbers.dedup();
        let fault = |number| match self.pictures.get(&number).map(Image::check) {
            Some(checked) => Some(format!("the place of picture {number} stays empty, since {}", checked.err()?)),
            // A panel has the number 0 until its picture is chosen.
            None if number == 0 => Some("an image panel has no picture yet, and stays empty".to_owned()),
            None => Some(format!("picture {number} is missing, so its place stays empty")),
        };
        let font = self.font.as_ref().filter(|family| system_fonts::family(family).is_none());
        let font = font.map(|family| format!("the font {family} is not installed, so the usual one stands in"));
        numbers.into_iter().filter_map(fault).chain(font).collect()
    }
}
