//! Files that hold a secret are private to the user.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use stackcast::engine::EventOrder;
use tempfile::TempDir;

use super::run_in;
use crate::tournament::stations::engine_in;

fn mode(path: &Path) -> u32 {
    fs::metadata(path).unwrap().permissions().mode() & 0o777
}

fn open_to_all(path: &Path) {
    fs::set_permissions(path, Permissions::from_mode(0o644)).unwrap();
}

#[test]
fn a_file_with_a_secret_is_private_whether_it_is_new_or_not() {
    let data = TempDir::new().unwrap();
    run_in(data.path(), "event new Cup --stations 2", &[]);
    for words in ["bridge --secret abc --out", "mob4 bridge --secret abc --out", "event export Cup stations --out"] {
        let (out, link) = (data.path().join("out.csv"), data.path().join("link.csv"));
        std::os::unix::fs::symlink(&out, &link).unwrap();
        for path in [&out, &out, &link] {
            assert_eq!(run_in(data.path(), words, &[path]).status, Some(0));
            assert_eq!(mode(&out), 0o600, "{words}");
            open_to_all(&out);
        }
        [out, link].iter().for_each(|path| fs::remove_file(path).unwrap());
    }
    for words in ["token", "token", "token --renew"] {
        run_in(data.path(), words, &[]);
        assert_eq!(mode(&data.path().join("token.txt")), 0o600, "{words}");
        open_to_all(&data.path().join("token.txt"));
    }
}

#[test]
fn an_event_is_private_when_it_is_made_and_when_it_is_opened() {
    let data = TempDir::new().unwrap();
    let path = PathBuf::from(run_in(data.path(), "event new Cup --stations 2", &[]).out.trim());
    assert_eq!(mode(&path), 0o600);
    open_to_all(&path);
    engine_in(data.path()).execute(EventOrder::Open(path.clone())).unwrap();
    assert_eq!(mode(&path), 0o600);
}
