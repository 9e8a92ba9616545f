public class Shapes {
    interface Shape {
        double area();
        String name();
    }

    static class Circle implements Shape {
        double r;
        double area() { return Math.PI * r * r; }
    }

    public static void main(String[] args) {
        Shape s = new Shape();
        Circle c = new Circle(2.0);
    }
}
