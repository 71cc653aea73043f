//! CSV in the shapes that spreadsheets save, and with the mistakes that people make.

use serde_json::json;

use crate::replay::support::{Folder, TABLE, assert_contains};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_shape_gives_the_same_replay() {
    let tabs = TABLE.replace(',', "\t").replace('\n', "\r\n");
    let texts = [
        &TABLE.replace(',', ";"),
        &TABLE.replace(',', "|"),
        &tabs,
        &TABLE.replace('\n', "\r"),
        &TABLE.replace(',', " ,  "),
        &TABLE.replace('\n', "\n\n"),
        &format!(",,\n{}\n,,\n,,,,\n", TABLE.replace('\n', ",,\n")),
        &format!("\u{FEFF}{TABLE}"),
        &format!("\n \n{TABLE}"),
        &format!("sep=:\n{}", TABLE.replace(',', ":")),
        TABLE.trim_end(),
        ",jump,fire,turn\n,0,1,-40\n,1,1,12\n,1,0,0\n",
        "\"jump\", \"fire\" ,\"turn\"\n\"0\",\"1\",\" -40\"\n1,1,\"12\"\n1,0,0\n",
        "jump,fire,turn\nFALSE,TRUE,-40\ntrue,True,+12\nWAHR,false,-0\n",
        "jump,fire,turn\nFAŁSZ,PRAWDA,-40\nprawda,Prawda,12\n1,fałsz,0\n",
        "jump,fire,turn\n0.0,1.0,−40.00\n1.,1.000,1.200e+01\n1,0,0.000\n",
        "jump;fire;turn\n0,0;1,0;-40,00\n1,0;1,0;12,0\n1,0;0,0;0,000\n",
    ];
    let marked = format!("\u{FEFF}{tabs}");
    let wide = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];

    let folder = Folder::new();
    folder.pack("plain", TABLE);
    assert_eq!(folder.run("unpack plain").result(), TABLE);
    for shape in texts.map(Vec::from).into_iter().chain(wide) {
        folder.pack("shape", &shape);
        let shape = String::from_utf8_lossy(&shape);
        assert_eq!(folder.read("shape"), folder.read("plain"), "{shape:?}");
    }
}

#[test]
fn a_title_is_left_out_with_a_note() {
    let folder = Folder::new();
    for (title, table, lines) in [
        ("Run 3\n", TABLE, "line 1 is"),
        ("Run 3,,\n,,\n", TABLE, "line 1 is"),
        ("Run 3, level 2, hard, Monday\n", TABLE, "line 1 is"),
        ("Run 3, level 2, hard\n\n", TABLE, "line 1 is"),
        ("\"Run\n3\"\nRate,60\n", TABLE, "lines 1 to 3 are"),
        ("Run 3\n\n", "jump\n1\n", "line 1 is"),
    ] {
        let run = folder.feed("pack - -o out --force", format!("{title}{table}"));
        assert_eq!(
            run.stderr,
            format!("note: standard input: {lines} taken as a title, and left out\n")
        );
        assert_eq!(folder.run("unpack out").result(), table);
    }
}

#[test]
fn an_empty_line_in_one_column_is_noted() {
    let folder = Folder::new();
    let run = folder.feed("pack - -o out", "jump\n1\n\n0\n");
    assert_contains(&run.stderr, "line 3 is empty, so it is no tick");
}

#[test]
fn empty_rows_before_a_tick_are_left_out_and_named() {
    let folder = Folder::new();
    for (csv, lines) in [
        ("a,b\n1,2\n,\n3,4\n", "line 3 is"),
        (
            "a;b\n;\n1;2\n\n \"\" ; \n;\n3;4\n;\n",
            "lines 2, 5 and 6 are",
        ),
        (
            &format!("a,b\n1,2\n{}3,4\n", ",\n".repeat(1000)),
            "lines 3, 4, 5, 6, 7, 8, 9, 10 and 992 more are",
        ),
    ] {
        let run = folder.feed("pack - -o out", csv);
        assert_contains(&run.stderr, &format!("note: standard input: {lines} empty"));
        assert_eq!(folder.run("unpack out").result(), "a,b\n1,2\n3,4\n");
    }
}

