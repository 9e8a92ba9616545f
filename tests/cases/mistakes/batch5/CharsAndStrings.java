public class CharsAndStrings {
    public static void main(String[] args) {
        String word = "loop";
        String first = word.charAt(0);
        char last = word.substring(3);
        char upper = last.toUpperCase();
        if (word.contains('o')) System.out.println(word.reverse());
        String digits = 42;
        StringBuilder built = "start";
        String result = built.append("!");
        int length = word.size();
    }
}
