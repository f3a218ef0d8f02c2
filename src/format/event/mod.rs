//! What an event reads and writes.
