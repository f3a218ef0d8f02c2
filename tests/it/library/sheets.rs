//! Record sheets in and out.

use proptest::prelude::*;
use serde_json::json;
use stackcast::format::record_csv::{self, Context, Hints, Rows};

use super::{Home, game};
use crate::support::{DEMO, assert_has, fixture, outside_data, seeded};

const CLEAN: &str = "\
,Name,Cr,Score,Platform,Style,Proof,Vid PB,Notes,,Proof Link
1,Player É,*,6850560,Console,Roll,Video+,6850560,first,and second,YouTube
2,Player 2,,1242200,Emulator,Das+Tap,Image,,,,
3,Player 3,,999999,Console,???,Claim,,,,
";

fn read(bytes: &[u8], name: &str) -> Result<Rows, record_csv::TableError> {
    let zone = jiff::tz::TimeZone::UTC;
    record_csv::read(bytes, name, Context { region: None, start: None, date_order: None, zone }, Hints::default())
}

/// Each row's category and max-out.
fn maxouts(text: &str, name: &str) -> Vec<String> {
    let rows = read(text.as_bytes(), name).unwrap();
    assert_eq!(rows.bad, []);
    let line = |record: &record_csv::Record| match &record.figures.maxout {
        Some(maxout) => format!("{}: {} {:?}", record.category, maxout.text, maxout.lines),
        None => format!("{}: level {:?}", record.category, record.figures.level),
    };
    rows.records.iter().map(line).collect()
}

