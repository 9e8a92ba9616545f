public class Palindrome {
    public static boolean isPalindrome(String s) {
        for (int i = 0; i < s.length() / 2; i++) {
            if (s.charAt(i) != s.charAt(s.length() - 1 - i)) {
                return "no";
            }
        }
        return 1;
    }

    public static void main(String[] args) {
        System.out.println(isPalindrome());
        System.out.println(ispalindrome("abba"));
        System.out.println(isPalindrome('a'));
    }
}
