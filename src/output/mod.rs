//! From a snapshot to pixels and files, with the layout and theme files that they are drawn by.

pub mod browser;
pub mod export;
pub mod highlights;
pub mod styles;
pub mod tiles;
