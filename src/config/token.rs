//! The secrets that HTTP requests carry. Until the user asks for one there is none, and what needs it is refused.

use std::io;
use std::path::PathBuf;

use crate::fs::{FileError, Folders, make_private, write_private};
use crate::tournament::is_same_secret;

/// Shorter text, as from a file that was emptied, is not accepted as a token.
const MIN_LETTERS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Command,
    /// Lets another computer see the outputs, and do nothing else.
    View,
}

impl Token {
    pub fn path(self, folders: &Folders) -> PathBuf {
        folders.config(match self {
            Self::Command => "token.txt",
            Self::View => "view-token.txt",
        })
    }

    pub fn read(self, folders: &Folders) -> Option<String> {
        let path = self.path(folders);
        // Editing or copying the file may have made it readable by other users.
        make_private(&path);
        let text = std::fs::read_to_string(path).ok()?;
        Some(text.trim_start_matches('\u{feff}').trim().to_owned()).filter(|token| token.len() >= MIN_LETTERS)
    }

    pub fn read_or_make(self, folders: &Folders) -> Result<String, FileError> {
        self.read(folders).map_or_else(|| self.renew(folders), Ok)
    }

    /// Makes a new token. The earlier one stops working at once.
    pub fn renew(self, folders: &Folders) -> Result<String, FileError> {
        let path = self.path(folders);
        let write = || {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
            let token = format!("{:032x}", u128::from_le_bytes(bytes));
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            write_private(&path, format!("{token}\n").as_bytes()).map(|()| token)
        };
        write().map_err(|error| FileError::new(&path, error))
    }

    /// Whether `offered` is the token.
    pub fn admits(self, folders: &Folders, offered: &str) -> bool {
        self.read(folders).is_some_and(|token| is_same_secret(&token, offered))
    }
}
