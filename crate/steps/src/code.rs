//! The bytecode and HSAIL listings of a story, and how their lines and the source's belong together.

use bytecode::{Bci, ClassFile};
use debuginfo::MethodName;
use hsail::InstId;

use crate::script::Spot;
use crate::view::{CodeLine, GuardName, SourceLine, Variable};
use crate::words::simple_name;

struct Listed {
    name: MethodName,
    code: bytecode::Code,
    /// The source file, if the method is the user's.
    file: Option<String>,
    /// The line of its first instruction in the listing.
    first: u32,
    bcis: Vec<Bci>,
}

#[derive(Default)]
pub struct Code {
    pub bytecode: Vec<CodeLine>,
    pub hsail: Vec<CodeLine>,
    methods: Vec<Listed>,
    /// The line of each HSAIL instruction.
    inst_lines: Vec<u32>,
}

/// A method's name for a sentence or a title: `share`, or `new Point` for a constructor.
pub fn short_name(method: &MethodName) -> String {
    match method.name.as_str() {
        "<init>" => format!("new {}", simple_name(&method.class)),
        name => name.to_owned(),
    }
}

/// [`short_name`] as code, or plain words for a lambda.
pub fn spoken_name(method: &MethodName) -> String {
    let is_library = method.class.starts_with("java/") || method.class.starts_with("jdk/");
    match (is_library, method.name.starts_with("lambda$")) {
        (false, true) => "the lambda".to_owned(),
        (false, false) => format!("`{}`", short_name(method)),
        (true, _) => format!("the library's `{}.{}`", simple_name(&method.class), method.name),
    }
}

impl Code {
    fn listed(&self, name: &MethodName) -> Option<&Listed> {
        self.methods.iter().find(|listed| listed.name == *name)
    }

    /// Adds a method of `class` to the bytecode listing, unless it is there already or has no code.
    pub fn list_method(&mut self, class: &ClassFile, name: &MethodName, is_users: bool) {
        let code = class.method(&name.name, &name.descriptor).and_then(|method| method.code.as_ref());
        let Some(code) = code.filter(|_| self.listed(name).is_none()) else { return };
        let file = class.source_file.as_deref().filter(|_| is_users).map(str::to_owned);
        let text = match file {
            Some(_) => short_name(name),
            None => format!("{}.{}", simple_name(&name.class), name.name),
        };
        self.bytecode.push(CodeLine { text, heading: true, ..CodeLine::default() });
        let first = self.bytecode.len() as u32;
        let lines = bytecode::listing(class, code);
        for (index, line) in (first..).zip(&lines) {
            let source = file.clone().zip(line.line).map(|(file, line)| SourceLine { file, line: line.into() });
            let text = format!("{:>2}: {} {}", line.bci.0, line.mnemonic, line.operands).trim_end().to_owned();
            self.bytecode.push(CodeLine { text, source, bytecode: Some(index), ..CodeLine::default() });
        }
        let bcis = lines.iter().map(|line| line.bci).collect();
        self.methods.push(Listed { name: name.clone(), code: code.clone(), file, first, bcis });
    }

    /// Lists a kernel's text.
    pub fn list_hsail(&mut self, text: &str) {
        let line = |text: &str| {
            let heading = text.starts_with('@');
            CodeLine { text: text.trim_start().replace('\t', " "), heading, ..CodeLine::default() }
        };
        self.hsail = text.lines().map(line).collect();
    }

    /// Says on which line of that text the next instruction is, and what it was compiled from.
    pub fn place_inst(&mut self, line: u32, origin: Spot) {
        self.inst_lines.push(line);
        let listed = &mut self.hsail[line as usize];
        (listed.source, listed.bytecode) = (origin.source, origin.bytecode);
    }

    /// Marks an instruction as a guard that can be made to fail.
    pub fn mark_guard(&mut self, inst: InstId, guard: GuardName) {
        self.hsail[self.inst_lines[inst.0 as usize] as usize].guard = Some(guard);
    }

    /// Where a chain of calls is, given innermost first. The source line is that of the innermost which has one.
    pub fn spot<'a>(&self, chain: impl IntoIterator<Item = (&'a MethodName, i32)>) -> Spot {
        let mut spot = Spot::default();
        for line in chain.into_iter().filter_map(|(method, bci)| self.line_of(method, bci)) {
            spot.bytecode.get_or_insert(line);
            spot.source = spot.source.take().or_else(|| self.bytecode[line as usize].source.clone());
        }
        spot
    }

    fn line_of(&self, method: &MethodName, bci: i32) -> Option<u32> {
        let listed = self.listed(method)?;
        Some(listed.first + listed.bcis.binary_search(&Bci(bci.max(0).try_into().ok()?)).ok()? as u32)
    }

    /// The instruction at `bci` without its operands: `iaload`.
    pub fn mnemonic(&self, method: &MethodName, bci: i32) -> Option<&str> {
        self.bytecode[self.line_of(method, bci)? as usize].text.split_whitespace().nth(1)
    }

    pub fn spot_of_inst(&self, inst: InstId) -> Spot {
        let line = self.inst_lines[inst.0 as usize];
        let listed = &self.hsail[line as usize];
        Spot { source: listed.source.clone(), bytecode: listed.bytecode, hsail: Some(line) }
    }

    /// An HSAIL instruction without its semicolon and comment.
    pub fn inst_text(&self, inst: InstId) -> &str {
        let text = &self.hsail[self.inst_lines[inst.0 as usize] as usize].text;
        text.split_once(';').map_or(text, |(inst, _)| inst)
    }

    /// The lines of the user's source on which a method's variable may be named.
    pub fn variable(&self, method: &MethodName, name: &str) -> Option<Variable> {
        let listed = self.listed(method)?;
        let lines = || listed.code.lines.iter().map(|entry| u32::from(entry.line));
        // A parameter is declared on the line before the first that has code.
        let (first_line, last_line) = (lines().min()?.saturating_sub(1), lines().max()?);
        Some(Variable { name: name.to_owned(), file: listed.file.clone()?, first_line, last_line })
    }
}
