import java.util.*;

public class CardGame {
    enum Suit {
        CLUBS('♣'), DIAMONDS('♦'), HEARTS('♥'), SPADES('♠');
        final char symbol;
        Suit(char symbol) { this.symbol = symbol; }
    }

    enum Rank { TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE }

    record Card(Rank rank, Suit suit) implements Comparable<Card> {
        private static final Comparator<Card> ORDER = Comparator.comparing(Card::rank).thenComparing(Card::suit);
        public int compareTo(Card o) { return ORDER.compare(this, o); }
        public String toString() { return (rank.ordinal() < 9 ? "" + (rank.ordinal() + 2) : rank.name().substring(0, 1)) + suit.symbol; }
    }

    public static void main(String[] args) {
        List<Card> deck = new ArrayList<>();
        for (Suit s : Suit.values()) for (Rank r : EnumSet.allOf(Rank.class)) deck.add(new Card(r, s));
        Collections.shuffle(deck, new Random(2024));
        for (int player = 1; player <= 4; player++) {
            List<Card> top = deck.subList(0, 5), hand = new ArrayList<>(top);
            top.clear();
            hand.sort(Collections.reverseOrder());
            Map<Suit, Integer> suits = new EnumMap<>(Suit.class);
            hand.forEach(c -> suits.merge(c.suit(), 1, Integer::sum));
            System.out.println("Player " + player + ": " + hand + " " + suits);
        }
        try {
            Suit.valueOf("STARS");
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
