//! Writes the methods of a random program: scopes, control flow and calls. Expressions come from the grammar.
//!
//! Every method has `seed`, the work-item, and `h`, a digest of what it has seen. Each statement is a line of its own,
//! so that a failing program can be shrunk by lines.

use fastrand::Rng;

use super::KERNELS;
use super::grammar::{Piece, pieces, templates};

/// A symbol of the grammar that is a type, how Java spells it, and how a variable `#` of it goes into the digest.
type Type = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const TYPES: &[Type] = &[
    ("int", "int", "#"), ("int", "int", "#"), ("int", "int", "#"), ("long", "long", "#"), ("long", "long", "#"),
    ("boolean", "boolean", "(# ? 1 : 0)"), ("byte", "byte", "#"), ("char", "char", "#"), ("short", "short", "#"),
    ("float", "float", "Float.hashCode(#)"), ("double", "double", "Double.hashCode(#)"),
    ("Integer", "Integer", "#"), ("Long", "Long", "#"), ("Double", "Double", "#.hashCode()"),
    ("Character", "Character", "#"), ("Boolean", "Boolean", "(# ? 1 : 0)"),
    ("Point", "Point", "#.x"), ("Point", "Point", "#.l"), ("Point", "Point", "#.nextOrSelf().x"),
    ("Pair", "Pair", "#.b()"), ("Shape", "Shape", "#.area(1)"), ("Object", "Object", "(# instanceof Point ? 1 : 0)"),
    ("ints", "int[]", "#[1]"), ("longs", "long[]", "#[0]"), ("bytes", "byte[]", "#[3]"),
    ("doubles", "double[]", "(long) #[0]"), ("objects", "Object[]", "(#[0] == null ? 1 : 0)"),
];

/// How deep expressions and blocks nest.
const EXPRESSION_DEPTH: u8 = 2;
const BLOCK_DEPTH: u8 = 3;

struct Variable {
    name: String,
    ty: Type,
    is_final: bool,
}

struct Helper {
    name: String,
    parameters: Vec<Type>,
    result: Type,
}

struct Writer {
    random: Rng,
    text: String,
    indent: usize,
    names: u32,
    variables: Vec<Variable>,
    /// The methods that the one being written may call.
    helpers: Vec<Helper>,
    /// The labels of the loops round the statement being written.
    loops: Vec<String>,
    /// The type that the method being written returns, unless it is a kernel.
    result: Option<Type>,
    /// How many more statements the method may have.
    budget: u32,
}

pub fn program(random: Rng) -> String {
    let text = include_str!("Prelude.java").to_owned();
    let (variables, helpers, loops) = Default::default();
    let mut writer = Writer { random, text, indent: 1, names: 0, variables, helpers, loops, result: None, budget: 0 };
    (0..KERNELS).for_each(|kernel| writer.kernel(kernel));
    writer.line("public static void main(String[] args) {");
    (0..KERNELS).for_each(|kernel| writer.line(&format!("kernel{kernel}(-3L << 40, 2.5f);")));
    writer.line("}");
    writer.line("}");
    writer.text
}

fn named(symbol: &str) -> Type {
    *TYPES.iter().find(|ty| ty.0 == symbol).expect("the symbol is a type")
}

