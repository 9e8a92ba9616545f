//! `core`, on cores of JVMs that the tests start. The true values follow from the programs' arithmetic.

mod dump;

use std::fs;
use std::io::{Seek, SeekFrom, Write};

use serde_json::{Value, json};

use self::dump::Dump;
use crate::deoptscope;

fn frames(thread: &Value) -> &[Value] {
    thread["frames"].as_array().unwrap()
}

fn thread<'a>(threads: &'a [Value], name: &str) -> &'a Value {
    threads.iter().find(|thread| thread["thread"] == name).unwrap_or_else(|| panic!("no thread {name}"))
}

fn frame<'a>(threads: &'a [Value], name: &str, method: &str) -> &'a Value {
    let thread = thread(threads, name);
    frames(thread).iter().find(|frame| frame["method"] == method).unwrap_or_else(|| panic!("no {method} in {thread}"))
}

fn check_victim(threads: &[Value]) {
    let expected: Value = fs::read_to_string(&oracle::cases("core", "expected.json")[0]).unwrap().parse().unwrap();
    let is_own = |frame: &&Value| frame["method"].as_str().unwrap().starts_with("Victim.");
    let found: Vec<_> = frames(thread(threads, "worker")).iter().filter(is_own).collect();
    assert_eq!(found.len(), frames(&expected).len());
    for (found, expected) in found.into_iter().zip(frames(&expected)) {
        for key in ["method", "kind", "bci", "line", "locals", "monitors"] {
            assert_eq!(found[key], expected[key], "{key} of {}", expected["method"]);
        }
        let (dead, names) =
            (expected["optimized_out"].as_object().unwrap(), found["optimized_out"].as_array().unwrap());
        assert!(names.len() == dead.len() && names.iter().all(|name| dead.contains_key(name.as_str().unwrap())));
    }
}

#[test]
fn every_live_local_is_recovered_and_can_be_exported() {
    for dump in [17, 21, 25].into_iter().filter_map(|release| Dump::of(release, "Victim", &[])) {
        check_victim(&dump.threads());

        let (capture, nmethods) = (dump.folder.path().join("frame"), dump.folder.path().join("nmethods.json"));
        dump.run(&[&"--export", &capture]).success();
        let decoded = deoptscope(&[&"decode", &capture]).success();
        for value in ["(mixed) = 9876543211093", "y = 9876543210124, z = 5.5, tag = \"alice\"}", "{11, 22, 33}"] {
            assert!(decoded.contains(value), "no {value} in {decoded}");
        }
        dump.run(&[&"--thread", &"worker", &"--frame", &"2", &"--export", &capture])
            .refusal(&["only a compiled frame"]);
        dump.run(&[&"--export", &dump.folder.path()]).refusal(&["is not a capture"]);
        assert_eq!(dump.run(&[&"--thread=main", &"--thread=worker"]).success().matches("\" tid ").count(), 2);
        dump.run(&[&"--thread", &"nobody"]).refusal(&["\"worker\""]);

        dump.run(&[&"--nmethods", &nmethods]).success();
        assert!(deoptscope(&[&"scopes", &nmethods, &"--method", &"Victim.outer"]).success().contains("Victim$Point"));
    }
}

fn check_parked(threads: &[Value], compiler: &str) {
    let ring = &frame(threads, "values", "Zoo.parkValues")["locals"]["ring"];
    let values = json!({
        "yes": true, "letter": 120, "small": -3, "ratio": 1.5, "latin": "café", "wide": "世界 \"😀\"", "ring": ring,
        "grid": [[0.5], ["NaN", -0.0]], "nothing": null, "type": {"description": "class java.lang.String"},
        "primitive": {"description": "class int"},
        "lone": {"class": "java.lang.String", "length": 3, "units": [97, 0xd800, 10]},
    });
    assert_eq!(frame(threads, "values", "Zoo.parkValues")["locals"], values);
    assert_eq!([&ring["fields"]["super.tag"], &ring["fields"]["tag"]], [1, 2]);

    let scalars = frame(threads, "scalars", "Zoo.scalars");
    assert_eq!(scalars["kind"], compiler);
    assert_eq!(scalars["locals"]["pair"]["fields"], json!({"a": 100, "b": 200, "c": 50.0, "d": 101, "e": "tail"}));

    let invalid = frame(threads, "invalid", "Zoo.invalid");
    assert_eq!((&invalid["deoptimized"], &invalid["locals"]["before"]), (&json!(true), &json!(13)));
    assert_eq!(frame(threads, "rebuilt", "Zoo.rebuilt")["locals"], json!({"kept": -8}));

    let blocked = frame(threads, "blocked", "Zoo.blocked");
    assert_eq!(blocked["locals"], json!({"n": 9, "half": 4.5, "big": 9_000_000_063_i64}));
    assert_eq!(json!([thread(threads, "blocked")["blocked_on"]]), thread(threads, "owner")["holds"]);
    assert_eq!(blocked["monitors"][0]["waiting"], "to lock");
    assert_eq!(frame(threads, "nested", "Zoo.parkInInitializer")["locals"], json!({"depth": 7}));
}

