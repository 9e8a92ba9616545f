public class OrValues {
    public static void main(String[] args) {
        char c = 'e';
        if (c == 'a' || 'e') System.out.println("vowel");
        String answer = "y";
        if (answer.equals("y" || "yes")) System.out.println("ok");
        if (!c == 'x') System.out.println("not x");
        int n = 3;
        if (n == null) return;
        if (answer < "z") return;
        n + 1 = n;
    }
}
