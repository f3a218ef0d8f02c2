//! Sheets that are not one plain table, and what an import says of them.

use std::path::PathBuf;

use super::Home;
use crate::support::{Ran, outside_data};

fn sample(name: &str) -> Option<PathBuf> {
    Some(outside_data("faults/sheets")?.join(name))
}

/// What the import prints, and each entry's values under `keys`.
fn import(sheet: impl AsRef<[u8]>, flags: &[&str], keys: &str) -> (Ran, Vec<String>) {
    let home = Home::new();
    let path = home.write("sheet.csv", sheet);
    let mut ran = Ran::from(home.command().args(["records", "import"]).arg(&path).args(flags).output().unwrap());
    for text in [&mut ran.out, &mut ran.err] {
        *text = text.replace(&format!("{}: ", path.display()), "");
    }
    (ran, home.table("", keys))
}

fn import_sample(name: &str, flags: &[&str], keys: &str) -> Option<(Ran, Vec<String>)> {
    Some(import(std::fs::read(sample(name)?).unwrap(), flags, keys))
}

/// The entries of a sheet that gives no warning.
#[track_caller]
fn entries(sheet: &str, flags: &[&str], keys: &str) -> Vec<String> {
    let (ran, entries) = import(sheet, flags, keys);
    assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{sheet}");
    entries
}

#[test]
fn nestrischamps_score_list_imports_with_its_dates_and_durations() {
    let keys = "player date duration_ms score lines start_level level tetris_rate";
    let Some((ran, none)) = import_sample("ntc-database.csv", &[], keys) else { return };
    assert!(ran.status == Some(1) && none.is_empty() && ran.err.contains("line 1: the header has no Name"));
    let read = |name| import_sample(name, &["--player", "Al"], keys).unwrap().1;
    let database =
        ["Al 2024-03-01T10:00:00Z 431000 612340 181 18 24 0.55", "Al 2024-03-02T10:00:00Z 631000 212340 171 9 17 0.35"];
    assert_eq!(read("ntc-database.csv"), database);
    let page = [
        "Al 2026-11-02T21:14:00Z 552000 1042300 231 18 29 0.612",
        "Al 2026-11-02T21:30:00Z 340000 88120 171 19 22 0.4",
    ];
    assert_eq!(read("ntc-page.tsv"), page);
}

#[test]
fn the_sample_sheets_give_their_entries() {
    let club = [
        "P1 1412880 2025-03-14T00:00:00Z",
        "P2 999999 2019-05-06T00:00:00Z",
        "P3 912000 2022-01-01T00:00:00Z",
        "P4 801000 2021-08-01T00:00:00Z",
    ];
    let cases: [(&str, &str, &[&str]); 5] = [
        ("club.csv", "player score date", &club),
        ("stacked.csv", "player score region start_level", &["Al 500000 ntsc 18", "Bo 600000 pal 19"]),
        ("stacked-lines.csv", "player score lines", &["Al 500000 null", "Bo null 230"]),
        ("side-by-side.csv", "player score", &["Al 500000", "Bo 600000"]),
        ("level-started.csv", "start_level level", &["18 null"]),
    ];
    for (name, keys, expected) in cases {
        let Some((ran, entries)) = import_sample(name, &[], keys) else { return };
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{name}");
        assert_eq!(entries, expected, "{name}");
    }
}

#[test]
fn the_ambiguous_sample_sheets_name_their_line_and_cause() {
    let cases: [(&str, &str, i32, &[&str]); 3] = [
        ("split-score.csv", "line 3: the row has more cells (4) than the header (3)", 1, &[]),
        ("three-scores.csv", "line 1: “Score 1”, “Score 2” and “Score 3” could each be the Score", 1, &[]),
        (
            "mixed-dates.csv",
            "line 4: Date “2/3/2024” could have the day or the month first, because the column mixes",
            0,
            &["A", "B"],
        ),
    ];
    for (name, cause, status, expected) in cases {
        let Some((ran, entries)) = import_sample(name, &[], "player") else { return };
        assert!(ran.status == Some(status) && ran.err.contains(cause), "{name}: {}", ran.err);
        assert_eq!(entries, expected, "{name}");
    }
    assert_eq!(import_sample("three-scores.csv", &["--column", "Score 2=score"], "score").unwrap().1, ["900000"]);
}

#[test]
fn an_import_says_which_column_became_what_and_what_it_left_out() {
    let (ran, _) = import("PAL 19 Score\nRank,Player,High score,Where,\n1,A,5000,Home,x\n2,B,,,", &[], "id");
    let expected = "Added 1 entry\n      1  PAL · 19 start\n\
        line 1: left out the title “PAL 19 Score”\n\
        line 2: read “Player” as Name, “High score” as Score\n\
        line 2: left out “Rank”, “Where”, column 5\n\
        line 2: took PAL and start level 19 from the title or the file's name\n";
    assert_eq!(ran.out, expected);
    assert_eq!(ran.err, "warning: line 4: there is no score or other result; skipped\n");
}

#[test]
fn each_file_of_a_folder_is_accounted_for() {
    let home = Home::new();
    home.write("club/a.csv", "Name,Score,Where\nA,5000,Home");
    home.write("club/b.csv", "Item,Price\nTea,3");
    home.write("club/c.xlsx", "PK\x03\x04");
    let folder = home.write("club/d.json", "{\n\"score\":\n5000\n}").parent().unwrap().to_owned();
    let ran = home.records("import --player Z", &[&folder]);
    assert_eq!(home.table("", "player"), ["A"]);
    assert!(ran.out.contains("a.csv: line 1: left out “Where”") && ran.out.contains("d.json: "), "{}", ran.out);
    assert!(ran.err.contains("b.csv: no row is a header") && ran.err.contains("c.xlsx: this is a workbook"));

    home.write("club/e.csv", "Name,Score A,Score B\nB,1,2");
    let ran = home.try_records("import", &[&folder]);
    assert!(ran.status == Some(1) && ran.err.contains("e.csv: line 1: “Score A” and “Score B”"), "{}", ran.err);
}

