public class NestedComment {
    public static void main(String[] args) {
        /* first try:
        int n = 1; /* the start */
        n++;
        */
        System.out.println("done");
    }
}
