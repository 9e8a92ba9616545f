public class Sleepy {
    static void check(int age) {
        if (age < 0) throw new Exception("negative age");
    }

    public static void main(String[] args) {
        Thread.sleep(100);
        try {
            check(4);
        } catch (java.io.IOException e) {
            System.out.println("bad");
        }
    }
}
