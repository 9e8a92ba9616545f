public class TwoMains {
    public static void main(String[] args) {
        int result = 1;
        String result = "one";
    }

    public static void main(String[] args) {
        String args = "again";
    }
}
