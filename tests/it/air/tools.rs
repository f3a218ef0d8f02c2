//! `doctor` and `completions`.

use std::net::TcpListener;

use tempfile::TempDir;

use crate::support::{Ran, run, stackcast};

#[test]
fn the_doctor_names_what_is_missing_and_changes_nothing() {
    let (data, taken) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    std::fs::write(data.path().join("settings.ron"), "(version: 99)").unwrap();
    let mut doctor = stackcast();
    doctor
        .env("WGPU_BACKEND", "noop")
        .env("STACKCAST_FFMPEG", "no-such-ffmpeg")
        .arg("doctor")
        .arg("--data-dir")
        .arg(data.path());
    let ran = Ran::from(doctor.args(["--listen", &taken.local_addr().unwrap().to_string()]).output().unwrap());
    for (start, text) in [
        ("FAULT  Adapter", "graphics driver"),
        ("note   ffmpeg", "was not found"),
        ("note   Port", "is taken"),
        ("ok     Replays", "made when it is needed"),
        ("FAULT  Settings", "version 99"),
    ] {
        assert!(ran.out.lines().any(|line| line.starts_with(start) && line.contains(text)), "{start} in {}", ran.out);
    }
    assert_eq!((ran.status, std::fs::read_dir(&data).unwrap().count()), (Some(1), 1));
}

#[test]
fn the_doctor_is_content_with_a_working_machine() {
    let Some(()) = crate::support::desktop::needs_adapter() else { return };
    let ran = run("doctor --listen 127.0.0.1:0", &[]);
    assert!(ran.status == Some(0) && ran.out.contains("ok     Port"), "{}", ran.out);
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run("completions", &[&shell]).out;
        assert!(["doctor", "key-colour", "flipull"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn no_export_is_written_over_an_event() {
    let data = TempDir::new().unwrap();
    let command = |words: &str| {
        stackcast().current_dir(data.path()).args(words.split(' ')).args(["--data-dir", "."]).output().unwrap().status
    };
    assert!(command("event new Cup").success());
    assert!(!command("records export --out events/event-Cup.stackevent").success());
    assert!(!command("records export --out game.ngf").success());
    assert!(command("event export cup standings").success());
}
