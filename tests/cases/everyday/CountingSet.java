import java.util.*;

public class CountingSet {
    static class Instrumented<E> extends HashSet<E> {
        int added;
        @Override public boolean add(E e) { added++; return super.add(e); }
        @Override public boolean addAll(Collection<? extends E> c) { added += c.size(); return super.addAll(c); }
    }

    static class Key {
        int id;
        Key(int id) { this.id = id; }
        public boolean equals(Key o) { return id == o.id; }
        @Override public int hashCode() { return id; }
    }

    public static void main(String[] args) {
        Instrumented<String> s = new Instrumented<>();
        s.addAll(List.of("Snap", "Crackle", "Pop"));
        System.out.println(s.added + " " + s);
        Set<Key> keys = new HashSet<>();
        Key k = new Key(1);
        keys.add(k);
        keys.add(new Key(1));
        k.id = 2;
        System.out.println(keys.size() + " " + keys.contains(k) + " " + k);
        Set<Short> shorts = new HashSet<>();
        for (short i = 0; i < 10; i++) { shorts.add(i); shorts.remove(i - 1); }
        System.out.println(shorts.size());
    }
}
