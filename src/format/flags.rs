//! The flags of countries, from flag-icons 7.6.0.
//!
//! A line of `assets/flags/flags.tsv` has a code, a name, and the flag drawn at 128×96, as WebP in Base64.

use std::sync::LazyLock;

use super::image::Image;

#[derive(Debug)]
pub struct Flag {
    /// That of ISO 3166, in small letters, such as `jp` or `gb-sct`.
    pub code: &'static str,
    pub name: &'static str,
    pub image: Image,
}

static ALL: LazyLock<Vec<Flag>> = LazyLock::new(|| {
    let flag = |line: &'static str| {
        let (code, rest) = line.split_once('\t')?;
        let (name, picture) = rest.split_once('\t')?;
        Some(Flag { code, name, image: Image::from_base64(picture) })
    };
    include_str!("../../assets/flags/flags.tsv").lines().filter_map(flag).collect()
});

impl Flag {
    /// In the order of their names.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn of(code: &str) -> Option<&'static Self> {
        ALL.iter().find(|flag| flag.code.eq_ignore_ascii_case(code))
    }
}
