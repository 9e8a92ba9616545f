//! Compiles cases, and runs them with every launch in the interpreter.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vm::{Exit, Options, Stream, ThreadId, Vm};

pub type Classes = BTreeMap<String, Vec<u8>>;

/// Enough for every case.
pub const FUEL: u64 = 1 << 32;

/// The classes of `sources`, which are in the unnamed package; `None` after reporting a skip.
pub fn compile(version: u32, sources: &[PathBuf], options: &[&str]) -> Option<Classes> {
    let out = tempfile::tempdir().unwrap();
    oracle::jdk(version)?.compile(sources, options, out.path());
    Some(oracle::files_in(out.path(), ".class").iter().map(|path| (stem(path), fs::read(path).unwrap())).collect())
}

/// The classes of a program whose main class is `Main`.
pub fn compile_text(source: &str) -> Option<Classes> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Main.java");
    fs::write(&path, source).unwrap();
    compile(17, &[path], &["-g"])
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

pub fn new_vm(classes: &Classes, options: Options) -> Vm {
    let mut vm =
        Vm::new(Rc::new(library::Library), Rc::new(classes.clone()), Options { max_heap: 32 << 20, ..options });
    vm.close_input();
    vm
}

/// Runs `main` to its end, or until it has used `fuel`. `launch` runs the work-items of each launch.
pub fn drive(vm: &mut Vm, main: ThreadId, fuel: u64, mut launch: impl FnMut(&mut Vm, u64) -> Exit) -> Exit {
    loop {
        let exit = match vm.run(main, fuel.saturating_sub(vm.work()), None) {
            Exit::Launch => launch(vm, fuel),
            exit => exit,
        };
        match exit {
            Exit::Returned => vm.finish_launch(None),
            Exit::Threw(exception) => vm.finish_launch(Some(exception)),
            Exit::OutOfFuel if vm.work() < fuel => {}
            exit => return exit,
        }
    }
}

/// Runs a launch's work-items in order on one thread.
pub fn serially(vm: &mut Vm, fuel: u64) -> Exit {
    let launch = vm.launch_arguments().unwrap();
    vm.spawn_work_items(launch.from, launch.to).map_or_else(Exit::Failed, |thread| finish(vm, thread, fuel))
}

pub fn finish(vm: &mut Vm, thread: ThreadId, fuel: u64) -> Exit {
    loop {
        match vm.run(thread, 10_000, None) {
            Exit::OutOfFuel if vm.work() < fuel => {}
            exit => return exit,
        }
    }
}

pub fn text(vm: &Vm, stream: Stream) -> String {
    let chunks = vm.output().iter().filter(|output| output.stream == stream);
    String::from_utf8_lossy(&chunks.flat_map(|output| output.bytes.clone()).collect::<Vec<_>>()).into_owned()
}
