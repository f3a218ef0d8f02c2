//! The flags of countries, from flag-icons 7.6.0.
//!
//! A line of `assets/flags/flags.tsv` has a code, a name, and the flag drawn at 128×96, as WebP in Base64.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::image::Image;
use super::sheet::plain;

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

/// What rosters often have in place of a flag's own name.
const OTHER_NAMES: [(&str, &str); 10] = [
    ("USA", "us"),
    ("United States", "us"),
    ("UK", "gb"),
    ("Great Britain", "gb"),
    ("The Netherlands", "nl"),
    ("Holland", "nl"),
    ("Korea", "kr"),
    ("Czechia", "cz"),
    ("Turkey", "tr"),
    ("UAE", "ae"),
];

static BY_NAME: LazyLock<HashMap<String, &'static Flag>> = LazyLock::new(|| {
    let own = ALL.iter().flat_map(|flag| [(plain(flag.code), flag), (plain(flag.name), flag)]);
    own.chain(OTHER_NAMES.iter().filter_map(|(name, code)| Some((plain(name), Flag::of(code)?)))).collect()
});

impl Flag {
    /// By a country's English name or its two-letter code, in any letter case.
    pub fn of_country(country: &str) -> Option<&'static Self> {
        BY_NAME.get(&plain(country)).copied()
    }

    /// In the order of their names.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn of(code: &str) -> Option<&'static Self> {
        ALL.iter().find(|flag| flag.code.eq_ignore_ascii_case(code))
    }
}