#[test]
fn picking_a_name_that_several_columns_have_is_noted() {
    let folder = Folder::new();
    let csv = "A,B,A,B\n1,0,0,1\n";
    let notes = |file| {
        format!(
            "note: {file}: --columns \"A\" is ambiguous, as columns 1 and 3 have that name; column 1 is taken\n\
             note: {file}: --columns \"B\" is ambiguous, as columns 2 and 4 have that name; column 2 is taken\n"
        )
    };
    let run = folder.feed("pack - -o out --columns A,B", csv);
    assert_eq!(run.stderr, notes("standard input"));
    assert_eq!(folder.run("unpack out").result(), "A,B\n1,0\n");

    folder.pack("all", csv);
    let run = folder.run("unpack all --columns A,B");
    assert_eq!((&*run.stdout, run.stderr), ("A,B\n1,0\n", notes("all")));
    assert_eq!(
        folder.run("plot all -o - --columns A,B").stderr,
        notes("all")
    );
}

#[test]
fn picked_names_find_the_header_under_a_title() {
    let folder = Folder::new();
    let table = "time,jump,fire\n0:00.0,0,1\n0:00.1,1,1\n";
    for title in [
        "Run 3",
        "Run 3,,",
        "Run 3, level 2",
        "Run 3, level 2, hard",
        "Rate;60",
    ] {
        for delimiter in [",", ";", "\t"] {
            let csv = format!("{title}\n\n{}", table.replace(',', delimiter));
            let run = folder.feed("pack - -o out --columns jump,fire", &csv);
            assert_eq!(
                run.stderr, "note: standard input: line 1 is taken as a title, and left out\n",
                "{csv}"
            );
            assert_eq!(folder.run("unpack out").result(), "jump,fire\n0,1\n1,1\n");
            assert_contains(&folder.feed("pack - -o out", csv).error(), "--columns");
        }
    }
}

#[test]
fn a_tick_that_holds_a_picked_name_is_no_header() {
    let run = Folder::new().feed("pack - -o out --columns jump", "tick,key\n1,up\n2,jump\n");
    assert_contains(&run.error(), "the header on line 1 has no column \"jump\"");
}

#[test]
fn names_can_be_supplied_for_a_file_with_no_header_row() {
    let folder = Folder::new();
    folder.pack("plain", TABLE);
    let (_, rows) = TABLE.split_once('\n').unwrap();
    assert_contains(&folder.feed("pack - -o out", rows).error(), "--names");
    for (csv, options) in [
        (rows, "jump,fire,turn"),
        (
            &format!("\u{FEFF}{}", rows.replace(',', ";")),
            "jump,fire,turn",
        ),
        (
            &format!("sep=:\n{}", rows.replace(',', ":")),
            "jump,fire,turn",
        ),
        (",0,1,-40\n,1,1,12\n,1,0,0\n", ",jump,fire,turn"),
        (
            "a;1;0;-40\nb;1;1;12\nc;0;1;0\n",
            "note,fire,jump,turn --columns jump,fire,turn",
        ),
    ] {
        folder
            .feed(&format!("pack - -o out --names {options}"), csv)
            .result();
        assert_eq!(folder.read("out"), folder.read("plain"), "{csv}");
    }
    for (csv, names, message) in [
        (TABLE, "a,b,c", "if this is a header row, leave out --names"),
        (
            rows,
            "a,b",
            "line 1, column 3: the row has 3 cells, but --names has 2",
        ),
        (rows, ",", "--names has no name"),
    ] {
        let run = folder.feed(&format!("pack - -o out --names {names}"), csv);
        assert_contains(&run.error(), message);
    }
    let run = folder.feed("pack - -o out --from keypress --names a", "1J");
    assert_contains(&run.trouble(), "only for CSV");
}

