package java.util;

import java.io.Serializable;
import jdk.internal.misc.Errors;
import jdk.internal.util.MapSet;

//# file EnumMap
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> implements Cloneable, Serializable {
    private final Class<K> type;
    /** By ordinal. */
    private final Map.Entry<K, V>[] slots;
    private int size;

    public EnumMap(Class<K> type) {
        this.type = type;
        slots = (Map.Entry<K, V>[]) new Map.Entry<?, ?>[type.getEnumConstants().length];
    }

    public EnumMap(EnumMap<K, ? extends V> m) { this((Map<K, ? extends V>) m); }

    public EnumMap(Map<K, ? extends V> m) {
        this(m instanceof EnumMap ? ((EnumMap<K, ?>) m).type : typeOf(m.keySet(), "Specified map is empty"));
        putAll(m);
    }

    static <K extends Enum<K>> Class<K> typeOf(Collection<K> constants, String complaint) {
        if (constants.isEmpty()) throw Errors.argument(complaint);
        return constants.iterator().next().getDeclaringClass();
    }

    Map.Entry<K, V> find(Object key) { return type.isInstance(key) ? slots[((Enum<?>) key).ordinal()] : null; }
    public int size() { return size; }
    public EnumMap<K, V> clone() { return new EnumMap<>(this); }
    public Set<Map.Entry<K, V>> entrySet() { return entries(() -> new Walk()); }

    public V put(K key, V value) {
        if (slots[key.ordinal()] != null) return slots[key.ordinal()].setValue(value);
        slots[key.ordinal()] = new SimpleEntry<>(key, value);
        size++;
        return null;
    }

    public V remove(Object key) {
        Map.Entry<K, V> entry = find(key);
        if (entry == null) return null;
        slots[entry.getKey().ordinal()] = null;
        size--;
        return entry.getValue();
    }

    private final class Walk implements Iterator<Map.Entry<K, V>> {
        private int next;
        private Map.Entry<K, V> last;

        public boolean hasNext() {
            while (next < slots.length && slots[next] == null) next++;
            return next < slots.length;
        }

        public Map.Entry<K, V> next() { return last = AbstractQueue.present(hasNext() ? slots[next++] : null); }
        public void remove() { EnumMap.this.remove(last.getKey()); }
    }
}
//# file EnumSet
public class EnumSet<E extends Enum<E>> extends MapSet<E> implements Cloneable, Serializable {
    private final Class<E> type;

    private EnumSet(Class<E> type, Collection<E> elements) {
        super(new EnumMap<E, Boolean>(type));
        this.type = type;
        addAll(elements);
    }

    public static <E extends Enum<E>> EnumSet<E> noneOf(Class<E> type) {
        return new EnumSet<>(type, new ArrayList<>());
    }

    public static <E extends Enum<E>> EnumSet<E> allOf(Class<E> type) {
        return new EnumSet<>(type, Arrays.asList(type.getEnumConstants()));
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(EnumSet<E> other) { return other.clone(); }
    public static <E extends Enum<E>> EnumSet<E> of(E a) { return copyOf(List.of(a)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b) { return copyOf(List.of(a, b)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c) { return copyOf(List.of(a, b, c)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d) { return copyOf(List.of(a, b, c, d)); }
    public static <E extends Enum<E>> EnumSet<E> of(E a, E b, E c, E d, E e) { return copyOf(List.of(a, b, c, d, e)); }

    public static <E extends Enum<E>> EnumSet<E> of(E first, E... rest) {
        EnumSet<E> set = of(first);
        Collections.addAll(set, rest);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> copyOf(Collection<E> c) {
        return new EnumSet<>(c instanceof EnumSet ? ((EnumSet<E>) c).type
                : EnumMap.typeOf(c, "Collection is empty"), c);
    }

    public static <E extends Enum<E>> EnumSet<E> complementOf(EnumSet<E> other) {
        EnumSet<E> set = allOf(other.type);
        set.removeAll(other);
        return set;
    }

    public static <E extends Enum<E>> EnumSet<E> range(E from, E to) {
        if (from.compareTo(to) > 0) throw Errors.argument(from + " > " + to);
        return copyOf(Arrays.asList(from.getDeclaringClass().getEnumConstants())
                .subList(from.ordinal(), to.ordinal() + 1));
    }

    public EnumSet<E> clone() { return new EnumSet<>(type, this); }
}
