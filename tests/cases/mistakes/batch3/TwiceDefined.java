public class TwiceDefined {
    int size;
    double size;

    int area(int side) { return side * side; }
    double area(int radius) { return 3.14 * radius * radius; }

    void grow(int by) {
        int by = 2;
        static_count++;
    }
}
