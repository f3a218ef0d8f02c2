//! An event on disk.