#[test]
fn a_column_is_given_a_meaning_by_its_heading_or_its_number() {
    let sheet = "Cup\nWho,PB,Level,Where,Why\nA,5000,18,Home,Fun\nB,6000,19,,";
    let choices = ["who=name", "2=score", "Level=start level", "Where=notes", "Why=notes"];
    let flags: Vec<&str> = choices.into_iter().flat_map(|choice| ["--column", choice]).collect();
    assert_eq!(entries(sheet, &flags, "player score start_level note"), ["A 5000 18 Home Fun", "B 6000 19 "]);
    let by_number = ["--column", "1=name", "--column", "2=score"];
    assert_eq!(entries("Cup\nA,5000\nB,6000", &by_number, "player score"), ["A 5000", "B 6000"]);
    assert_eq!(entries("Name,Score,Time\nA,5,8:15 PM", &["--column", "time=none"], "duration_ms"), ["null"]);
    let regions = "Name,NTSC score,PAL score\nA,5000,6000";
    assert_eq!(entries(regions, &["--column", "PAL score=score"], "region score"), ["pal 6000"]);

    let (ran, none) = import("Name,Score\nA,5", &["--column", "Scroe=lines"], "id");
    assert!(ran.status == Some(1) && none.is_empty() && ran.err.contains("“Scroe”, which the sheet does not have"));
    assert_eq!(import("", &["--column", "Score=pints"], "id").0.status, Some(2));
}

#[test]
fn every_table_is_read_under_its_own_title_and_header() {
    let keys = "player score lines region start_level";
    for sheet in [
        "NTSC 18 Score\nName,Score\nA,5000\nPAL 19 Score\nB,6000",
        "NTSC 18 Score\nName,Score\nA,5000\nPAL 19 Score\nUpdated weekly\nScore,Player\n6000,B",
        "NTSC 18 Score,,,,PAL 19 Score\nRank,Name,Score,,Rank,Player,Points\n1,A,5000,,1,B,6000",
        "NTSC 18 Score,,,PAL 19 Score\nRank,Name,Score,Rank,Name,Score\n1,A,5000\n,,,1,B,6000",
    ] {
        assert_eq!(entries(sheet, &[], keys), ["A 5000 null ntsc 18", "B 6000 null pal 19"], "{sheet}");
    }
    let pages = "PAL 19 Score\nName,Score\nA,5000\nPage 2\nName,Score\nB,6000\nLevel 9 starts\nName,Lines\nC,120";
    assert_eq!(entries(pages, &[], keys), ["A 5000 null pal 19", "B 6000 null pal 19", "C null 120 pal null"]);
    assert_eq!(entries("Player 1,Score 1,Player 2,Score 2\nA,5000,B,6000", &[], "player score"), ["A 5000", "B 6000"]);
    assert_eq!(entries("Name,Score,Nickname,Lines\nA,5000,a,12", &[], "player score lines"), ["A 5000 12"]);
}

#[test]
fn a_row_is_never_read_under_the_wrong_heading() {
    for (sheet, cause, expected) in [
        ("Name,Score,Lines,Notes\nA,850,400,210,\nB,6000,9,one, two", "line 2: the score is split", "B"),
        ("Name,Lines,Score\nA,1,242,500000\nB,9,6000", "line 2: the row has more cells", "B"),
        ("Name,Score,Notes\nPlayer,,no score yet\nB,6000,", "line 2: there is no score", "B"),
        ("Id,Name,Score\n1,B,6000\nTotal,2 players,6000", "line 3: “Total” is taken for a sum", "B"),
        ("A,5000\nName,Score\nB,6000", "line 1: the row is above the header", "B"),
        ("Name,Score,,Name,Score\nName,Lines,,B,6000\nA,230", "line 3: a table begins on line 2", "B"),
        ("Name,Score,Duration\nA,5000,431000\nB,6000,7:11", "line 2: Time “431000”", "B"),
    ] {
        let (ran, entries) = import(sheet, &[], "player");
        assert!(ran.err.contains(cause) && entries == [expected], "{sheet}: {entries:?} {}", ran.err);
    }
}

#[test]
fn practice_stays_practice_through_an_export() {
    let home = Home::new();
    home.import(&home.write("a.csv", "Name,Score,Practice\nA,900000,transition\nA,5000,no"));
    let out = home.write("export.csv", "");
    home.records("export --out", &[&out]);
    assert_eq!(import(std::fs::read(out).unwrap(), &[], "score practice").1, ["900000 transition", "5000 null"]);
}

#[test]
fn a_name_is_one_player_in_either_unicode_form() {
    let (composed, decomposed) = ("Zo\u{eb}", "Zoe\u{308}");
    let home = Home::new();
    home.import(&home.write("a.csv", "Name,Score\nA,5000\nB,6000"));
    home.records("correct 1 --player", &[&composed]);
    home.records("correct 2 --player", &[&decomposed]);
    assert_eq!(home.table("--table score", "score"), ["6000"]);
    for flag in ["--player", "--search"] {
        assert_eq!([composed, decomposed].map(|name| home.list(&format!("{flag} {name}")).len()), [2, 2], "{flag}");
    }
    let again = home.write("b.csv", format!("Name,Score\n{decomposed},5000\n{composed},6000"));
    assert_eq!(home.import(&again), "Nothing added; 2 already in the library");
}
