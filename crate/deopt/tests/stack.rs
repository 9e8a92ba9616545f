//! Interpreter frames against two stacks of a real JDK 17, one of them deoptimized.

use std::fs;
use std::path::Path;

use debuginfo::MethodName;
use deopt::Value::{Dead, Double, Float, Int, Long, Reference, SecondHalf};
use deopt::stack::{Activation, Arch, Caller, Description, InterpretedFrame, Links, MethodAt, StackImage, Word};
use deopt::{MethodSizes, Value};
use serde_json::Value as Json;

fn hex(text: &Json) -> u64 {
    u64::from_str_radix(&text.as_str().unwrap()[2..], 16).unwrap()
}

struct RealStack(Json);

impl RealStack {
    fn load(path: &Path) -> RealStack {
        RealStack(fs::read_to_string(path).unwrap().parse().unwrap())
    }

    fn word(&self, address: u64) -> Option<u64> {
        self.0["words"].get((address.checked_sub(hex(&self.0["base"]))? / 8) as usize).map(hex)
    }

    /// Follows the links from the youngest frame. The file says only what each `Method*` is.
    fn walk(&self) -> Vec<InterpretedFrame> {
        let known = self.0["frames"].as_array().unwrap();
        let (mut fp, mut sp, mut arguments) = (hex(&known[0]["fp"]), hex(&known[0]["sp"]), 0);
        let (mut unextended_sp, mut frames) = (sp, Vec::new());
        while let Some(links) = Links::read(fp, |address| self.word(address)) {
            let method = known.iter().find(|frame| hex(&frame["method"]) == links.method).unwrap();
            let (text, number) = (|key| method[key].as_str().unwrap(), |key| method[key].as_u64().unwrap() as u16);
            let sizes = MethodSizes { max_stack: number("max_stack"), parameter_words: number("parameter_words") };
            let name = MethodName::new(text("holder"), text("name"), text("signature"));
            let bci = (links.bcp - hex(&method["code_start"])) as i32;
            let method = MethodAt { name, bci, max_locals: number("max_locals"), sizes };
            frames.push(InterpretedFrame::read(&links, method, sp, unextended_sp, arguments));
            (fp, sp, unextended_sp) = (links.caller_fp, links.caller_sp(), links.sender_sp);
            arguments = sizes.parameter_words.into();
        }
        frames
    }
}

#[test]
fn real_stacks_get_the_labels_of_describe() {
    for path in oracle::cases("frames", ".json") {
        let (stack, mut description) = (RealStack::load(&path), Description::default());
        (1..).zip(stack.walk()).for_each(|(number, frame)| frame.describe(Arch::X86_64, number, &mut description));
        let lines = description.lines(&|address| Word::Bits(stack.word(address).unwrap()));
        let expected = fs::read_to_string(path.with_extension("describe.txt")).unwrap();
        assert_eq!(lines.iter().map(ToString::to_string).collect::<String>(), expected);
        assert_eq!(description.validate(), Ok(()));
    }
}

#[test]
fn our_x86_layout_is_that_of_the_real_deoptimization() {
    let stack = RealStack::load(&oracle::cases("frames", "deopt.json")[0]);
    let [_, leaf, middle, outer, main] = &stack.walk()[..] else { panic!("there are five frames") };
    let activation = |real: &InterpretedFrame, locals: &[Value], stack: &[Value], monitors: &[Value]| Activation {
        method: real.method.clone(),
        locals: locals.to_vec(),
        names: Vec::new(),
        stack: stack.to_vec(),
        monitors: monitors.to_vec(),
    };
    let (big, this, cell) = (Long(0x1122_3344_5566_7788), Reference(0x6_8768_6470), Reference(0x6_876a_1de8));
    let activations = [
        activation(outer, &[Dead, Dead, Dead, big, SecondHalf], &[Long(0x0a0b_0c0d), SecondHalf], &[]),
        activation(middle, &[Dead, Dead, Dead, Dead, Dead, cell, Dead, cell, Dead], &[big, SecondHalf], &[this, cell]),
        activation(leaf, &[Int(-2), Double(2.5f64.to_bits()), SecondHalf, Dead, Float(1.5f32.to_bits())], &[], &[]),
    ];
    let image = StackImage::lay_out(Arch::X86_64, &activations, Caller::Interpreted, main.unextended_sp);
    assert_eq!((image.unroll.caller_adjustment, &image.unroll.frame_sizes[..2]), (2 * 8, &[22 * 8, 22 * 8][..]));
    assert_eq!(image.frames[..2], [outer.clone(), middle.clone()]);
    assert_eq!((image.frames[2].fp, image.frames[2].local_0), (leaf.fp, leaf.local_0));

    // The real `leaf` has since gone on to a call, which set its last_sp.
    let lines = image.lines(&image.describe());
    let written = lines.iter().filter(|line| matches!(line.word, Word::Bits(_)) && line.address != leaf.fp - 16);
    assert_eq!(written.clone().count(), 38);
    written.for_each(|line| assert_eq!(line.word, Word::Bits(stack.word(line.address).unwrap()), "{line}"));
}

