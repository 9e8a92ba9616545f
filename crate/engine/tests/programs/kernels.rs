//! The programs of `tests/cases/kernels`. Each prints its `.out`, and the comments at its top say what else must hold:
//!
//! ```text
//! // warmup: N   // force-deopt: SEED   // prune-dead      options
//! // deopt: WORKITEM|any REASON [in METHOD...]             there is such a deopt, with these frames of the program's
//! // expect: COUNT =|<|>|>= N                              over the whole run
//! ```

use std::fs;

use crate::{Ran, for_each_case};

/// Checks the words of one claim.
type Check = fn(&Ran, &[&str]) -> Result<(), String>;

fn count(ran: &Ran, name: &str) -> u64 {
    match name {
        "launches" => ran.report.launches.len() as u64,
        "rebuilt_objects" => ran.deopts().map(|deopt| deopt.rebuilt_objects.len() as u64).sum(),
        "collections_with_records" => ran.collections_with_records,
        "spilled_values" => ran.spilled_values,
        _ => serde_json::json!(ran.total())[name].as_u64().unwrap_or_else(|| panic!("no count is called {name}")),
    }
}

fn check_count(ran: &Ran, words: &[&str]) -> Result<(), String> {
    let [name, relation, limit] = words else { panic!("{words:?}") };
    let found = count(ran, name);
    let sign = ["<", "=", ">"][(found.cmp(&limit.parse().unwrap()) as i8 + 1) as usize];
    if relation.contains(sign) { Ok(()) } else { Err(format!("it is {found}")) }
}

fn check_deopt(ran: &Ran, words: &[&str]) -> Result<(), String> {
    let describe = |deopt: &engine::DeoptReport| {
        let workitem = if words[0] == "any" { "any".to_owned() } else { deopt.workitem.to_string() };
        let frames = deopt.frames.iter().map(|frame| frame.method.clone());
        let all = [workitem, deopt.reason.to_owned(), "in".to_owned()].into_iter().chain(frames);
        all.take(if words.len() == 2 { 2 } else { usize::MAX }).collect::<Vec<_>>()
    };
    let found = ran.deopts().any(|deopt| describe(deopt) == words);
    if found {
        Ok(())
    } else {
        Err(format!("the first deopts are {:?}", ran.deopts().take(5).map(describe).collect::<Vec<_>>()))
    }
}

#[test]
fn each_behaves_as_its_comments_say() {
    for_each_case("kernels", |case| {
        let source = fs::read_to_string(&case.path).unwrap();
        let comments = || source.lines().map_while(|line| line.strip_prefix("// "));
        let values = |key: &'static str| comments().filter_map(move |line| line.strip_prefix(key));
        let ran = case.check(|options| {
            options.warmup = values("warmup: ").next().map(|count| count.parse().unwrap());
            options.force_deopt = values("force-deopt: ").next().map(|seed| seed.parse().unwrap());
            options.prune_dead = values("prune-dead").next().is_some();
        });
        let checks: [(_, Check); 2] = [("expect: ", check_count), ("deopt: ", check_deopt)];
        let claims: Vec<_> =
            checks.iter().flat_map(|&(key, check)| values(key).map(move |claim| (claim, check))).collect();
        assert!(!claims.is_empty(), "{} claims nothing", case.name());
        for (claim, check) in claims {
            check(&ran, &claim.split(' ').collect::<Vec<_>>())
                .unwrap_or_else(|why| panic!("{}: {claim}, but {why}", case.name()));
        }
    });
}
