import java.util.stream.IntStream;

public class BreakIt {
    public static void main(String[] args) {
        int[] stock = new int[63];
        IntStream.range(0, 64).parallel().forEach(i -> {
            int price = i + 37;
            int count = i - 60;
            try {
                stock[i] = count;
            } catch (ArrayIndexOutOfBoundsException e) {
                System.out.println(count + " at " + price + " = " + count * price);
            }
        });
    }
}

/* Lesson 11: Break it yourself

The rebuild knows nothing but bytes, and believes them. Here you can prove it.

Go to the Rebuild frames phase, select `price`, and press "Edit bytes". Change the first byte, and the frame
and the output change with it. The right values stay beside the wrong ones.

Then press "Edit Location", and point `price` at the register that holds `count`. That is what a bug in a
compiler's debug info looks like: no crash, just a wrong answer, long after the cause.

Question: What happens if you change a byte of `stock`, which is a reference?

Answer: It most likely no longer points to an object. A real JVM would crash, perhaps much later. Here
the rebuild checks the address, and stops with a diagnosis.

Try: Choose work-item 20, which does not fail, and press "Trip" beside a guard in the HSAIL pane. The
output stays the same: a deopt never changes what a program does.
*/
