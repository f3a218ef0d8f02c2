//! The main-loop RNG.
