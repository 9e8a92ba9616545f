public class StringPieces {
    public static void main(String[] args) {
        String s = "hello";
        for (int i = 0; i < s.length; i++) {
            char c = s[i];
            if (c.equals('l')) System.out.println(i);
        }
        s.charAt(0) = 'H';
        for (char c : s) System.out.println(c);
        int n = (int) "12";
        int m = Integer.parseInt(12);
        String t = s - "lo";
    }
}
