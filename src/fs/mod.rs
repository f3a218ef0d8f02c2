//! Safe reading and writing of files.

mod destination;
mod folders;
mod picture;
mod read;
mod unsaved;
mod write;

pub use destination::Destination;
pub use folders::Folders;
pub use picture::read_picture;
pub use read::{FileError, read};
pub use unsaved::{SaveStatus, Unsaved, UnsavedError};
pub use write::{create_private, draft_for, make_private, private, write_private, write_whole};
