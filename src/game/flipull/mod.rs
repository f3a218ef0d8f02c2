//! Flipull (Taito, 1989), version 1.0 for the Famicom.

pub mod rng;
mod seed;

pub use seed::Seed;
