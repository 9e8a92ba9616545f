public class AssignInIf {
    public static void main(String[] args) {
        int x = 5;
        if (x = 5) System.out.println("five");
        if (1 < x < 10) System.out.println("digit");
        while (x) x--;
        String s = "a";
        if (s == 'a') System.out.println(s);
        char c = "b";
    }
}
