record Point(int x, int y) {
    void move(int dx) {
        x += dx;
    }
}

void main() {
    var p = new Point(1, 2);
    IO.println(p.getX());
    var q = null;
    Point r = new Point();
}
