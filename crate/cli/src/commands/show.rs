//! `deoptscope show`.

use std::collections::BTreeSet;
use std::io::Write;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use deopt::stack::{Arch, StackImage};
use engine::{Compilation, Deopt, DeviceKind, Run, Watcher};
use serde::Serialize;
use vm::Vm;

use crate::options::ProgramArgs;
use crate::output;
use crate::session::{self, Console};

#[derive(Copy, Clone, PartialEq, Eq, clap::ValueEnum)]
enum Stage {
    /// The kernel's method and those inlined into it
    Bytecode,
    /// The graph after each of the compiler's passes
    Ir,
    /// Each call, and why it was or was not inlined
    Inlining,
    /// The device's code
    Hsail,
    /// The PcDescs and ScopeDescs
    Scopes,
    /// The frames of its first deopt, word by word, as HotSpot lays them out
    Stack,
}

/// Print one stage of each compilation of a program's kernels
#[derive(clap::Args)]
#[command(after_help = "Examples:
  deoptscope show hsail Kernel.java --compilation 1 > kernel.hsail
  deoptscope show ir example:VirtualObjects")]
pub struct Args {
    stage: Stage,

    #[command(flatten)]
    program: ProgramArgs,

    /// Show only this compilation, counting from 1 over the whole run
    #[arg(long, value_name = "N")]
    compilation: Option<std::num::NonZeroUsize>,

    /// For `stack`: the work-item whose deopt to show
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    workitem: Option<i32>,

    /// For `stack`: x86-64, aarch64 or sparc-v9
    #[arg(long, default_value_t)]
    arch: Arch,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Shown {
    compilation: usize,
    kernel: String,
    cause: String,
    text: String,
}

pub fn run(args: Args) -> Result<()> {
    let project = args.program.load()?.project;
    ensure!(project.options.device != DeviceKind::None, "with --device none nothing is compiled; leave it out");
    let program = session::build(&project)?;
    let mut host = session::host(&project)?;
    host.compiler.dump_passes = args.stage == Stage::Ir;
    let (mut run, mut seen) = (Run::new(&program, &project, host)?, Compilations { args: &args, seen: Vec::new() });
    session::drive(&mut run, &mut seen, Console::Hidden)?;
    let (seen, wanted) = (seen.seen, args.compilation.map(usize::from));
    ensure!(run.launches() > 0, session::no_kernel(&program, &project));
    ensure!(!seen.is_empty(), "every launch ended during its warm-up, so nothing was compiled; try --warmup 0");
    ensure!(wanted <= Some(seen.len()), "--compilation is too large: the run has only {}", seen.len());

    let mut shown = Vec::new();
    for (number, seen) in (1..).zip(seen).filter(|(number, _)| wanted.is_none_or(|wanted| wanted == *number)) {
        let (kernel, cause) = (seen.compilation.kernel.to_string(), seen.compilation.cause.to_string());
        shown.extend(text(args.stage, run.vm(), seen)?.map(|text| Shown { compilation: number, kernel, cause, text }));
    }
    if shown.is_empty() {
        let who = args
            .workitem
            .map_or("no work-item deoptimized".to_owned(), |n| format!("work-item {n} did not deoptimize"));
        bail!("{who}, so there are no frames; --force-deopt 1 makes some do");
    }
    if args.json {
        return output::print_json(&serde_json::json!({ "compilations": shown }));
    }
    output::print(|out| match &shown[..] {
        // With no heading, a pc is a byte offset in the output.
        [only] => Ok(out.write_all(only.text.as_bytes())?),
        all => all.iter().try_for_each(|Shown { compilation, kernel, cause, text }| {
            Ok(writeln!(out, "// Compilation {compilation}: {kernel}, because {cause}\n{text}")?)
        }),
    })
}

struct Seen {
    compilation: Rc<Compilation>,
    stack: Option<String>,
}

struct Compilations<'a> {
    args: &'a Args,
    seen: Vec<Seen>,
}

impl Watcher for Compilations<'_> {
    fn compiled(&mut self, _: &Vm, compilation: &Rc<Compilation>) {
        self.seen.push(Seen { compilation: compilation.clone(), stack: None });
    }

    fn rebuilt(&mut self, _: &Vm, deopt: &Deopt) {
        let is_wanted = self.args.stage == Stage::Stack && self.args.workitem.is_none_or(|n| n == deopt.workitem);
        let is_its = |seen: &&mut Seen| Rc::ptr_eq(&seen.compilation, &deopt.dispatch.compilation);
        if is_wanted && let Some(seen) = self.seen.iter_mut().rfind(is_its) {
            let (workitem, reason) = (deopt.workitem, deopt.site.reason);
            let image = || StackImage::of(self.args.arch, deopt.frames);
            seen.stack.get_or_insert_with(|| format!("Work-item {workitem}, {reason}\n{}", image()));
        }
    }
}

fn text(stage: Stage, vm: &Vm, Seen { compilation, stack }: Seen) -> Result<Option<String>> {
    let compiled = &compilation.compiled;
    Ok(Some(match stage {
        Stage::Stack => return Ok(stack),
        Stage::Bytecode => {
            let mut listed = BTreeSet::new();
            let methods = compiled.tree.scopes.iter().filter(|scope| listed.insert(scope.method));
            methods.map(|scope| bytecode(vm.method(scope.method))).collect::<Result<Vec<_>>>()?.join("\n")
        }
        Stage::Ir => compiled.passes.iter().map(|pass| format!("// After {}\n{}\n", pass.name, pass.text)).collect(),
        Stage::Inlining => compiled.tree.to_string(),
        Stage::Hsail => compiled.text.text.clone(),
        Stage::Scopes => compilation.info.listing()?,
    }))
}

fn bytecode(method: &vm::Method) -> Result<String> {
    let (mut out, mut last_line) = (Vec::new(), None);
    writeln!(out, "{method}{}", method.descriptor)?;
    for insn in method.code().into_iter().flat_map(|code| bytecode::listing(&method.file, code)) {
        let starts_line = std::mem::replace(&mut last_line, insn.line) != insn.line;
        let line = insn.line.filter(|_| starts_line).map(|line| format!("line {line}")).unwrap_or_default();
        writeln!(out, "  {line:10}{:indent$}{insn}", "", indent = 5 - insn.bci.to_string().len())?;
    }
    Ok(String::from_utf8(out)?)
}
