//! The page's [`Setup`] and [`Shared`], to and from the engine's project and link.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use engine::{ByteEdit, File, ForcedGuard, Link, Options, Project, Registers};

use crate::Error;
use crate::view::{Edit, EditTarget, Forced, GuardName, InputFile, Position, Settings, Setup, Shared};

impl From<File> for InputFile {
    fn from(File { name, bytes }: File) -> InputFile {
        match str::from_utf8(&bytes).ok().filter(|_| name.ends_with(".java")) {
            Some(text) => InputFile { content: text.to_owned(), name, binary: false },
            None => InputFile { content: STANDARD.encode(bytes), name, binary: true },
        }
    }
}

impl TryFrom<InputFile> for File {
    type Error = Error;

    fn try_from(InputFile { name, content, binary }: InputFile) -> Result<File, Error> {
        let bytes = if binary { STANDARD.decode(content) } else { Ok(content.into_bytes()) };
        Ok(File { bytes: bytes.map_err(|error| Error(format!("{name}: {error}")))?, name })
    }
}

impl From<Project> for Setup {
    fn from(Project { files, main, args, options, forced, edits }: Project) -> Setup {
        let Options {
            warmup, registers, prune_dead, force_deopt, inline_data, instrument, trace_method_handles, ..
        } = options;
        let options = Settings {
            warmup,
            s_registers: registers.s(),
            d_registers: registers.d(),
            prune_dead,
            force_deopt: force_deopt.map(|seed| seed.to_string()),
            inline_data,
            instrument,
            trace_method_handles,
            main,
            args,
        };
        let force = |ForcedGuard { launch, workitem, method, bci, reason }| Forced {
            launch,
            workitem,
            guard: GuardName { method, bci, reason },
        };
        let edit = |ByteEdit { launch, workitem, target, offset, byte }| {
            let target = if target == engine::EditTarget::Record { EditTarget::Record } else { EditTarget::Scopes };
            Edit { launch, workitem, target, offset, byte }
        };
        Setup {
            files: files.into_iter().map(InputFile::from).collect(),
            options,
            forced: forced.into_iter().map(force).collect(),
            edits: edits.into_iter().map(edit).collect(),
        }
    }
}

impl TryFrom<Setup> for Project {
    type Error = Error;

    fn try_from(Setup { files, options, forced, edits }: Setup) -> Result<Project, Error> {
        let Settings {
            warmup,
            s_registers,
            d_registers,
            prune_dead,
            force_deopt,
            inline_data,
            instrument,
            trace_method_handles,
            main,
            args,
        } = options;
        let options = Options {
            warmup,
            registers: Registers::new(s_registers, d_registers).map_err(Error::of)?,
            prune_dead,
            force_deopt: force_deopt.map(|seed| seed.parse()).transpose().map_err(Error::of)?,
            inline_data,
            instrument,
            trace_method_handles,
            ..Options::default()
        };
        let force = |Forced { launch, workitem, guard: GuardName { method, bci, reason } }| ForcedGuard {
            launch,
            workitem,
            method,
            bci,
            reason,
        };
        let edit = |Edit { launch, workitem, target, offset, byte }| {
            let target =
                if target == EditTarget::Record { engine::EditTarget::Record } else { engine::EditTarget::Scopes };
            ByteEdit { launch, workitem, target, offset, byte }
        };
        Ok(Project {
            files: files.into_iter().map(File::try_from).collect::<Result<_, _>>()?,
            main,
            args,
            options,
            forced: forced.into_iter().map(force).collect(),
            edits: edits.into_iter().map(edit).collect(),
        })
    }
}

impl From<Link> for Shared {
    fn from(link: Link) -> Shared {
        Shared { setup: link.project.into(), position: Position::parse(&link.position) }
    }
}

impl TryFrom<Shared> for Link {
    type Error = Error;

    fn try_from(shared: Shared) -> Result<Link, Error> {
        Ok(Link { project: shared.setup.try_into()?, position: shared.position.to_string() })
    }
}
