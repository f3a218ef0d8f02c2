//! Writes a bridge script out for the user.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use crate::format::bridge_script::Script;
use crate::fs::{Destination, FileError};

/// Makes the path's folders too. A script that holds a secret is private to the user.
pub fn write(script: Script, path: &Path, address: SocketAddr, secret: &str) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| FileError::new(path, error))?;
    Destination::new(path, &[])?.secret(!secret.is_empty()).write(script.text(address, secret).as_bytes())
}
