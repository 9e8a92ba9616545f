//! A Markdown table of ratios, printed row by row as they are measured.

pub struct Table {
    ratios: Vec<f64>,
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-4 => format!("{:.2} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

impl Table {
    pub fn new(title: &str, peer: &str) -> Table {
        println!("\n| {title} | {peer} | deoptscope | Ratio | Target |\n|---|--:|--:|--:|--:|");
        Table { ratios: Vec::new() }
    }

    fn print(name: &str, times: [&str; 2], ratio: f64, target: Option<f64>) {
        let target = target.map(|target| format!("{target}x{}", if ratio < target { ", **missed**" } else { "" }));
        println!("| {name} | {} | {} | {ratio:.1}x | {} |", times[0], times[1], target.unwrap_or_default());
    }

    /// Times are in seconds. `target` is the least ratio that we aim for.
    pub fn row(&mut self, name: &str, peer: f64, ours: f64, target: Option<f64>) {
        self.ratios.push(peer / ours);
        Table::print(name, [&duration(peer), &duration(ours)], peer / ours, target);
    }

    /// Sums up the rows so far.
    pub fn geometric_mean(&self, target: f64) {
        let mean = self.ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.ratios.len() as f64;
        Table::print("geometric mean", ["", ""], mean.exp(), Some(target));
    }
}
