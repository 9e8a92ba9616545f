//! Starts a small JVM and dumps it. The core is deleted when the test ends.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard};

use oracle::Jdk;
use serde_json::Value;
use tempfile::TempDir;

use crate::Ran;

/// gcore writes out reserved memory too, so the limits keep a core at about 400 MB.
const SMALL: [&str; 5] =
    ["-Xbatch", "-Xmx32m", "-Xss256k", "-XX:ReservedCodeCacheSize=16m", "-XX:CompressedClassSpaceSize=16m"];
const INTERPRETED: [&str; 3] = ["Victim::block", "Victim::work", "Zoo::park*"];

/// One core at a time is on the disk.
static TURN: Mutex<()> = Mutex::new(());

pub struct Dump {
    pub jdk: Jdk,
    pub folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Dump {
    /// Compiles one program of `tests/cases/core`; `None` if a tool is missing.
    pub fn prepare(release: u32, class: &str, debug_option: &str) -> Option<Dump> {
        if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
            oracle::skip("Linux on x86-64");
            return None;
        }
        let (jdk, _) = (oracle::jdk(release)?, oracle::tool("gcore")?);
        let dump =
            Dump { jdk, _turn: TURN.lock().unwrap_or_else(|it| it.into_inner()), folder: TempDir::new().unwrap() };
        dump.jdk.compile(&oracle::cases("core", &format!("{class}.java")), &[debug_option], dump.folder.path());
        Some(dump)
    }

    /// Runs `class` until it says that it is ready, and dumps it.
    pub fn of(release: u32, class: &str, options: &[&str]) -> Option<Dump> {
        Dump::prepare(release, class, "-g")?.take(class, options, None)
    }

    pub fn java(&self, options: &[&str]) -> Command {
        let mut java = self.jdk.command("java");
        java.args(SMALL)
            .arg("-XX:CompileCommand=quiet")
            .args(INTERPRETED.map(|it| format!("-XX:CompileCommand=exclude,{it}")));
        java.args(options).args(["-cp", "."]).env("MALLOC_ARENA_MAX", "1").current_dir(&self.folder);
        java
    }

    /// `filter` is the process's `coredump_filter`.
    pub fn take(self, class: &str, options: &[&str], filter: Option<&str>) -> Option<Dump> {
        let mut jvm = self.java(options).arg(class).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(jvm.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "ready"));
        if let Some(filter) = filter {
            fs::write(format!("/proc/{}/coredump_filter", jvm.id()), filter).unwrap();
        }
        Command::new("gcore").arg(jvm.id().to_string()).current_dir(&self.folder).output().unwrap();
        jvm.kill().unwrap();
        jvm.wait().unwrap();
        self.if_dumped()
    }

    pub fn if_dumped(self) -> Option<Dump> {
        if self.find().is_none() {
            oracle::skip("a gcore that may trace other processes");
        }
        self.find().map(|_| self)
    }

    fn find(&self) -> Option<PathBuf> {
        let is_core = |path: &PathBuf| path.file_stem().is_some_and(|stem| stem == "core");
        oracle::files_in(self.folder.path(), "").into_iter().find(is_core)
    }

    pub fn path(&self) -> PathBuf {
        self.find().unwrap()
    }

    /// Runs `deoptscope core` on it.
    pub fn run(&self, args: &[&dyn AsRef<OsStr>]) -> Ran {
        crate::finish(crate::command().arg("core").arg(self.path()).args(args.iter().map(|arg| arg.as_ref())))
    }

    pub fn threads(&self) -> Vec<Value> {
        let json: Value = self.run(&[&"--json"]).success().parse().unwrap();
        json["threads"].as_array().unwrap().clone()
    }
}
