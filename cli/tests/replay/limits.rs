//! An error at a limit names the option that raises it.

use crate::support::{Folder, TABLE, live_recording};

#[test]
fn each_limit_is_named_by_its_option() {
    let folder = Folder::new();
    folder.write("csv", TABLE);
    folder.write("run", live_recording());
    let code = folder.run("code run").stdout;
    for (line, option) in [
        ("pack csv -o out", "--max-ticks"),
        ("pack csv -o out", "--max-columns"),
        ("info run", "--max-ticks"),
        ("unpack run", "--max-columns"),
        ("repair run -o out", "--max-block-bytes"),
        ("plot run -o out", "--max-snapshot-bytes"),
        ("code run", "--max-characters"),
        ("load -o out", "--max-characters"),
        ("load -o out", "--max-ticks"),
    ] {
        let error = folder.feed(&format!("{line} {option} 2"), &code).error();
        assert!(
            error.ends_with(&format!("; if that is intended, raise {option}\n")),
            "{error}"
        );
        assert!(!error.contains("::"), "{error}");
    }
    assert_eq!(folder.names(), ["csv", "run"]);
}
