//! The commands in the manual's `console` blocks print what the manual shows. `...` stands for any text.

use std::fs;
use std::process::Command;

/// Whether `text` is `pattern` with something in place of each `...`.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once("...") else { return pattern == text };
    let (middle, last) = rest.rsplit_once("...").unwrap_or(("", rest));
    let text = text.strip_prefix(first.trim_end()).and_then(|text| text.strip_suffix(last.trim_start()));
    let after = |text, part: &str| str::split_once(text, part.trim()).map(|(_, after)| after);
    text.and_then(|text| middle.split("...").try_fold(text, after)).is_some()
}

#[test]
#[cfg(unix)]
fn commands_print_what_is_shown() {
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_deoptscope"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut pages = oracle::files_in(&oracle::root().join("docs"), ".md");
    pages.push(oracle::root().join("README.md"));
    let (mut checked, mut wrong) = (0, Vec::new());
    for page in pages {
        // Each page starts in a folder that looks like the repository's root, and may write there.
        let folder = tempfile::tempdir().unwrap();
        for name in ["examples", "tests"] {
            std::os::unix::fs::symlink(oracle::root().join(name), folder.path().join(name)).unwrap();
        }
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            let output =
                shell.arg("-c").arg(format!("exec 2>&1; {command}")).env("PATH", &path).current_dir(&folder).output();
            let printed = String::from_utf8(output.unwrap().stdout).unwrap();
            checked += 1;
            if !matches(shown.trim_end(), printed.trim_end()) {
                wrong.push(format!("{}: {command}\n{printed}", page.display()));
            }
        }
    }
    assert!(checked > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}
