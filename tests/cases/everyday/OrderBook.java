import java.util.*;

public class OrderBook {
    static final class Order {
        final String id; final boolean buy; final int price; int qty;
        Order(String id, boolean buy, int price, int qty) { this.id = id; this.buy = buy; this.price = price; this.qty = qty; }
        public String toString() { return id + "x" + qty; }
    }

    final TreeMap<Integer, ArrayDeque<Order>> bids = new TreeMap<>(Comparator.reverseOrder()), asks = new TreeMap<>();

    void submit(Order o) {
        var other = o.buy ? asks : bids;
        var levels = other.headMap(o.price, true).values().iterator();
        while (o.qty > 0 && levels.hasNext()) {
            var level = levels.next();
            while (o.qty > 0 && !level.isEmpty()) {
                Order rest = level.peek();
                int n = Math.min(o.qty, rest.qty);
                System.out.println(o.id + " trades " + n + " with " + rest.id + " @" + rest.price);
                o.qty -= n;
                if ((rest.qty -= n) == 0) level.poll();
            }
            if (level.isEmpty()) levels.remove();
        }
        if (o.qty > 0) (o.buy ? bids : asks).computeIfAbsent(o.price, p -> new ArrayDeque<>()).add(o);
    }

    public static void main(String[] args) {
        OrderBook book = new OrderBook();
        Random r = new Random(2);
        for (int i = 0; i < 14; i++) book.submit(new Order("o" + i, r.nextBoolean(), 98 + r.nextInt(5), 10 * r.nextInt(1, 6)));
        System.out.println(book.bids + " " + book.asks);
    }
}
