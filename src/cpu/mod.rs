//! The 2A03 processor.
