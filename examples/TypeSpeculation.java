import java.util.stream.IntStream;

public class TypeSpeculation {
    interface Shape { int area(); }

    record Square(int side) implements Shape {
        public int area() { return side * side; }
    }

    record Strip(int length) implements Shape {
        public int area() { return length; }
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[64];
        for (int k = 0; k < 64; k++) shapes[k] = new Square(k);
        shapes[45] = new Strip(7);

        int[] areas = new int[64];
        IntStream.range(0, 64).parallel().forEach(i -> {
            Shape shape = shapes[i];
            areas[i] = shape.area();
        });
        System.out.println(areas[44] + " " + areas[45]);
    }
}

/* Lesson 5: Type speculation

Which `area` method does `shape.area()` call? That depends on the object, and the GPU code cannot make calls.

The profile says that every shape so far was a Square. So the compiler inlines the `area` method of Square,
behind a guard that checks the object's class.

Work-item 45 holds a Strip. Its guard fails, and the interpreter makes the call the ordinary way.

Question: The rebuilt frame has `shape` on its expression stack as well as in a local. Why?

Answer: The frame is rebuilt as it was just before the call. By then the bytecode had already pushed the
object to call the method on.

Try: Add `shapes[3] = new Strip(1)`. The profile now sees both classes, and the Inlining tab shows both.
*/
