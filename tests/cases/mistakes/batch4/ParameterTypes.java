public class ParameterTypes {
    static int add(int a, b) {
        return a + b;
    }

    static void show(String text; int times) {
        System.out.println(text.repeat(times));
    }
}
