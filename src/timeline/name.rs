//! The form in which names are compared.

use unicode_normalization::UnicodeNormalization;

/// A name in lower case and in Unicode's composed form. Some keyboards and file systems write `é` as one character,
/// and others as `e` and an accent.
pub fn fold_name(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}