/// Wherever a thread was caught, its stack is whole and each value that is shown is right.
fn check_running(threads: &[Value]) {
    let mut checked = 0;
    for thread in threads.iter().filter(|thread| thread["thread"] == "busy") {
        assert_eq!(
            frames(thread).last().map(|frame| &frame["method"]),
            Some(&json!("java.lang.Thread.run")),
            "{thread}"
        );
        for locals in frames(thread).iter().map(|frame| &frame["locals"]) {
            let Some(n) = locals["n"].as_i64() else { continue };
            assert!(locals.get("triple").is_none_or(|triple| *triple == 3 * n + 1), "{thread}");
            assert!(locals.get("half").is_none_or(|half| *half == n as f64 / 2.0), "{thread}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn frames_of_every_kind_are_read_under_each_collector() {
    let safepoints = ["-XX:+UnlockDiagnosticVMOptions", "-XX:+SafepointALot", "-XX:GuaranteedSafepointInterval=1"];
    let configurations: [(u32, &str, &[&str]); 4] = [
        (17, "C2", &["-XX:+UseParallelGC"]),
        (17, "C1", &["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UseCompressedOops"]),
        (21, "C2", &[&["-XX:+UseG1GC"][..], &safepoints].concat()),
        (25, "C2", &["-XX:+UseSerialGC", "-XX:+UseCompactObjectHeaders"]),
    ];
    for (release, compiler, options) in configurations {
        let Some(dump) = Dump::of(release, "Zoo", options) else { continue };
        let threads = dump.threads();
        check_parked(&threads, compiler);
        check_running(&threads);
        let described = dump.run(&[&"--describe"]).success();
        assert!(
            described.contains("for method Zoo.invalid(LZoo$Shape;I)I (deoptimized)")
                && described.contains("entry frame")
        );
        assert_eq!(described.lines().find(|line| line.starts_with('!')), None);
    }
}

#[test]
fn virtual_threads_and_upcalls_are_followed_as_far_as_the_stack_goes() {
    let Some(dump) = Dump::of(25, "Foreign", &["--enable-native-access=ALL-UNNAMED"]) else { return };
    let threads = dump.threads();
    assert_eq!(frame(&threads, "upcall", "Foreign.sort")["locals"]["count"], 2);
    let carrier = thread(&threads, "ForkJoinPool-1-worker-1");
    assert_eq!(frames(carrier)[0]["method"], "Foreign.spin", "{carrier}");
    assert!(carrier["error"].as_str().is_some_and(|error| error.contains("frozen")), "{carrier}");
}

#[test]
fn a_crash_in_compiled_code_is_walked_from_its_signal_context() {
    let Some(dump) = Dump::prepare(17, "Zoo", "-g") else { return };
    dump.java(&["-XX:-CreateCoredumpOnCrash", "-XX:OnError=gcore %p"]).args(["Zoo", "crash"]).output().unwrap();
    let Some(dump) = dump.if_dumped() else { return };
    let threads = dump.threads();
    let main = thread(&threads, "main");
    let methods: Vec<_> = frames(main).iter().map(|frame| &frame["method"]).collect();
    assert_eq!((json!(methods), &main["crashed"]), (json!(["Zoo.crash", "Zoo.parkCrash", "Zoo.main"]), &json!(true)));
    assert_eq!((&frames(main)[0]["locals"], &frames(main)[1]["locals"]["rounds"]), (&json!({}), &json!(30000)));
}

#[test]
fn without_names_types_are_inferred_and_without_libjvm_a_sysroot_helps() {
    let Some(dump) = Dump::prepare(17, "Victim", "-g:none").and_then(|it| it.take("Victim", &[], Some("0x33"))) else {
        return;
    };
    let threads = dump.threads();
    assert_eq!(
        frame(&threads, "worker", "Victim.block")["locals"],
        json!({"#0": 1242, "#1": 9_876_543_211_093_i64, "#3": 310.5})
    );
    assert_eq!(frame(&threads, "worker", "Victim.inner")["locals"]["#2"], 310.25);

    dump.run(&[&"--sysroot", &dump.folder.path()]).refusal(&["libjvm.so", "cannot be found"]);
    assert_eq!(dump.run(&[&"--sysroot", &dump.jdk.home]).success(), dump.run(&[]).success());
    fs::write(dump.folder.path().join("libjvm.so"), "another").unwrap();
    dump.run(&[&"--sysroot", &dump.folder.path()]).refusal(&["libjvm.so", "another build"]);
}

#[test]
fn stacks_are_those_of_jhsdb() {
    let Some(dump) = Dump::of(17, "Zoo", &["-Dbusy=0"]) else { return };
    let mut jhsdb = dump.jdk.command("jhsdb");
    let output =
        jhsdb.args(["jstack", "--exe"]).arg(dump.jdk.home.join("bin/java")).arg("--core").arg(dump.path()).output();
    let text = String::from_utf8(output.unwrap().stdout).unwrap();
    // ` - Zoo.scalars(int) @bci=69, line=39 (Compiled frame)`
    let place = |line: &str| {
        let (method, rest) = line.strip_prefix(" - ")?.split_once('(')?;
        Some(format!("{method} {}", rest.split_once("@bci=")?.1.split([',', ' ']).next()?))
    };
    let theirs: Vec<_> = text.lines().filter_map(place).collect();
    if theirs.is_empty() {
        return oracle::skip("a jhsdb that can read its own JDK's cores");
    }
    let place = |frame: &Value| format!("{} {}", frame["method"].as_str().unwrap(), frame["bci"]);
    assert_eq!(dump.threads().iter().flat_map(frames).map(place).collect::<Vec<_>>(), theirs);
}

#[test]
fn what_is_not_a_supported_core_is_named() {
    deoptscope(&[&"core", &"Cargo.toml"]).refusal(&["Cargo.toml", "not an ELF core"]);
    deoptscope(&[&"core", &"crate"]).refusal(&["not a regular file"]);
    let Some(dump) = Dump::of(17, "Victim", &["-XX:+UseShenandoahGC"]) else { return };
    let ran = dump.run(&[]);
    assert!(ran.stderr.contains("Shenandoah is not supported") && ran.success().contains("stamp = 9876543211093"));
    fs::File::options().write(true).open(dump.path()).unwrap().set_len(1 << 20).unwrap();
    dump.run(&[]).refusal(&["truncated"]);
}

/// Where the word at `address` is in an ELF core that starts with `head`.
fn file_offset(head: &[u8], address: u64) -> u64 {
    let word = |at: usize| u64::from_le_bytes(*head[at..].first_chunk().unwrap());
    let headers = (0..word(56) as u16 as usize).map(|index| word(32) as usize + 56 * index);
    let holds = |&at: &usize| word(at) as u32 == 1 && (word(at + 16)..word(at + 16) + word(at + 32)).contains(&address);
    headers.into_iter().find(holds).map(|at| word(at + 8) + address - word(at + 16)).unwrap()
}

#[test]
fn a_damaged_word_spoils_only_what_depends_on_it() {
    let Some(dump) = Dump::of(17, "Victim", &[]) else { return };
    let mut core = fs::File::options().read(true).write(true).open(dump.path()).unwrap();
    let mut head = vec![0; 1 << 16];
    std::io::Read::read_exact(&mut core, &mut head).unwrap();
    let described = dump.run(&[&"--describe", &"--thread", &"worker"]).success();
    let hex = |text: &str| u64::from_str_radix(text, 16).ok();
    let word =
        |line: &str| Some((hex(line.get(3..19)?)?, hex(line.get(23..39)?)?, line.get(40..).unwrap_or("").to_owned()));
    let words: Vec<_> = described.lines().filter_map(word).collect();
    let mut with = |(address, original, _): &(u64, u64, String), damaged: u64, form: &str| {
        let mut put = |bits: u64| {
            core.seek(SeekFrom::Start(file_offset(&head, *address)))
                .and_then(|_| core.write_all(&bits.to_le_bytes()))
                .unwrap();
        };
        put(damaged);
        let text = dump.run(&[&form]).success();
        put(*original);
        text
    };

    let method_of_block = words.iter().skip_while(|word| !word.2.contains("method Victim.block")).nth(3).unwrap();
    let text = with(method_of_block, 8, "--depth=1");
    assert!(text.contains("#2 ?(") && text.contains("mixed = 9876543211093"), "{text}");
    let return_address = words.iter().find(|word| word.2 == "return address").unwrap();
    assert!(
        with(return_address, 0x1234, "--describe").contains("<cannot be walked: pc 0x1234 is not in the code cache>")
    );

    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..40 {
        let (target, other) = (random.choice(&words).unwrap(), random.choice(&words).unwrap());
        let damaged = random.choice([other.0, other.1, target.1 ^ 8, 0, u64::MAX]).unwrap();
        assert!(with(target, damaged, ["--json", "--describe"][round % 2]).contains("Victim.main"));
    }
}
