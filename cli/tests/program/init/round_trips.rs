//! After `init`, every sample decodes to the JSON that went in.

use test_support::random_json::{self, are_equal};

use super::*;

#[track_caller]
fn assert_comes_back(text: &str, name: &str) {
    let decoded = through_codes(text, text);
    assert_eq!(decoded.lines().count(), text.lines().count(), "{name}");
    for (given, loaded) in text.lines().zip(decoded.lines()) {
        let is_equal = are_equal(&given.parse().unwrap(), &loaded.parse().unwrap());
        assert!(is_equal, "{name}:\n{given}\n{loaded}");
    }
}

#[test]
fn random_json_comes_back() {
    for seed in 0..100 {
        let lines = random_json::samples(seed)
            .into_iter()
            .map(|it| format!("{it}\n"));
        assert_comes_back(&String::from_iter(lines), &format!("seed {seed}"));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn real_samples_come_back() {
    let files = test_support::corpus::json_files();
    for file in files {
        assert_comes_back(&fs::read_to_string(&file).unwrap(), &file.to_string_lossy());
    }
}
