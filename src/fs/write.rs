//! Writing a file so that a failure leaves what was there, and keeping secrets from other users.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The path of a temporary file beside `path`, which will replace it.
pub fn draft_for(path: &Path) -> PathBuf {
    path.with_file_name(format!(".stackcast-{:016x}.tmp", fastrand::u64(..)))
}

/// Writes through a temporary file, so that a full disk or a crash leaves the old contents.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, File::options())
}

/// As [`write_whole`], but only the user can read the file, whoever could read the one that it replaces.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, private())
}

/// Writes a file that only the user can read. It fails if the file exists, and any other failure leaves no file.
pub fn create_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create(path, bytes, private())
}

/// Takes other users' access to an existing file away.
///
/// A failure is ignored: some file systems have no permissions, and the file must still be usable there.
#[cfg(unix)]
pub fn make_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    if let Ok(metadata) = fs::metadata(path)
        && metadata.is_file()
        && metadata.permissions().mode() & 0o077 != 0
    {
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(metadata.permissions().mode() & 0o700));
    }
}

/// On Windows a file has the access rules of its folder, and the user's own folders are private.
#[cfg(not(unix))]
pub fn make_private(_: &Path) {}

/// Options under which a new file is readable only by the user.
pub fn private() -> OpenOptions {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

fn create(path: &Path, bytes: &[u8], mut options: OpenOptions) -> io::Result<()> {
    let mut file = options.write(true).create_new(true).open(path)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_data());
    drop(file);
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

fn replace(path: &Path, bytes: &[u8], options: OpenOptions) -> io::Result<()> {
    let draft = draft_for(path);
    create(&draft, bytes, options)?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}
