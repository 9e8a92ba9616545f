//! The words and the spans of errors.

use bytecode::ClassPath;
use library::Library;

use crate::{errors, errors_in, source};

fn in_main(code: &str) -> String {
    format!("import java.util.*;\nclass Main {{ void m(String text, int[] a, List<String> list) {{\n{code}\n}} }}")
}

#[test]
fn an_error_underlines_its_cause_and_says_what_to_do() {
    let cases = [
        ("int n = 1.5 * 2;", "1.5 * 2", "possible lossy conversion from double to int"),
        ("int total = 0; totl++;", "totl", "did you mean total?"),
        ("int n = a.length();", "length", "write .length"),
        ("int n = text.length;", "length", "write length()"),
        ("int n = list.length();", "length", "did you mean size()?"),
        ("system.out.println();", "out", "did you mean System?"),
        ("BigInteger n;", "BigInteger", "add: import java.math.BigInteger;"),
        ("List<int> numbers;", "int", "use Integer instead"),
        (
            "List<Integer> numbers = List.of(text);",
            "List.of(text)",
            "List<String> cannot be converted to List<Integer>",
        ),
        ("list.removeIf(s -> s.length());", "s.length()", "bad return type in lambda expression"),
        ("text.charAt();", "charAt", "required: int\n  found:    no arguments"),
    ];
    for (code, underlined, advice) in cases {
        let program = in_main(code);
        let [error] = &errors(&program)[..] else { panic!("{code}: {:#?}", errors(&program)) };
        assert_eq!((error.line, &program[error.span.start as usize..error.span.end as usize]), (3, underlined));
        assert!(error.message.contains(advice), "{code}: {error}");
    }
}

#[test]
fn what_only_the_jdk_has_is_named_once_and_not_called_a_mistake() {
    let index = "java/lang/String twirl(I)V charAt(II)C <init>(ZZ)V SHORTEST:I\njava/util/Gadget\njava/util/Map$Gadget\njavax/swing/JFrame";
    assert!(Library.find("javax/swing/JFrame").is_none());
    let cases = [
        (in_main("text.twirl(1);"), "method java.lang.String.twirl(int)"),
        (in_main("text.charAt(1, 2);"), "method java.lang.String.charAt(int,int)"),
        (in_main("list.forEach(String::twirl);"), "method java.lang.String.twirl(int)"),
        (in_main("new String(true, true);"), "constructor java.lang.String(boolean,boolean)"),
        (in_main("int n = String.SHORTEST;"), "field java.lang.String.SHORTEST"),
        (in_main("Gadget.make().run(x -> x.y);"), "class java.util.Gadget"),
        ("import javax.swing.JTable; class A { JTable table; }".into(), "package javax.swing"),
        ("import javax.swing.*; class A { JTable table; }".into(), "JTable may be in package javax.swing, which"),
        (in_main("Map.Gadget gadget;"), "class java.util.Map.Gadget"),
        (in_main("new javax.swing.JFrame().pack();"), "class javax.swing.JFrame"),
        ("import javax.swing.JFrame; class A extends JFrame { A() { pack(); } }".into(), "class javax.swing.JFrame"),
        (
            "import static java.lang.String.twirl; class A { { twirl(1); } }".into(),
            "method java.lang.String.twirl(int)",
        ),
    ];
    for (program, what) in cases {
        let found = javac::compile(&[source("Main.java", &program)], &Library, index).unwrap_err();
        let messages: Vec<_> = found.iter().map(|error| error.message.as_str()).collect();
        assert_eq!(messages, [format!("{what} is in the JDK, but not in deoptscope's class library")], "{program}");
    }
    let found = javac::compile(&[source("Main.java", &in_main("text.charAt(text);"))], &Library, index).unwrap_err();
    assert_eq!(found[0].message, "incompatible types: String cannot be converted to int");
}

#[test]
fn files_see_each_other_as_their_packages_allow() {
    let shape = "package geo; public class Shape { protected int sides; int id; public static int made() { return 0; } } class Hidden {}";
    let with_main = |code: &str| {
        let main = format!(
            "import geo.*; import static geo.Shape.made;\nclass Main extends Shape {{ int m(Shape other) {{ {code} }} }}"
        );
        let found = errors_in(&[source("Main.java", &main), source("geo/Shape.java", shape)]);
        found.iter().map(|error| format!("{}:{}: {}", error.file, error.line, error.message)).collect::<Vec<_>>()
    };
    assert_eq!(with_main("return sides + made() + geo.Shape.made();"), [""; 0]);
    assert_eq!(with_main("return other.sides;"), ["Main.java:2: sides has protected access in Shape"]);
    let outside = "cannot be accessed from outside package";
    assert_eq!(with_main("return other.id;"), [format!("Main.java:2: id is not public in Shape; {outside}")]);
    assert_eq!(with_main("geo.Hidden h; return 0;"), [format!("Main.java:2: Hidden is not public in geo; {outside}")]);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_place() {
    let text = "class Größe { int a = 名前;\n\tint b = \"é\";\n}";
    let places = |text: &str| errors(text).iter().map(|error| (error.line, error.column)).collect::<Vec<_>>();
    for variant in [text.into(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")] {
        assert_eq!(places(&variant), [(1, 23), (2, 10)], "{variant:?}");
    }
}
