import java.util.List;

public class SealedGaps {
    sealed interface Shape permits Circle, Square, Line {}
    record Circle(double r) implements Shape {}
    record Square(double side) implements Shape {}
    record Line() implements Shape {}

    static double area(Shape shape) {
        return switch (shape) {
            case Circle c -> Math.PI * c.r() * c.r();
            case Square s -> { System.out.println(s); }
        };
    }

    public static void main(String[] args) {
        for (Shape s : List.of(new Circle(1), new Line())) System.out.println(area(s));
    }
}