#[test]
fn mistakes_are_errors_with_their_line_and_column() {
    let folder = Folder::new();
    for (csv, message) in [
        ("", "line 1, column 1: there is no header row"),
        ("0,1\n1,1\n", "line 1, column 1: the header row is missing"),
        (
            "\nTRUE;0,5\n",
            "line 2, column 1: the header row is missing",
        ),
        (
            "1,,0\n1,1,1\n",
            "line 1, column 1: the header row is missing",
        ),
        (
            "a,b\n1\n",
            "line 2, column 2: the row has 1 cell, but the header on line 1 has 2",
        ),
        ("a;b\n1\n2\n", "line 2, column 2: the row has 1 cell"),
        (
            "a,b\r\n\r\n1,0\r\n1,0,1\r\n",
            "line 4, column 3: the row has 3 cells",
        ),
        ("a\n1,0\n", "line 2, column 2: the row has 2 cells"),
        ("Title\na,b\n1\n", "line 3, column 2: the row has 1 cell"),
        (",a\n0,1\n", "line 2, column 1: the column has no name"),
        (
            "a,b\r1,0\r1,\r",
            "line 3, column 2 (\"b\"): the cell is empty",
        ),
        (
            "\"a\nb\",c\n1,0.5\n",
            "line 3, column 2 (\"c\"): \"0.5\" is a fraction",
        ),
        (
            "a;b\n1;0,5\n",
            "line 2, column 2 (\"b\"): \"0,5\" is a fraction",
        ),
        (
            "a\n1e-30\n",
            "line 2, column 1 (\"a\"): \"1e-30\" is a fraction",
        ),
        (
            "a;b\n1;1.000\n",
            "line 2, column 2 (\"b\"): \"1.000\" could have decimals",
        ),
        (
            "a,b\n1,\"1,000\"\n",
            "line 2, column 2 (\"b\"): \"1,000\" could have decimals",
        ),
        (
            "a\n1.23457E+11\n",
            "line 2, column 1 (\"a\"): \"1.23457E+11\" may have lost digits",
        ),
        // A bad first tick must not pass for the header, with the real one as its title.
        (
            "a,b\n1,x\n0,0\n",
            "line 2, column 2 (\"b\"): \"x\" is not a number",
        ),
        (
            "a,b\n\n1,x\n0,0\n",
            "line 3, column 2 (\"b\"): \"x\" is not a number",
        ),
        (
            "a,b\nyes,no\n0,0\n",
            "line 2, column 1 (\"a\"): \"yes\" is not a number",
        ),
        (
            "a,b\n\nyes,no\n",
            "line 3, column 1 (\"a\"): \"yes\" is not a number",
        ),
        (
            "a,b\n# start\n0,0\n",
            "line 2, column 2: the row has 1 cell",
        ),
        (
            "a,b\n0,0\n1,\"0\n1,1\n",
            "line 3, column 2: a quote is never closed",
        ),
        (
            "a,b\n0,0\n\"1\"2,0\n",
            "line 3, column 1: text follows a closing quote",
        ),
        (
            "a\n\u{1B}[2J\n",
            "line 2, column 1 (\"a\"): \"\\u{1b}[2J\" is not",
        ),
        (&format!("a\n0\n{}\n", "9".repeat(40)), "9\" is too large"),
        (
            &format!("a\n0\n{}\n", "9".repeat(1 << 20)),
            "line 3, column 1: the row is over 1 MiB",
        ),
        (
            "a\n-1\n18446744073709551615\n",
            "it must have 1 to 2^64 values",
        ),
        ("191J192Q\n193J", "try --from keypress\n"),
        ("191J192Q\n", "try --from keypress\n"),
        (",,1,1,0,0,0,0,0,0", "try --from keypress-csv\n"),
        ("PK\u{3}\u{4}", "save the sheet as CSV"),
    ] {
        assert_contains(&folder.feed("pack - -o out", csv).error(), message);
        assert_eq!(folder.names(), [""; 0]);
    }
}

#[test]
fn a_range_is_from_the_lowest_value_to_the_highest_and_at_least_a_button() {
    let folder = Folder::new();
    let csv = "off,on,five,axis,wide\n0,1,5,-3,0\n0,1,5,0,18446744073709551615\n";
    folder.pack("out", csv);
    assert_eq!(folder.run("unpack out").result(), csv);
    let columns = json!([
        {"name": "off", "min": 0, "max": 1},
        {"name": "on", "min": 0, "max": 1},
        {"name": "five", "min": 5, "max": 5},
        {"name": "axis", "min": -3, "max": 0},
        {"name": "wide", "min": 0, "max": u64::MAX},
    ]);
    assert_eq!(folder.info("out")["columns"], columns);
}

