//! Column names stay text wherever they are shown, and survive CSV.

use replay_format::{Limits, table};

use crate::replay::support::{Folder, assert_contains, with_names};

const AWKWARD: [&str; 12] = [
    "=1+1",
    "@cmd",
    "-x",
    "'=x",
    "",
    " a ",
    "a;=b",
    "\u{1B}[2J",
    "\u{9B}\u{202E}",
    "</text><b>&",
    "\\u{1b}",
    "tab\tstop\r",
];

/// The header row that `unpack` prints, after checking that it packs to the same names.
#[track_caller]
fn header_of(folder: &Folder, names: &[impl AsRef<str>]) -> String {
    let csv = folder.feed("unpack -", with_names(names)).result();
    folder.pack("again", &csv);
    let bytes = folder.read("again");
    let again = table::Reader::new(&bytes[..], Limits::default()).unwrap();
    assert_eq!(
        Vec::from_iter(again.columns().iter().map(|column| column.name())),
        Vec::from_iter(names.iter().map(AsRef::as_ref)),
        "{csv:?}"
    );
    csv[..csv.len() - 2 * names.len() - 1].to_owned()
}

fn has_controls(text: &str) -> bool {
    text.contains(|each: char| (each.is_control() && each != '\n') || each == '\u{202E}')
}

#[test]
fn only_names_that_need_it_are_marked() {
    let folder = Folder::new();
    assert_eq!(
        header_of(&folder, &AWKWARD),
        r#"'=1+1,'@cmd,'-x,''=x,','\u{20}a\u{20},"'a;\u{3d}b",'\u{1b}[2J,'\u{9b}\u{202e},</text><b>&,'\u{5c}u{1b},'tab\u{9}stop\u{d}"#
    );
    assert_eq!(
        header_of(
            &folder,
            &[
                "1",
                "'a",
                "a-b",
                "a,b",
                "say \"hi\"",
                "two\nlines",
                "跳",
                "1"
            ]
        ),
        "1,'a,a-b,\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",跳,1"
    );
    assert_eq!(header_of(&folder, &["1", "TRUE"]), "'1,'TRUE");
    assert_eq!(header_of(&folder, &["1", "E4"]), "'1,E4");
    assert_eq!(header_of(&folder, &["1 2"]), "'1 2");
    assert_eq!(header_of(&folder, &["sep=x"]), "'sep=x");
}

#[test]
fn any_names_survive_csv_and_none_is_a_formula() {
    const PIECES: [&str; 22] = [
        "'", "'", "=", "-", "\"", ",", ";", "|", "\t", "\n", "\r", " ", "\\u{", "41}", "\\", "1",
        "a", "\0", "\u{FEFF}", "\u{A0}", "é", "\u{1A}",
    ];
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(6));
    for count in [1, 1, 2, 3, 100].repeat(30) {
        let mut name =
            |_| String::from_iter((0..random.u8(..5)).map(|_| random.choice(PIECES).unwrap()));
        let header = header_of(&folder, &Vec::from_iter((0..count).map(&mut name)));
        assert!(!has_controls(&header), "{header:?}");
        for delimiter in *b",;" {
            let mut sheet = csv::ReaderBuilder::new();
            let sheet = sheet.delimiter(delimiter).has_headers(false).flexible(true);
            for record in sheet.from_reader(header.as_bytes()).records() {
                let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '-']);
                assert!(!record.unwrap().iter().any(is_formula), "{header:?}");
            }
        }
    }
}

#[test]
fn no_command_sends_a_terminal_control_characters() {
    let folder = Folder::new();
    folder.write("a", with_names(&AWKWARD));
    folder.pack(
        "b",
        format!("{}\n{}\n", ["x"; 12].join(","), ["0"; 12].join(",")),
    );
    for line in ["info a", "info a --json", "diff a b", "plot a -o -"] {
        let run = folder.run(line);
        assert_contains(&run.stdout, "1b");
        assert!(
            !has_controls(&run.stdout) && !has_controls(&run.stderr),
            "{run:?}"
        );
    }
    let columns = &folder.info("a")["columns"];
    for (at, name) in AWKWARD.into_iter().enumerate() {
        assert_eq!(columns[at]["name"], name);
    }
}

#[test]
fn names_are_text_in_svg() {
    let svg = Folder::new()
        .feed("plot - -o -", with_names(&AWKWARD))
        .result();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        svg.descendants()
            .any(|node| node.text() == Some("</text><b>&"))
    );
    assert!(!svg.descendants().any(|node| node.has_tag_name("b")));
}

#[test]
fn a_delimiter_inside_a_quoted_name_splits_nothing() {
    let folder = Folder::new();
    for header in [
        r#"a,"b;c;d""#,
        r#"a,"b|c|""d""#,
        r#""a;b;c",d"#,
        "a,\"b\n1;2;3\nc\"",
    ] {
        for ticks in ["", "0,1\n"] {
            let csv = format!("{header}\n{ticks}");
            folder.pack("run", &csv);
            assert_eq!(folder.run("unpack run").result(), csv);
        }
    }
}

#[test]
fn a_quote_that_stands_for_inches_changes_no_delimiter() {
    let folder = Folder::new();
    let csv = "On a 27\" screen, seated\n\n\"a\";b\"\n0;1\n";
    assert_contains(&folder.feed("pack - -o run", csv).stderr, "as a title");
    assert_eq!(folder.run("unpack run").result(), "a,\"b\"\"\"\n0,1\n");
}
