import java.util.*;

public class Inventory {
    static class Item {
        private final String sku;
        private final int quantity;
        private final float price;

        private Item(Builder b) { sku = b.sku; quantity = b.quantity; price = b.price; }

        static class Builder {
            String sku; int quantity = 1; float price;
            Builder sku(String s) { sku = s; return this; }
            Builder quantity(int q) { quantity = q; return this; }
            Builder price(float p) { price = p; return this; }
            Item build() { return new Item(this); }
        }

        @Override public String toString() {
            return new StringJoiner(", ", Item.class.getSimpleName() + "[", "]").add("sku='" + sku + "'").add("quantity=" + quantity).add("price=" + price).toString();
        }
    }

    public static void main(String[] args) {
        SortedMap<String, Item> stock = new TreeMap<>(Comparator.nullsLast(Comparator.<String>naturalOrder()));
        for (Item i : new Item[] {new Item.Builder().sku("B-2").price(19.99f).build(), new Item.Builder().quantity(0).build(),
                new Item.Builder().sku("A-7").quantity(12).price(0.1f).build()}) stock.put(i.sku, i);
        SortedMap<String, Item> view = Collections.unmodifiableSortedMap(stock);
        float total = 0;
        for (Iterator<Item> it = stock.values().iterator(); it.hasNext(); ) {
            Item i = it.next();
            if (i.quantity == 0) it.remove();
            total += i.quantity * i.price;
        }
        System.out.println(view + " " + total + " " + view.firstKey());
        try {
            view.clear();
        } catch (UnsupportedOperationException e) {
            System.out.println("read only: " + e.getMessage());
        }
    }
}
