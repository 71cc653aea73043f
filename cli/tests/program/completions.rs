//! `bitpack completions`.

use crate::common::{Run, bitpack, run};

const SHELLS: [&str; 5] = ["bash", "elvish", "fish", "powershell", "zsh"];

fn script(shell: &str) -> String {
    run(&["completions", shell], "").result()
}

#[test]
fn every_script_has_the_nested_commands_and_their_options() {
    for shell in SHELLS {
        let script = script(shell);
        for word in ["explain", "repair", "drop-unknown", "max-ticks"] {
            assert!(script.contains(word), "{shell}: {word}");
        }
    }
}

#[test]
fn zsh_offers_files_for_file_arguments_only() {
    let script = script("zsh");
    let arguments = script.lines().filter(|line| line.ends_with("' \\"));
    let (files, others): (Vec<_>, Vec<_>) = arguments.partition(|line| line.contains(":_files'"));
    let names_a_file = |line: &&str| line.contains(", or - for standard");
    assert!(files.len() > 10, "{files:#?}");
    assert!(files.iter().all(names_a_file), "{files:#?}");
    assert!(!others.iter().any(names_a_file), "{others:#?}");
    assert!(!script.contains(":_default"));
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_commands_options_values_and_files() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("script"), script("bash")).unwrap();
    std::fs::write(folder.path().join("my run.bpr"), "").unwrap();
    // Calls the function that the script registered, as a press of Tab does.
    let press_tab = r#"
        source ./script
        [[ $(complete -p bitpack) =~ -F\ ([^ ]+) ]] || exit 1
        COMP_WORDS=(bitpack "$@") COMP_CWORD=$#
        "${BASH_REMATCH[1]}" bitpack "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        IFS=,; printf %s "${COMPREPLY[*]}""#;
    for (line, offers) in [
        ("re", "replay"),
        ("avatar de", "decode,default"),
        ("avatar encode --d", "--drop-unknown"),
        ("avatar decode --format c", "crockford,classic"),
        ("replay code run --format c", "crockford"),
        ("replay unpack run --to k", "keypress,keypress-csv"),
        ("replay pack in.csv -o m", "my run.bpr"),
        ("replay pack in.csv --rate m", "m"),
    ] {
        let output = std::process::Command::new("bash")
            .args(["-c", press_tab, "bash"])
            .args(line.split(' '))
            .current_dir(&folder)
            .output();
        let run = Run::from(output.unwrap());
        assert_eq!((run.status, &*run.stdout), (Some(0), offers), "{line}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    for shell in SHELLS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = bitpack(&["completions", shell]).stdout(writer).output();
        assert_eq!(Run::from(output.unwrap()).result(), "");
    }
}
