import java.util.*;

public class Blackjack {
    static int value(List<String> hand) {
        int total = 0, aces = Collections.frequency(hand, "A");
        for (String c : hand) total += "JQK".contains(c) ? 10 : c.equals("A") ? 11 : Integer.parseInt(c);
        while (total > 21 && aces-- > 0) total -= 10;
        return total;
    }

    public static void main(String[] args) {
        Stack<String> shoe = new Stack<>();
        for (int i = 0; i < 4; i++) Collections.addAll(shoe, "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K");
        Collections.shuffle(shoe, new Random(21));
        Map<String, Integer> results = new TreeMap<>();
        while (shoe.size() > 15) {
            List<String> me = new ArrayList<>(), dealer = new ArrayList<>();
            while (value(me) < 16) me.add(shoe.pop());
            while (value(dealer) < 17) dealer.add(shoe.remove(shoe.size() - 1));
            String outcome = value(me) > 21 ? "bust" : value(dealer) > 21 || value(me) > value(dealer) ? "win" : value(me) == value(dealer) ? "push" : "lose";
            results.compute(outcome, (k, v) -> v == null ? 1 : v + 1);
            System.out.println(me + " vs " + dealer + " " + outcome);
        }
        System.out.println(results);
    }
}
