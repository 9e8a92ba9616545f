//! The program cache, and what crosses the bus.

use std::fs;
use std::time::Duration;

use device::Device;
use device::opencl::{OpenCl, Traffic};

use crate::dispatch::store_ids;
use crate::{grid, installed, run, vectorising_after, words};

#[test]
fn a_built_program_is_reused_unless_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let compilations = || {
        let mut device = installed(OpenCl::open(Some(folder.path().join("cache"))))?;
        let mut memory = [0; 12];
        run(&mut *device.load(&store_ids()).unwrap(), grid(3), &mut memory).unwrap();
        assert_eq!(words(&memory), [0, 1, 2]);
        Some(device.compilations())
    };
    let Some(first) = compilations() else { return };
    assert_eq!((first, compilations()), (1, Some(0)));
    let path = &oracle::files_in(&folder.path().join("cache"), "")[0];
    let whole = fs::read(path).unwrap();
    fs::write(path, &whole[..whole.len() - 100]).unwrap();
    assert_eq!([compilations(), compilations()], [Some(1), Some(0)]);
}

#[test]
fn only_changed_pages_are_copied() {
    const PAGE: u64 = 4096;
    let Some(mut device) = installed(OpenCl::open_with_own_memory(None)) else { return };
    let (mut loaded, mut memory) = (device.load(&store_ids()).unwrap(), vec![0xff; 100 * PAGE as usize]);
    run(&mut *loaded, grid(2048), &mut memory).unwrap();
    assert_eq!(device.traffic(), Traffic { to_device: 100 * PAGE, to_host: 2 * PAGE + 8 });
    memory[400..404].fill(0);
    memory.extend([7; 4]);
    run(&mut *loaded, grid(10), &mut memory).unwrap();
    assert_eq!(device.traffic(), Traffic { to_device: 101 * PAGE + 4, to_host: 3 * PAGE + 16 });
    assert_eq!([99, 100, 2047, 2048].map(|index| words(&memory)[index]), [99, 0, 2047, u32::MAX]);
}

#[test]
fn a_kernel_is_vectorised_in_the_middle_of_a_dispatch() {
    let Some(mut device) = vectorising_after(Duration::from_nanos(1)) else { return };
    let mut memory = vec![0xff; 4 * 5001];
    run(&mut *device.load(&store_ids()).unwrap(), grid(5000), &mut memory).unwrap();
    assert!(words(&memory).into_iter().eq((0..5000).chain([u32::MAX])));
    assert!(device.compilations() == 2 || !device.name().contains("pthread"));
}
