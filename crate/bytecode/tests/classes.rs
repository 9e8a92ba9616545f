//! The reader, writer, listing and verifier against javac's class files and javap.

use std::collections::BTreeMap;
use std::fs;

use bytecode::opcode::*;
use bytecode::*;

struct Shapes(BTreeMap<Name, ClassShape>);

impl Shapes {
    fn new(pairs: &[(&str, &str)]) -> Self {
        let shape =
            |parent: &str| ClassShape { super_name: (!parent.is_empty()).then(|| parent.into()), is_interface: false };
        Self(pairs.iter().map(|&(name, parent)| (name.into(), shape(parent))).collect())
    }
}

impl Hierarchy for Shapes {
    fn shape(&mut self, name: &str) -> Option<ClassShape> {
        self.0.get(name).cloned()
    }
}

#[test]
fn javacs_classes_verify_list_as_javap_does_and_survive_damage() {
    let Some(jdk) = oracle::jdk(17) else { return };
    let out = tempfile::tempdir().unwrap();
    jdk.compile(&oracle::cases("programs", ".java"), &["-g"], out.path());
    let paths = oracle::files_in(out.path(), ".class");
    let javap = oracle::stdout_of(jdk.command("javap").args(["-c", "-p"]).args(&paths));
    let mut expected = javap.lines().filter_map(|line| {
        let (bci, rest) = line.trim().split_once(": ")?;
        Some((Bci(bci.parse().ok()?), rest.split(' ').next().filter(|word| word.starts_with(char::is_lowercase))?))
    });

    let mut random = fastrand::Rng::with_seed(1);
    for path in &paths {
        let bytes = fs::read(path).unwrap();
        let class = ClassFile::parse(&bytes).unwrap();
        verify(&class, &mut Shapes::new(&[])).unwrap();
        for line in class.methods.iter().flat_map(|method| &method.code).flat_map(|code| listing(&class, code)) {
            assert_eq!(Some((line.bci, &*line.mnemonic)), expected.next(), "{path:?}");
        }
        let rewritten = ClassFile::parse(&class.to_bytes().unwrap()).unwrap();
        assert_eq!(format!("{rewritten:?}"), format!("{class:?}"));

        let cut = ClassFile::parse(&bytes[..random.usize(..bytes.len())]).unwrap_err();
        assert!(matches!(cut.kind, ClassErrorKind::Truncated { .. }), "{cut}");
        for _ in 0..30 {
            let mut damaged = bytes.clone();
            damaged[random.usize(..bytes.len())] = random.u8(..);
            let Some(class) = ClassFile::parse(&damaged).ok().filter(|c| verify(c, &mut Shapes::new(&[])).is_ok())
            else {
                continue;
            };
            assert!(class.methods.iter().all(|method| SlotMaps::compute(&class, method).is_ok()));
        }
    }
    assert_eq!(expected.next(), None);
}

/// A class `A` with one static method. Constant 2 is the class `A`, and 6 its field `int x`.
fn class_with(descriptor: &str, bytes: &[u8]) -> ClassFile {
    let mut class = ClassFile { name: "A".into(), super_name: Some("java/lang/Object".into()), ..ClassFile::default() };
    assert_eq!(class.pool.add_member(MemberKind::Field, "A", "x", "I"), PoolIndex(6));
    let code = Some(Code { max_stack: 2, max_locals: 3, bytes: bytes.to_vec(), ..Code::default() });
    class.methods.push(Method {
        access: Access::STATIC,
        name: "m".into(),
        descriptor: descriptor.into(),
        code,
        ..Method::default()
    });
    class
}

#[test]
fn the_verifier_refuses_ill_typed_code() {
    let cases: &[(&str, &[u8], u16, &str)] = &[
        ("(I)I", &[ILOAD_0, ARRAYLENGTH, IRETURN], 1, "expected java.lang.Object but found int"),
        ("([J)I", &[ALOAD_0, ICONST_0, IALOAD, IRETURN], 2, "expected an array of int but found long[]"),
        ("(LB;)I", &[ALOAD_0, GETFIELD, 0, 6, IRETURN], 1, "expected A but found B"),
        ("()I", &[NEW, 0, 2, GETFIELD, 0, 6, IRETURN], 3, "not yet constructed"),
        ("(J)J", &[ICONST_0, ISTORE_1, LLOAD_0, LRETURN], 2, "unassigned"),
        ("(J)V", &[LLOAD_0, POP, RETURN], 1, "split"),
        ("()V", &[POP, RETURN], 0, "too few"),
        ("()V", &[ICONST_0, DUP, DUP, RETURN], 2, "max_stack"),
        ("()V", &[NOP], 0, "off the end"),
        ("()V", &[GOTO, 0, 1], 1, "middle"),
        ("()I", &[RETURN], 0, "does not fit"),
    ];
    let mut shapes = Shapes::new(&[("java/lang/Object", ""), ("A", "java/lang/Object"), ("B", "java/lang/Object")]);
    for &(descriptor, bytes, bci, cause) in cases {
        let error = verify(&class_with(descriptor, bytes), &mut shapes).unwrap_err();
        assert!(error.bci == Some(Bci(bci)) && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn slots_have_kinds_and_liveness() {
    let class = class_with("(JI)I", &[LLOAD_0, L2I, ILOAD_2, IADD, IRETURN]);
    let maps = SlotMaps::compute(&class, &class.methods[0]).unwrap();
    let (locals, stack) = maps.at(Bci(2)).unwrap();
    assert_eq!((locals, stack), (&[SlotKind::Long, SlotKind::Half, SlotKind::Int][..], &[SlotKind::Int][..]));
    let liveness = Liveness::compute(class.methods[0].code.as_ref().unwrap());
    assert_eq!([0, 1, 2].map(|slot| liveness.is_live(Bci(0), slot)), [true; 3]);
    assert_eq!([0, 1, 2].map(|slot| liveness.is_live(Bci(1), slot)), [false, false, true]);
}