#[test]
fn a_header_alone_is_a_replay_of_no_ticks() {
    let folder = Folder::new();
    folder.pack("out", "jump;fire\n");
    assert_eq!(folder.run("unpack out").result(), "jump,fire\n");
}

#[test]
fn columns_can_be_picked() {
    let folder = Folder::new();
    folder.write("in", ",jump,remarks,turn\n0,1,nice,-3\n1,0,,4\n");
    assert_contains(&folder.run("pack in -o out").error(), "--columns");
    folder.run("pack in -o out --columns turn,jump").result();
    assert_eq!(folder.run("unpack out").result(), "turn,jump\n-3,1\n4,0\n");
    assert_contains(
        &folder.run("pack in -o out --columns fire").error(),
        "no column \"fire\"",
    );
}

#[test]
fn a_table_copied_from_markdown_is_told_so() {
    let run = Folder::new().feed("pack - -o run", "```csv\njump,turn\n1,-4\n```\n");
    assert_contains(
        &run.error(),
        "line 4, column 1: this is Markdown; remove the backticks",
    );
}

#[test]
fn unpack_picks_columns() {
    let folder = Folder::new();
    folder.pack("run", TABLE);
    assert_eq!(
        folder.run("unpack run --columns turn,jump").result(),
        "turn,jump\n-40,0\n12,1\n0,1\n"
    );
    assert_contains(
        &folder.run("unpack run --columns trun").error(),
        "no column \"trun\"",
    );
}

#[test]
fn other_encodings_are_refused_with_their_line() {
    let folder = Folder::new();
    let utf32 =
        |text: &str| Vec::from_iter(text.chars().flat_map(|it| u32::from(it).to_le_bytes()));
    let long = format!("a\r\n{}", "1\r\n".repeat(9000));
    for (bytes, line) in [
        (b"h\xF6he\n1\n".to_vec(), 1),
        (b"jump\r1\rFA\xA3SZ\r".to_vec(), 3),
        ([long.as_bytes(), b"\xC3"].concat(), 9002),
        (utf16(TABLE, u16::to_le_bytes), 1),
        (utf16(TABLE, u16::to_be_bytes), 1),
        (utf32(&format!("\u{FEFF}{TABLE}")), 1),
        (b"\xFF\xFEa\0\n\0\0\xD8\n\0".to_vec(), 2),
    ] {
        assert_eq!(
            folder.feed("pack - -o out", bytes).error(),
            format!(
                "error: standard input: line {line} is not UTF-8 text; save the file as UTF-8\n"
            )
        );
    }
    let run = folder.feed("pack - -o out", format!("{TABLE}\u{1A}"));
    assert_contains(&run.error(), "line 5, column 2: the row has 1 cell");
}

#[test]
fn characters_that_straddle_two_reads_are_kept() {
    let folder = Folder::new();
    let names = Vec::from_iter((0..400).map(|at| format!("{}\u{FFFD}{at}", "跳🎮".repeat(9))));
    let table = format!("{}\n{}\n", names.join(","), ["1"; 400].join(","));
    let marked = utf16(&format!("\u{FEFF}{table}"), u16::to_le_bytes);
    for bytes in [table.as_bytes(), &marked] {
        folder.pack("out", bytes);
        assert_eq!(folder.run("unpack out").result(), table);
    }
}

#[test]
fn numbers_between_spaces_are_told_to_use_a_delimiter() {
    let folder = Folder::new();
    for (csv, options, line) in [
        ("0 1 -40\n1 1 12\n", "", 1),
        ("0 1 -40\n", "", 1),
        ("jump fire turn\n0  1 -40\n1  1  12\n", "", 2),
        ("jump,fire,turn\n0 1 -40\n", "", 2),
        ("0 1 -40\n1 1 12\n", " --names a,b,c", 1),
        ("jump fire\n0 1\n", " --columns jump", 2),
    ] {
        let error = folder.feed(&format!("pack - -o out{options}"), csv).error();
        let advice = "column 1: the numbers have only spaces between them; put a comma";
        assert_contains(&error, &format!("line {line}, {advice}"));
        assert!(!error.contains("header"), "{error}");
    }
    let run = folder.feed("pack - -o out", format!("2024 10 31\n{TABLE}"));
    assert_contains(&run.stderr, "line 1 is taken as a title");
}
