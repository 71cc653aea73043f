//! Every command that reads a schema file checks it.

use crate::common::{Run, run};

fn case(name: &str) -> String {
    format!(
        "{}/tests/cases/{name}.schema.json",
        env!("CARGO_MANIFEST_DIR")
    )
}

fn every_command(file: &str) -> [Run; 4] {
    [
        run(&["schema", "show", file], ""),
        run(&["schema", "check", file, file], ""),
        run(&["generate", "--lang", "csharp", file], ""),
        run(&["code", "encode", file], r#"{"w": 1.75}"#),
    ]
}

#[test]
fn a_schema_that_would_go_wrong_in_a_game_is_refused() {
    for (name, expected) in [
        ("model-missing-a-line", "it has no line for `b`"),
        (
            "model-of-another-range",
            "`a` as 0..=7, but the field is 0..=9",
        ),
        ("was-holds-more", "field `a`: its `was` for version 1 holds"),
    ] {
        let [show, check, generate, code] = every_command(&case(name));
        for message in [
            show.error(),
            check.trouble(),
            generate.error(),
            code.error(),
        ] {
            assert!(message.contains(expected), "{message}");
            assert!(!message.contains("export"), "{message}");
        }
    }
}

#[test]
fn ends_that_are_no_f32s_get_a_warning() {
    for outcome in every_command(&case("f32-ends-not-rounded")) {
        assert_eq!(outcome.status, Some(0));
        assert!(outcome.stderr.starts_with("warning: "), "{outcome:?}");
        assert!(
            outcome
                .stderr
                .contains("field `w`: an `f32` cannot hold both 1.4 and 2.1")
        );
    }
}

#[test]
fn a_model_that_never_fitted_can_be_mended() {
    for (name, from, to) in [
        ("model-of-another-range", "0..=7", "0..=9"),
        ("model-missing-a-line", "base 1\"", "base 1\", \"b 0..=7\""),
    ] {
        let released = case(name);
        let mended = std::fs::read_to_string(&released)
            .unwrap()
            .replace(from, to);
        let outcome = run(&["schema", "check", &released, "-"], mended);
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert!(
            outcome.stderr.contains("is compared all the same"),
            "{outcome:?}"
        );
    }
}

#[test]
fn a_slip_is_described_in_the_words_of_the_file() {
    let good = std::fs::read_to_string(case("kart")).unwrap();
    for (from, to, expected) in [
        (
            r#"{"type": "bool"}"#,
            r#""bool""#,
            "expected a layout, which is an object with a `type` at line 10",
        ),
        (
            "  \"types\"",
            "  // Mine\n  \"types\"",
            "line 4 column 3; JSON has no comments",
        ),
        (
            r#""min": 1,"#,
            r#""min": 100,"#,
            "field `number`: `min` must not be above `max`",
        ),
        (
            r#""version": 2"#,
            r#""version": 1"#,
            "needs a higher `version`; raise it to 2",
        ),
        (
            r#""max": 1,"#,
            r#""max": "1","#,
            "expected a number at line 8",
        ),
        (
            r#""max": 1,"#,
            r#""max": 1e300,"#,
            "an `f32` cannot tell 128 levels apart",
        ),
    ] {
        let message = run(&["schema", "show", "-"], good.replace(from, to)).error();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_example_in_the_format_s_page_passes() {
    let page = include_str!("../../../docs/format-schema.md");
    let example = page.split("```").find_map(|it| it.strip_prefix("json"));
    let table = run(&["schema", "show", "-"], example.unwrap()).result();
    assert!(table.contains("0 Soft, 1 Hard, 2 Wet"), "{table}");
}
