//! What is remembered of a kernel between dispatches, and when it is compiled again.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use debuginfo::{DebugInfo, MethodName};
use deopt::{Action, Reason};
use device::{Device, LoadedKernel};
use jit::{Compiled, Forcing, Site, Speculation};
use vm::{ClassId, MethodId, Profile, Vm};

use crate::{Entry, InlineData, Rebuilder, RunError};

/// After this many invalidations, a kernel is compiled with all of its branches.
const SPECULATING_COMPILATIONS: u32 = 8;
/// After this many, its code stays whatever the records ask for.
const MAX_INVALIDATIONS: u32 = 16;
/// How many compilations for different classes of arguments are kept side by side.
const MAX_VERSIONS: usize = 16;

/// One compilation of a kernel, and its place in the kernel's history.
#[derive(Debug)]
pub struct Compilation {
    /// The kernel's name, as in [`crate::LaunchInfo`].
    pub kernel: Rc<str>,
    /// Counts from 1, for each kernel.
    pub number: u32,
    pub cause: Cause,
    /// Whether branches that the profile never saw were left out.
    pub speculates: bool,
    pub compiled: Compiled,
    /// The tables of `compiled`, as the rebuild shares them.
    pub info: Arc<DebugInfo>,
}

/// Why a kernel was compiled. It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    FirstLaunch,
    /// These sites of the code before asked for it.
    Deopts(Vec<Failure>),
    /// A new class ended something that the code before assumed.
    NewClass,
    /// A captured value has another class, or is null.
    OtherArguments,
    /// Other guards are forced to fail.
    OtherForcing,
}

/// A site whose failure invalidated the code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The innermost method, as `Outer$Inner.name`.
    pub method: String,
    pub bci: u16,
    pub reason: Reason,
    /// See [`Site::why`].
    pub why: String,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstLaunch => f.write_str("it is the kernel's first launch"),
            Self::NewClass => f.write_str("a newly used class ended an assumption about the class hierarchy"),
            Self::OtherArguments => f.write_str("a captured value has another class"),
            Self::OtherForcing => f.write_str("other guards are forced to fail"),
            Self::Deopts(failures) => failures.iter().enumerate().try_for_each(|(index, failure)| {
                let Failure { method, bci, why, .. } = failure;
                write!(f, "{}{why} ({method} @ {bci})", if index == 0 { "" } else { "; " })
            }),
        }
    }
}

/// A compilation that is loaded on a device.
pub struct Code {
    pub compilation: Rc<Compilation>,
    pub(crate) loaded: Box<dyn LoadedKernel>,
    pub(crate) rebuilder: Rebuilder,
}

impl Code {
    /// Loads a compilation that was made for `vm`, or for one that `vm` is a clone of.
    pub fn install(vm: &Vm, compilation: Rc<Compilation>, device: &mut dyn Device) -> Result<Code, RunError> {
        let loaded = device.load(&compilation.compiled.kernel)?;
        Ok(Code { loaded, rebuilder: Rebuilder::new(vm, compilation.info.clone()), compilation })
    }
}

struct Version {
    argument_classes: Vec<Option<ClassId>>,
    forcing: Forcing,
    code: Code,
}

pub(crate) struct Kernel {
    pub name: Rc<str>,
    pub profile: Profile,
    /// Whether it has been launched before.
    pub is_warm: bool,
    pub was_profiled: bool,
    /// How many work-items the next dispatch takes at most.
    pub window: u32,
    /// The bytes that the next dispatch may allocate.
    pub allocation_area: u64,
    pub root: MethodId,
    failed: Vec<Speculation>,
    /// The last is the one in use.
    versions: Vec<Version>,
    /// Why the versions must go before the next dispatch.
    failures: Vec<Failure>,
    compilations: u32,
    invalidations: u32,
}

impl Kernel {
    pub fn new(name: String, root: MethodId) -> Kernel {
        Kernel {
            name: name.into(),
            profile: Profile::default(),
            is_warm: false,
            was_profiled: false,
            window: u32::MAX,
            allocation_area: 256 << 10,
            root,
            failed: Vec::new(),
            versions: Vec::new(),
            failures: Vec::new(),
            compilations: 0,
            invalidations: 0,
        }
    }

    /// The code of the last dispatch, or the one that [`Self::select`] or [`Self::compile`] has chosen since.
    pub fn code(&mut self) -> &mut Code {
        &mut self.versions.last_mut().expect("a kernel is compiled before it is dispatched").code
    }

    /// Chooses code that fits `entry` and is still valid, or says why there is none.
    pub fn select(&mut self, vm: &Vm, entry: &Entry, forcing: &Forcing) -> Result<(), Cause> {
        if !self.failures.is_empty() {
            self.versions.clear();
            self.invalidations += 1;
            return Err(Cause::Deopts(std::mem::take(&mut self.failures)));
        }
        let classes = entry.argument_classes(vm);
        let fits = |version: &Version| version.argument_classes == classes && version.forcing == *forcing;
        let Some(index) = self.versions.iter().rposition(fits) else {
            return Err(match self.versions.last() {
                None => Cause::FirstLaunch,
                Some(last) if last.argument_classes == classes => Cause::OtherForcing,
                Some(_) => Cause::OtherArguments,
            });
        };
        self.versions[index..].rotate_left(1);
        if self.code().compilation.compiled.assumptions.iter().all(|assumption| vm.holds(assumption)) {
            return Ok(());
        }
        self.versions.pop();
        Err(Cause::NewClass)
    }

    /// Compiles for `entry`, and chooses the result. Objects may move.
    pub fn compile(
        &mut self,
        vm: &mut Vm,
        entry: &Entry,
        cause: Cause,
        (options, inline_data): (&jit::Options, &mut InlineData),
        device: &mut dyn Device,
    ) -> Result<(), RunError> {
        let argument_classes = entry.argument_classes(vm);
        let speculates = self.was_profiled && self.invalidations < SPECULATING_COMPILATIONS;
        let root = vm.method(self.root);
        let replay = inline_data.calls_for(MethodName::new(root.class_name(), &root.name, &root.descriptor));
        let request = jit::Request {
            root: self.root,
            argument_classes: &argument_classes,
            profile: &self.profile,
            speculate: speculates,
            failed: &self.failed,
            replay: replay.as_deref(),
            options,
        };
        let compiled = jit::compile(&vm.ci(), &request);
        self.compilations += 1;
        let (kernel, number, info) = (self.name.clone(), self.compilations, Arc::new(compiled.debug_info.clone()));
        let code =
            Code::install(vm, Rc::new(Compilation { kernel, number, cause, speculates, compiled, info }), device)?;
        if self.versions.len() == MAX_VERSIONS {
            self.versions.remove(0);
        }
        self.versions.push(Version { argument_classes, forcing: options.forcing.clone(), code });
        Ok(())
    }

    /// Honours the action of a site of `compiled` that has fired.
    pub fn note_deopt(&mut self, compiled: &Compiled, site: &Site) {
        if site.action == Action::None
            || self.invalidations >= MAX_INVALIDATIONS
            || self.failed.contains(&site.speculation)
        {
            return;
        }
        self.failed.push(site.speculation);
        let method = compiled.tree[site.position.scope].name.java_name();
        self.failures.push(Failure {
            method,
            bci: site.position.bci.0,
            reason: site.reason,
            why: site.why.to_string(),
        });
    }

    /// Whether the next dispatch compiles anew, so that it is worth profiling what the interpreter runs.
    pub fn wants_profile(&self) -> bool {
        self.compilations == 0 || !self.failures.is_empty()
    }
}
