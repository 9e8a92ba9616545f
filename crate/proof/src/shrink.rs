//! Cuts a failing program down.

/// The last line of the block that opens on line `first`, which is that line itself if it opens none.
fn block_end(lines: &[&str], first: usize) -> Option<usize> {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate().skip(first) {
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        if depth <= 0 {
            return (depth == 0).then_some(index);
        }
    }
    None
}

/// Removes lines and blocks from `source`, and the braces round blocks, for as long as it still `fails`.
pub fn shrink(source: &str, mut fails: impl FnMut(&str) -> bool) -> String {
    let mut lines: Vec<_> = source.lines().collect();
    loop {
        let before = lines.len();
        // From the end, so that uses go before their declarations.
        for first in (0..lines.len()).rev() {
            let Some(last) = block_end(&lines, first) else { continue };
            let bodies = [&[][..]].into_iter().chain(lines.get(first + 1..last).filter(|body| !body.is_empty()));
            let candidates: Vec<_> = bodies.map(|body| [&lines[..first], body, &lines[last + 1..]].concat()).collect();
            if let Some(smaller) = candidates.into_iter().find(|candidate| fails(&candidate.join("\n"))) {
                lines = smaller;
            }
        }
        if lines.len() == before {
            return lines.join("\n") + "\n";
        }
    }
}
