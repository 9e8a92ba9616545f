public class Rectangle {
    private final double width;
    private final double height;

    public Rectangle(double width, double height) {
        width = width;
        this.height = height;
    }

    public double area() {
        return width * height;
    }
}
