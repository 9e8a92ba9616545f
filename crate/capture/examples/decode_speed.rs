//! Decodes every site of a dump of nmethods with no output, as the Serviceability Agent is timed, and prints the scopes
//! in a second.

use std::hint::black_box;
use std::time::Instant;

use debuginfo::Site;

fn main() {
    let path = std::env::args().nth(1).expect("the argument is a dump of nmethods");
    let nmethods = capture::nmethods::parse(&std::fs::read(path).unwrap()).unwrap();
    let mut site = Site::default();
    let round = |_| {
        let (start, mut scopes) = (Instant::now(), 0);
        for info in nmethods.iter().map(|nmethod| &nmethod.info) {
            for desc in info.pc_descs().unwrap() {
                info.decode_into(desc, &mut site, &mut ()).unwrap();
                scopes += black_box(&site).scopes.len();
            }
        }
        (scopes as f64 / start.elapsed().as_secs_f64()) as u64
    };
    let mut rates: Vec<_> = (0..101).map(round).collect();
    rates.sort_unstable();
    println!("{} scopes/s", rates[rates.len() / 2]);
}
