import java.util.*;

public class Hangman {
    public static void main(String[] args) {
        String[] words = {"compiler", "bytecode", "variable", "interface"};
        String word = words[new Random(17).nextInt(words.length)];
        StringBuilder shown = new StringBuilder("_".repeat(word.length()));
        Set<Character> tried = new LinkedHashSet<>();
        Scanner scan = new Scanner(System.in);
        int lives = 6;
        while (lives > 0 && shown.indexOf("_") != -1 && scan.hasNextLine()) {
            String line = scan.nextLine();
            if (line.length() != 1 || !line.matches("[a-zA-Z]")) {
                System.out.println("One letter, please");
            } else if (!tried.add(Character.toLowerCase(line.charAt(0)))) {
                System.out.println("Already tried " + tried);
            } else {
                int at = word.indexOf(line.toLowerCase());
                if (at < 0) lives--;
                for (; at >= 0; at = word.indexOf(word.charAt(at), at + 1)) shown.replace(at, at + 1, line);
                System.out.println(String.join(" ", shown.toString().split("")) + "  lives: " + lives);
            }
        }
        System.out.println("It was " + word);
    }
}
