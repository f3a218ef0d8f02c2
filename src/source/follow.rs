//! Follows a NestrisChamps room.