impl Writer {
    /// A number below `bound`, the same on every target.
    fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    fn any_type(&mut self) -> Type {
        TYPES[self.below(TYPES.len())]
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn line(&mut self, line: &str) {
        self.indent -= usize::from(line.starts_with('}'));
        self.text += &format!("{}{line}\n", "    ".repeat(self.indent));
        self.indent += usize::from(line.ends_with('{'));
    }

    fn declare(&mut self, name: &str, ty: Type, is_final: bool) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_final });
    }

    fn variable(&mut self, symbol: &str, assigned: bool) -> Option<String> {
        let fitting =
            self.variables.iter().filter(|variable| variable.ty.0 == symbol && !(assigned && variable.is_final));
        let names: Vec<_> = fitting.map(|variable| variable.name.clone()).collect();
        (!names.is_empty()).then(|| names[self.below(names.len())].clone())
    }

    /// Something that `symbol` makes.
    fn make(&mut self, symbol: &str, depth: u8) -> String {
        let is_type = TYPES.iter().any(|ty| ty.0 == symbol);
        let prefers_variable = self.below(10) < if depth == 0 { 8 } else { 4 };
        if let Some(variable) = self.variable(symbol, false).filter(|_| prefers_variable) {
            return variable;
        }
        let helper = self.helpers.iter().rposition(|helper| helper.result.0 == symbol);
        if let Some(helper) = helper.filter(|_| depth > 0 && self.below(3) == 0) {
            return self.call(helper, depth - 1);
        }
        loop {
            let template = templates(symbol)[self.below(templates(symbol).len())];
            if !(is_type && depth == 0 && template.contains('$'))
                && let Some(text) = self.fill(template, depth.saturating_sub(is_type.into()))
            {
                return text;
            }
        }
    }

    /// `None` if the template needs a variable that there is not.
    fn fill(&mut self, template: &'static str, depth: u8) -> Option<String> {
        let filled = pieces(template).map(|piece| match piece {
            Piece::Text(text) => Some(text.to_owned()),
            Piece::Symbol(symbol) => Some(self.make(symbol, depth)),
            Piece::Variable(symbol) => self.variable(symbol, true),
        });
        filled.collect()
    }

    fn expression(&mut self, symbol: &str) -> String {
        let depth = self.random.u8(1..=EXPRESSION_DEPTH);
        self.make(symbol, depth)
    }

    fn call(&mut self, helper: usize, depth: u8) -> String {
        let arguments =
            self.helpers[helper].parameters.clone().into_iter().map(|ty| format!(", {}", self.make(ty.0, depth)));
        let arguments: String = arguments.collect();
        format!("{}(seed{arguments})", self.helpers[helper].name)
    }

    /// Some statements, and then some of their variables put into the digest.
    fn block(&mut self, depth: u8, most: usize) {
        let outer = self.variables.len();
        for _ in 0..=self.below(most) {
            self.statement(depth);
        }
        for variable in self.variables.split_off(outer) {
            if self.below(3) != 0 {
                self.line(&format!("h = h * 31 + {};", variable.ty.2.replace('#', &variable.name)));
            }
        }
    }

    /// Blocks with `headers` before and between them.
    fn blocks(&mut self, headers: &[String], depth: u8) {
        for header in headers {
            self.line(header);
            self.block(depth - 1, 3);
        }
        self.line("}");
    }

    fn statement(&mut self, depth: u8) {
        self.budget = self.budget.saturating_sub(1);
        let line = match self.below(if depth == 0 || self.budget == 0 { 12 } else { 20 }) {
            0..4 => return self.declaration(None),
            4 | 7 | 8 if !self.helpers.is_empty() => {
                let helper = self.below(self.helpers.len());
                return self.declaration(Some(helper));
            }
            5 if !self.loops.is_empty() => {
                let (label, jump) = (self.below(self.loops.len()), ["break", "continue"][self.below(2)]);
                format!("if ({}) {jump} {};", self.expression("boolean"), self.loops[label])
            }
            6 if let Some(result) = self.result => {
                format!("if ({}) return {};", self.expression("boolean"), self.expression(result.0))
            }
            12..15 => return self.repetition(depth),
            choice @ 15.. => return self.selection(choice, depth),
            _ => self.make("statement", 1),
        };
        self.line(&line);
    }

    /// A new variable, which holds the result of `helper` or of any expression.
    fn declaration(&mut self, helper: Option<usize>) {
        let ty = helper.map(|helper| self.helpers[helper].result).unwrap_or_else(|| self.any_type());
        let value = helper.map(|helper| self.call(helper, 1)).unwrap_or_else(|| self.expression(ty.0));
        let name = self.name("v");
        self.line(&format!("{} {name} = {value};", ty.1));
        self.declare(&name, ty, false);
    }

    fn selection(&mut self, choice: usize, depth: u8) {
        let headers = match choice {
            15 => vec![format!("if ({}) {{", self.expression("boolean"))],
            16 => vec![format!("if ({}) {{", self.expression("boolean")), "} else {".into()],
            17 => vec![format!("synchronized ({}) {{", self.expression("Point"))],
            18 if self.random.bool() => vec!["try {".into(), "} finally {".into()],
            18 => vec!["try {".into(), format!("}} catch (RuntimeException {}) {{", self.name("e"))],
            _ => {
                let (key, far) = (self.expression("int"), [3, 100][self.below(2)]);
                self.line(&format!("switch ({key} % 4) {{"));
                self.blocks(
                    &["case 0: {".into(), "} case 1: case -1: {".into(), format!("}} break; case 2: case {far}: {{")],
                    depth,
                );
                return self.line("}");
            }
        };
        self.blocks(&headers, depth);
    }

    /// A loop of a few turns, whose body cannot assign its counter.
    fn repetition(&mut self, depth: u8) {
        let (label, k) = (self.name("loop"), self.name("k"));
        let header = match self.below(5) {
            0 => format!("int {k} : {}", self.expression("ints")),
            1 => format!("int {k} = 3; {k} >= 0; {k}--"),
            2 => format!("int {k} = 0; {k} < seed % 6; {k}++"),
            _ => format!("int {k} = 0; {k} <= ({} & 3); {k}++", self.make("int", 1)),
        };
        self.line(&format!("{label}: for ({header}) {{"));
        if let Some(array) = self.variable("ints", false).filter(|_| self.random.bool()) {
            self.line(&format!("{array}[{k}] += TABLE[{k} & 3];"));
        }
        self.declare(&k, named("int"), true);
        self.loops.push(label);
        self.block(depth - 1, 3);
        self.line("}");
        self.loops.pop();
        self.variables.pop();
    }

    fn helper(&mut self) {
        let (name, result) = (self.name("helper"), self.any_type());
        let parameters: Vec<_> = (0..self.below(4)).map(|_| self.any_type()).collect();
        let mut list = String::new();
        for &ty in &parameters {
            let parameter = self.name("p");
            list += &format!(", {} {parameter}", ty.1);
            self.declare(&parameter, ty, false);
        }
        self.line(&format!("static {} {name}(int seed{list}) {{", result.1));
        self.line("long h = seed;");
        (self.result, self.budget) = (Some(result), 4);
        self.block(BLOCK_DEPTH - 1, 3);
        let value = self.expression(result.0);
        self.line(&format!("return {value};"));
        self.line("}");
        self.variables.clear();
        self.helpers.push(Helper { name, parameters, result });
    }

    fn kernel(&mut self, number: u64) {
        self.helpers.clear();
        (0..self.below(4)).for_each(|_| self.helper());
        self.line(&format!("static void kernel{number}(long wide, float real) {{"));
        self.line("long[] out = new long[ITEMS];");
        self.line("int[][] rows = new int[ITEMS][4];");
        self.line("Point[] points = points();");
        self.line("IntStream.range(0, ITEMS).parallel().forEach(seed -> {");
        self.line("long h = 0;");
        self.line("int[] row = rows[seed];");
        self.line("Point own = points[seed];");
        for (name, symbol, is_final) in
            [("wide", "long", true), ("real", "float", true), ("row", "ints", false), ("own", "Point", false)]
        {
            self.declare(name, named(symbol), is_final);
        }
        self.line("try {");
        (self.result, self.budget) = (None, 10);
        self.block(BLOCK_DEPTH, 8);
        self.line("} catch (RuntimeException e) {");
        self.line("h = h * 31 + e.getClass().getName().length();");
        self.line("}");
        self.line("out[seed] = h;");
        self.line("});");
        self.line("report(out, rows, points);");
        self.line("}");
        self.variables.clear();
    }
}
