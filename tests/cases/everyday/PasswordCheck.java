import java.util.*;
import java.util.function.Predicate;
import java.util.regex.Pattern;

public class PasswordCheck {
    static final Pattern EMAIL = Pattern.compile("^[A-Z0-9._%+-]+@[A-Z0-9.-]+\\.[A-Z]{2,6}$", Pattern.CASE_INSENSITIVE);

    static boolean luhn(String card) {
        int sum = 0;
        String digits = new StringBuilder(card.replaceAll("\\D", "")).reverse().toString();
        for (int i = 0; i < digits.length(); i++) {
            int d = Character.digit(digits.charAt(i), 10) << (i & 1);
            sum += d > 9 ? d - 9 : d;
        }
        return sum % 10 == 0;
    }

    public static void main(String[] args) {
        Map<String, Predicate<String>> rules = new LinkedHashMap<>();
        rules.put("length", s -> s.length() >= 8);
        rules.put("upper", s -> s.chars().anyMatch(Character::isUpperCase));
        rules.put("symbol", Pattern.compile("[^\\p{Alnum}]").asPredicate());
        rules.put("blank", Predicate.not(String::isBlank));
        for (String pw : Arrays.asList("hunter2", "Tr0ub4dor&3", "        "))
            System.out.println(pw.replaceAll("(?<=.{2}).", "*") + " " + pw.matches("^(?=.*\\d)(?=.*[a-z])(?=.*[A-Z]).{8,}$") + " fails "
                + rules.entrySet().stream().filter(e -> !e.getValue().test(pw)).map(Map.Entry::getKey).toList());
        System.out.println(EMAIL.matcher("jo.x@mail.example.org").find() + " " + EMAIL.matcher("jo@x").matches() + " " + luhn("4539 1488 0343 6467"));
    }
}
