//! Times a tick of a replay in Rust, C# and TypeScript.
//!
//! Needs `../shared`, Node, Mono and .NET. `docs/performance.md` has the results.

mod clock;
mod frames;
mod inputs;
mod rows;

use inputs::{Gamepad, Party};
use test_support::Table;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    if cfg!(debug_assertions) {
        return Err("a debug build's times mean nothing; add `--release`".into());
    }
    let typed = [
        ("Six keys", frames::measure(inputs::keys)?),
        ("A gamepad", frames::measure(inputs::gamepad)?),
        ("An idle gamepad", frames::measure(|_| Gamepad::default())?),
        ("Four idle gamepads", frames::measure(|_| Party::default())?),
    ];
    let mut cases = Vec::from(typed.map(|(name, times)| (name.to_owned(), times)));
    cases.extend(rows::measure()?);
    for (direction, title) in ["Recording", "Playback"].into_iter().enumerate() {
        let title = format!("{title}, ns a tick");
        let mut table = Table::new([
            &title,
            "Rust",
            ".NET",
            "Mono",
            "Node",
            ".NET ÷ Rust",
            "Mono ÷ Rust",
            "Node ÷ Rust",
        ]);
        for (name, times) in &cases {
            let [rust, dotnet, mono, node] = times.map(|it| it[direction]);
            table.push([
                name.clone(),
                format!("{rust:.0}"),
                format!("{dotnet:.0}"),
                format!("{mono:.0}"),
                format!("{node:.0}"),
                format!("{:.1}", dotnet / rust),
                format!("{:.1}", mono / rust),
                format!("{:.1}", node / rust),
            ]);
        }
        println!("{table}");
    }
    Ok(())
}
