import java.util.*;

interface Shape extends Comparable<Shape> {
    double area();
    default String describe() { return String.format("%s with area %.3f", getClass().getName(), area()); }
    @Override default int compareTo(Shape other) { return Double.compare(area(), other.area()); }
}

class Circle implements Shape, Cloneable {
    double r;
    Circle(double r) { this.r = r; }
    public double area() { return Math.PI * Math.pow(r, 2); }
    @Override public Circle clone() {
        try {
            return (Circle) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}

class Rect implements Shape {
    final double w, h;
    Rect(double w, double h) { this.w = w; this.h = h; }
    public double area() { return w * h; }
    @Override public boolean equals(Object o) {
        if (this == o) return true;
        if (o == null || getClass() != o.getClass()) return false;
        Rect rect = (Rect) o;
        return Double.compare(rect.w, w) == 0 && Double.compare(rect.h, h) == 0;
    }
    @Override public int hashCode() { return Objects.hash(w, h); }
}

class Square extends Rect {
    Square(double side) { super(side, side); }
}

public class Shapes {
    static double total(Collection<? extends Shape> shapes) {
        double t = 0;
        for (Shape s : shapes) t += s.area();
        return t;
    }

    public static void main(String[] args) {
        Circle c = new Circle(1.5), d = c.clone();
        d.r *= 2;
        Shape[] all = {d, new Rect(2, 3.5), new Square(2), c};
        Arrays.sort(all);
        for (Shape s : all) System.out.println(s.describe() + (s instanceof Rect r && r.w == r.h ? " (square)" : ""));
        System.out.println(total(Arrays.asList(all)) + " " + new Rect(2, 2).equals(new Square(2)) + " " + new Rect(1, 2).hashCode());
    }
}
