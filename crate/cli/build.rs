//! Lists examples/*.java, so that an installed `deoptscope` has them built in, and sizes the stack on Windows.

use std::path::Path;
use std::{env, fs, io};

/// What Linux and macOS give the main thread. Windows gives it 1 MB, and deeply nested Java takes up to 4 to compile.
const STACK_BYTES: u32 = 8 << 20;

/// Windows reads the size from the executable and commits pages only as they are touched.
fn reserve_stack() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "windows" {
        let option = if target("ENV") == "msvc" { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{STACK_BYTES}");
    }
}

fn main() -> io::Result<()> {
    reserve_stack();
    let folder = Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it")).join("../../examples");
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".java")) {
            entries.push(format!("({name:?}, include_str!({path:?})),"));
        }
    }
    entries.sort();
    let list = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("examples.rs");
    fs::write(list, format!("&[{}]", entries.concat()))
}
