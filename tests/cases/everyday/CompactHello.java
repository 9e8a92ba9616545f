record Point(int x, int y) {
    double distance(Point o) { return Math.hypot(x - o.x, y - o.y); }
}

int calls;

String greet(String who) {
    calls++;
    return "Hello, %s!".formatted(who);
}

void main() {
    var name = IO.readln("Name: ");
    IO.println(greet(name));
    var points = List.of(new Point(0, 0), new Point(3, 4), new Point(1, 1));
    for (var p : points) IO.println(p + " " + p.distance(points.getFirst()));
    try {
        Integer.parseInt(name);
    } catch (NumberFormatException _) {
        IO.println(calls + " call, " + Stream.of(1, 2, 3).map(_ -> "x").collect(Collectors.joining()));
    }
}