fn activation(max_locals: u16, sizes: MethodSizes, depth: u16, monitors: usize) -> Activation {
    Activation {
        method: MethodAt { name: MethodName::parse("A.m()V"), bci: 0, max_locals, sizes },
        locals: (0..max_locals).map(|index| Int(index.into())).collect(),
        names: Vec::new(),
        stack: vec![Int(-1); depth.into()],
        monitors: vec![Reference(8); monitors],
    }
}

#[test]
fn other_ports_follow_their_own_size_rules() {
    let sizes = |max_stack, parameter_words| MethodSizes { max_stack, parameter_words };
    let frames = [activation(6, sizes(7, 3), 2, 1), activation(8, sizes(4, 5), 1, 0)];
    let words = |arch| {
        let unroll = StackImage::lay_out(arch, &frames, Caller::Interpreted, StackImage::BASE).unroll;
        [unroll.caller_adjustment, unroll.frame_sizes[0], unroll.frame_sizes[1]].map(|bytes| bytes / 8)
    };
    assert_eq!(words(Arch::X86_64), [3, 11 + 2 + 7 + 3, 11 + 1]);
    assert_eq!(words(Arch::Aarch64), [4, 12 + 2 + 3 + 7, 12 + 5 + 1]);
    assert_eq!(words(Arch::SparcV9), [4, (8 + 28) + 4 + 2, 5 + 28 + 1]);
}

#[test]
fn no_layout_gives_a_word_two_owners_or_loses_a_value() {
    let mut random = fastrand::Rng::with_seed(3);
    for arch in Arch::ALL.into_iter().cycle().take(900) {
        let mut frames = Vec::new();
        for _ in 0..random.u32(1..5) {
            let arguments = frames.last().map_or(0, |callee: &Activation| callee.method.sizes.parameter_words);
            let (parameter_words, depth) = (random.u16(..5), random.u16(..4));
            let sizes = MethodSizes { max_stack: depth + arguments + random.u16(..3), parameter_words };
            frames.push(activation(parameter_words + random.u16(..6), sizes, depth, random.usize(..3)));
        }
        frames.reverse();
        let caller = if random.bool() { Caller::Compiled } else { Caller::Interpreted };
        let image = StackImage::lay_out(arch, &frames, caller, StackImage::BASE);
        assert_eq!(image.describe().validate(), Ok(()), "{image}");
        for frame in &image.frames {
            assert!(arch == Arch::X86_64 || frame.sp % 16 == 0);
            for index in 0..u64::from(frame.method.max_locals) {
                let Word::Bits(bits) = image.word(frame.local_0 - 8 * index) else { panic!("{image}") };
                assert_eq!(if arch == Arch::SparcV9 { bits >> 32 } else { bits & 0xffff_ffff }, index, "{image}");
            }
        }
    }
}

#[test]
fn arguments_counted_as_the_callers_stack_are_an_overlap() {
    let frame = activation(2, MethodSizes { max_stack: 3, parameter_words: 2 }, 1, 0);
    let mut image = StackImage::lay_out(Arch::X86_64, &[frame.clone(), frame], Caller::Interpreted, StackImage::BASE);
    image.frames[0].depth += 1;
    assert!(image.describe().validate().unwrap_err().to_string().ends_with("local 0 of #1 and stack 1 of #2"));
}