#[test]
fn a_sheet_gives_the_same_table_however_it_was_saved() {
    let clean = read(CLEAN.as_bytes(), "").unwrap();
    assert_eq!((clean.records.len(), clean.records[0].note.as_str()), (3, "first and second"));
    let (semicolons, tabs) = (CLEAN.replace(',', ";"), CLEAN.replace(',', "\t"));
    let reordered = "PROOF LINK,vid pb,notes,proof,tap/das,emu/cons,SCORE ,cr,name\n\
        YouTube,6850560,first and second,Video+,Roll,Console,6850560,*,Player É\n\
        ,,,Image,Das+Tap,Emulator,C42200,,Player 2\n,,,Claim,???,Console,\"999,999\",,Player 3";
    let variants: [Vec<u8>; 8] = [
        semicolons.replace("1242200", "1.242.200").into(),
        semicolons.replace("6850560", "6,850,560").replace('\n', "\r\n").into(),
        format!("\u{feff}{CLEAN}").into(),
        format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.chars().map(|letter| letter as u8).collect(),
        format!("High scores, by player;;\n;;\n{}", semicolons.replace('\n', "\n;;;\n\n")).into(),
        CLEAN.replace(",Score,", ",NTSC 0-19 Score,").into(),
        reordered.into(),
    ];
    for bytes in variants {
        let rows = read(&bytes, "").unwrap();
        assert_eq!((&rows.records, &rows.bad), (&clean.records, &clean.bad), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn max_out_lines_are_read_as_lines_and_shown_as_level_and_lines() {
    for sheet in ["Name,Maxout Lines\nA,186.128", "Name;Lines\nA;186,128", "name,max-out\nA,186.128"] {
        assert_eq!(maxouts(sheet, ""), ["NTSC · open start: 24+6.13 Some(186.128)"], "{sheet}");
    }
    let tab = "Leaderboard - NTSC 29 Maxout Lines";
    assert_eq!(maxouts("Name,Lines\nA,179", tab), ["NTSC · 29 start: 29+9.00 Some(179.0)"]);
    assert_eq!(maxouts("Name,Maxout Lines\nA,229.999", ""), ["NTSC · open start: 29+0.00 Some(229.999)"]);
    assert_eq!(maxouts("Name,Max-out\nA,28+1.03", ""), ["NTSC · open start: 28+1.03 Some(221.03)"]);
    assert_eq!(maxouts("Name,Max-out,Start\nA,29+9.67,29", ""), ["NTSC · 29 start: 29+9.67 None"]);
    assert_eq!(maxouts("PAL 19 Score\nName,Score,Level\nA,500000,19+4.00", ""), ["PAL · 19 start: level Some(19)"]);
    let lines = read(b"Name,Lines\nA,\"1,502\"\nB,4.216", "").unwrap().records;
    assert_eq!(lines.iter().map(|it| it.figures.lines.unwrap().0).collect::<Vec<_>>(), [1502, 4216]);
    assert_eq!(read(b"Name,Lines\nA,300.5", "NTSC Rollover Lines"), Err(record_csv::TableError::Rollover));
}

#[test]
fn the_calculators_columns_give_the_published_maxouts() {
    let Some(folder) = outside_data("maxout") else { return };
    let cases = std::fs::read_to_string(folder.join("cases.csv")).unwrap();
    let (header, cases) = cases.split_once('\n').unwrap();
    for case in cases.lines() {
        let rows = read(format!("name,{header}\nA,{case}").as_bytes(), "").unwrap();
        let text = rows.records.first().map_or("-", |record| &record.figures.maxout.as_ref().unwrap().text);
        assert_eq!(text, case.split(',').nth(4).unwrap(), "{case}");
    }
}

#[test]
fn a_bad_row_is_reported_with_its_line_and_the_rest_are_kept() {
    let home = Home::new();
    let sheet = "Title\n\nName,Score,Notes,Maxout Lines,Date\nA,100\nB,lots\n,5\nC,1,234,567\nD,,,999999\nE,1.2E+06\nF,7,,,1/2/2024\nG,200";
    let ran = home.records("import", &[&home.write("queue.csv", sheet)]);
    let faults = [
        "5: Score “lots”",
        "6: there is no name",
        "7: the score is split",
        "8: Max-out lines “999999”",
        "9: Score “1.2E+06”",
        "10: Date “1/2/2024” could have the day or the month first",
    ];
    assert_eq!(ran.err.lines().count(), faults.len(), "{}", ran.err);
    faults.iter().for_each(|fault| assert!(ran.err.contains(&format!("queue.csv: line {fault}")), "{}", ran.err));
    assert_eq!(home.table("", "player score maxout"), ["A 100 null", "G 200 null"]);

    let ran = home.try_records("import", &[&home.write("other.csv", "a,b\n1,2")]);
    assert!(ran.status == Some(1) && ran.err.contains("other.csv: no row is a header"), "{}", ran.err);
}

#[test]
fn tables_hold_each_players_best_and_rank_by_unrounded_lines() {
    let home = Home::new();
    let sheet = "Name,Score,Max-out lines,Lines,Level\n\
        A,999999,221.034,230,29\nB,999999,221.031,231,29\nC,1100000,225,229,28\na,500000,,290,35\nD,999999,,,";
    home.import(&home.write("board.csv", sheet));
    assert_eq!(home.table("--table maxout", "rank player maxout"), ["1 B 28+1.03", "2 A 28+1.03", "3 C 28+5.00"]);
    assert_eq!(home.table("--table score", "player"), ["C", "B", "A", "D"]);
    assert_eq!(home.table("--table lines", "player lines"), ["a 290", "B 231", "C 229"]);
    assert_eq!(home.table("--table level --top 2", "player level"), ["a 35", "B 29"]);
    let text = home.records("list --table maxout --player c", &[]).out;
    let expected = "Earliest max-out: NTSC · open start\n\
        Rank  Player  Max-out  At lines      Score\n   3  C       28+5.00   225.000  1,100,000\n\n";
    assert_eq!(text, expected);
}

#[test]
fn an_export_imports_to_the_same_entries_and_adds_nothing_at_home() {
    let home = Home::new();
    let sheet = home.write("board.csv", format!("{CLEAN}4,=1+1,,5,,,,,@home,,\n"));
    home.import(&sheet);
    home.import(&home.write("flipull.csv", "Name,Mode,Stage,Frames\nPlayer 1,Advance,3,729"));
    home.import(&home.save("demo", &DEMO));
    home.import(&home.save("game", &game("Player 1", "2026-03-01T20:00:00.123456Z", 1)));
    home.import(&fixture("flipull-v1.stackcast"));
    home.records("correct 2 7 --player Station --region pal", &[]);
    let out = home.write("NTSC 19 Score.csv", "An earlier export");
    home.records("export --out", &[&out]);
    let text = std::fs::read_to_string(&out).unwrap();
    assert!(text.contains("\r\n'=1+1,,5,,,,,'@home,"), "{text}");
    assert_eq!(home.import(&out), "Nothing added; 8 already in the library");
    assert_eq!(home.import(&sheet), "Nothing added; 4 already in the library");

    let other = Home::new();
    assert_eq!(other.import(&out), "Added 8 entries");
    for (copy, mut entry) in other.list("").iter().zip(home.list("")) {
        (entry["source"], entry["replay"]) = (json!("csv"), json!(null));
        assert_has(copy, &entry);
    }
    assert!(home.try_records("export --out", &[&home.database()]).err.contains("choose another name"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_bytes_make_the_reader_panic(
        noise in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..12),
        cells in prop::collection::vec("[0-9]{0,11}|[-+=0-9A-G:/.,;|'\" Té%]{0,9}|Flipull|MoB4|pal", 0..70),
    ) {
        let header = "Name,Score,Lines,Level,Max-out,Max-out lines,Date,Time,Start,Game,Stage,Frames,Grade,TRT,pre_score,pre_lines,post_lines";
        // A row for each cell, so that no fault hides the next.
        let rows = cells.iter().enumerate().map(|(index, cell)| format!("A{}\"{cell}\"", ",".repeat(index % 16 + 1)));
        let mut bytes = format!("{header}\n{}\n{}", rows.collect::<Vec<_>>().join("\n"), cells.join(",")).into_bytes();
        for (index, byte) in noise {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(rows) = read(&bytes, "") {
            let again = read(&record_csv::write(&rows.records), "").unwrap();
            prop_assert_eq!(&again.bad, &[]);
            let identities = |rows: &Rows| rows.records.iter().map(|record| record.identity()).collect::<Vec<_>>();
            prop_assert_eq!(identities(&again), identities(&rows));
        }
    }
}
