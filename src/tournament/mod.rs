//! Qualifying, matches and brackets.
