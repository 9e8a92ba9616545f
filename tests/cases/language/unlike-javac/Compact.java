// A compact source file of Java 25.

int calls;
final List<String> names = new ArrayList<>();

record Point(int x, int y) { }
class Counter { int next() { return ++calls; } }

String greet(String name) {
    names.add(name);
    return "hello " + name + new Counter().next();
}

void main() {
    Stream.of("a", "b").map(this::greet).forEach(IO::println);
    for (var _ : names) calls++;
    BiFunction<Integer, Integer, Point> origin = (_, _) -> new Point(0, calls);
    var _ = greet("c");
    IO.println(origin.apply(1, 2));
}
