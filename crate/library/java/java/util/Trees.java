package java.util;

import java.io.Serializable;
import jdk.internal.misc.Errors;

//# file Treap
/** A search tree kept shallow by a heap of scrambled priorities. Nodes never change their keys. */
final class Treap<K, V> {
    static final class Node<K, V> extends AbstractMap.SimpleEntry<K, V> {
        Node<K, V> left, right, parent;
        int priority;

        Node(K key, V value) { super(key, value); }

        Node<K, V> child(boolean high) { return high ? right : left; }

        Node<K, V> extreme(boolean high) {
            Node<K, V> node = this;
            while (node.child(high) != null) node = node.child(high);
            return node;
        }

        Node<K, V> neighbour(boolean high) {
            if (child(high) != null) return child(high).extreme(!high);
            Node<K, V> node = this;
            while (node.parent != null && node == node.parent.child(high)) node = node.parent;
            return node.parent;
        }
    }

    final Comparator<? super K> order;
    Node<K, V> root;
    int size, modCount;
    private int seed;

    Treap(Comparator<? super K> order) { this.order = order; }

    int compare(Object k1, K k2) {
        return order == null ? ((Comparable<K>) k1).compareTo(k2) : order.compare((K) k1, k2);
    }

    Node<K, V> find(Object key) {
        if (order == null) Objects.requireNonNull(key);
        Node<K, V> node = root;
        for (int side; node != null && (side = compare(key, node.key)) != 0; ) node = side < 0 ? node.left : node.right;
        return node;
    }

    /** The nearest node above the key, or below it. */
    Node<K, V> nearest(K key, boolean above, boolean inclusive) {
        Node<K, V> best = null;
        for (Node<K, V> node = root; node != null; ) {
            int side = compare(key, node.key);
            if (side == 0 && inclusive) return node;
            boolean fits = above ? side < 0 : side > 0;
            if (fits) best = node;
            node = fits == above ? node.left : node.right;
        }
        return best;
    }

    V put(K key, V value) {
        if (order == null) Objects.requireNonNull(key);
        if (root == null) compare(key, key);
        Node<K, V> parent = null;
        int side = 0;
        for (Node<K, V> node = root; node != null; node = side < 0 ? node.left : node.right) {
            side = compare(key, (parent = node).key);
            if (side == 0) return node.setValue(value);
        }
        Node<K, V> node = new Node<>(key, value);
        node.priority = seed = seed * 1664525 + 1013904223;
        node.parent = parent;
        if (parent == null) root = node;
        else if (side < 0) parent.left = node;
        else parent.right = node;
        while (node.parent != null && node.priority > node.parent.priority) rotateUp(node);
        size++;
        modCount++;
        return null;
    }

    private void replace(Node<K, V> old, Node<K, V> node) {
        if (node != null) node.parent = old.parent;
        if (old.parent == null) root = node;
        else if (old.parent.left == old) old.parent.left = node;
        else old.parent.right = node;
    }

    private void rotateUp(Node<K, V> node) {
        Node<K, V> parent = node.parent, inner;
        replace(parent, node);
        if (parent.left == node) {
            inner = parent.left = node.right;
            node.right = parent;
        } else {
            inner = parent.right = node.left;
            node.left = parent;
        }
        if (inner != null) inner.parent = parent;
        parent.parent = node;
    }

    V remove(Node<K, V> node) {
        while (node.left != null && node.right != null) rotateUp(node.child(node.right.priority > node.left.priority));
        replace(node, node.child(node.left == null));
        size--;
        modCount++;
        return node.value;
    }
}
//# file TreeMap
/** A range of a tree, read in one direction. A map's views are maps over the same tree. */
public class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V>, Cloneable, Serializable {
    private final Treap<K, V> tree;
    /** A key and whether it is included, or null for no bound. */
    private Map.Entry<K, Boolean> low, high;
    private boolean descending, readOnly;

    public TreeMap() { tree = new Treap<>(null); }
    public TreeMap(Comparator<? super K> order) { tree = new Treap<>(order); }

    public TreeMap(Map<? extends K, ? extends V> m) {
        this();
        putAll(m);
    }

    public TreeMap(SortedMap<K, ? extends V> m) {
        this(m.comparator());
        putAll(m);
    }

    private TreeMap(TreeMap<K, V> whole, boolean descending) {
        tree = whole.tree;
        low = whole.low;
        high = whole.high;
        readOnly = whole.readOnly;
        this.descending = descending;
    }

    static <K, V> TreeMap<K, V> readOnly(SortedMap<K, ? extends V> map) {
        TreeMap<K, V> whole = map instanceof TreeMap ? (TreeMap<K, V>) map : new TreeMap<>(map);
        TreeMap<K, V> view = new TreeMap<>(whole, whole.descending);
        view.readOnly = true;
        return view;
    }

    private Treap<K, V> writable() {
        if (readOnly) throw Errors.unsupported();
        return tree;
    }

    private boolean beyond(Object key, boolean above) {
        Map.Entry<K, Boolean> bound = above ? high : low;
        if (bound == null) return false;
        int side = tree.compare(key, bound.getKey());
        return side == 0 ? !bound.getValue() : side > 0 == above;
    }

    private boolean inRange(Object key) {
        return low == null && high == null || !beyond(key, false) && !beyond(key, true);
    }

    private Treap.Node<K, V> clip(Treap.Node<K, V> node) { return node != null && inRange(node.key) ? node : null; }

    private Treap.Node<K, V> end(boolean last) {
        boolean top = last != descending;
        Map.Entry<K, Boolean> bound = top ? high : low;
        if (bound != null) return clip(tree.nearest(bound.getKey(), !top, bound.getValue()));
        return tree.root == null ? null : clip(tree.root.extreme(top));
    }

    private Treap.Node<K, V> nearest(K key, boolean later, boolean inclusive) {
        boolean above = later != descending;
        return beyond(key, !above) ? end(!later) : clip(tree.nearest(key, above, inclusive));
    }

    private static <K, V> Map.Entry<K, V> copy(Treap.Node<K, V> node) {
        return node == null ? null : Map.Entry.copyOf(node);
    }

    static <K> K keyOf(Map.Entry<K, ?> entry) { return entry == null ? null : entry.getKey(); }
    Treap.Node<K, V> find(Object key) { return inRange(key) ? tree.find(key) : null; }
    Iterator<K> keyIterator() { return new Walk<>(true); }
    public Set<Map.Entry<K, V>> entrySet() { return entries(() -> new Walk<>(false)); }
    public Set<K> keySet() { return navigableKeySet(); }
    public NavigableSet<K> navigableKeySet() { return new TreeSet<>(this, false); }
    public NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
    public NavigableMap<K, V> descendingMap() { return new TreeMap<>(this, !descending); }
    public Comparator<? super K> comparator() { return descending ? Collections.reverseOrder(tree.order) : tree.order; }
    public boolean isEmpty() { return low == null && high == null ? tree.size == 0 : end(false) == null; }
    public Object clone() { return new TreeMap<>(this); }
    //# each near:later:inclusive in lower:false:false floor:false:true ceiling:true:true higher:true:false
    public Map.Entry<K, V> $near$Entry(K key) { return copy(nearest(key, $later$, $inclusive$)); }
    public K $near$Key(K key) { return keyOf(nearest(key, $later$, $inclusive$)); }
    //# end
    //# each end:End:last in first:First:false last:Last:true
    public Map.Entry<K, V> $end$Entry() { return copy(end($last$)); }
    public K $end$Key() { return AbstractQueue.present(end($last$)).key; }
    public Map.Entry<K, V> poll$End$Entry() { return poll(end($last$)); }
    //# end
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return bounded(true, to, inclusive); }
    public NavigableMap<K, V> tailMap(K from, boolean inclusive) { return bounded(false, from, inclusive); }
    public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
    public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        if (tree.compare(descending ? to : from, descending ? from : to) > 0) throw Errors.argument("fromKey > toKey");
        return bounded(false, from, fromInclusive).bounded(true, to, toInclusive);
    }

    private TreeMap<K, V> bounded(boolean last, K key, boolean inclusive) {
        boolean top = last != descending;
        if (beyond(key, top) && (inclusive || tree.compare(key, (top ? high : low).getKey()) != 0)) {
            throw Errors.argument((last ? "toKey" : "fromKey") + " out of range");
        }
        TreeMap<K, V> view = new TreeMap<>(this, descending);
        if (top) view.high = new SimpleEntry<>(key, inclusive);
        else view.low = new SimpleEntry<>(key, inclusive);
        return view;
    }

    private Map.Entry<K, V> poll(Treap.Node<K, V> node) {
        if (node != null) writable().remove(node);
        return copy(node);
    }

    public int size() {
        if (low == null && high == null) return tree.size;
        int count = 0;
        for (Iterator<K> keys = keyIterator(); keys.hasNext(); keys.next()) count++;
        return count;
    }

    public V put(K key, V value) {
        if (!inRange(key)) throw Errors.argument("key out of range");
        return writable().put(key, value);
    }

    public V remove(Object key) {
        Treap.Node<K, V> node = find(key);
        return node == null ? null : writable().remove(node);
    }

    private final class Walk<E> implements Iterator<E> {
        private final boolean keys;
        private Treap.Node<K, V> next = end(false), last;
        private int expected = tree.modCount;

        Walk(boolean keys) { this.keys = keys; }

        public boolean hasNext() { return next != null; }

        public E next() {
            if (next == null) throw Errors.noElement();
            if (tree.modCount != expected) throw Errors.modified();
            next = clip((last = next).neighbour(!descending));
            return (E) (keys ? last.key : readOnly ? copy(last) : last);
        }

        public void remove() {
            if (last == null) throw new IllegalStateException();
            if (tree.modCount != expected) throw Errors.modified();
            writable().remove(last);
            expected++;
            last = null;
        }
    }
}
//# file TreeSet
/** Also the key set of a tree map, to which nothing can be added. */
public class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable, Serializable {
    private final TreeMap<E, Object> map;
    private final boolean adds;

    TreeSet(SortedMap<E, ?> map, boolean adds) {
        this.map = (TreeMap<E, Object>) map;
        this.adds = adds;
    }

    public TreeSet() { this(new TreeMap<E, Object>(), true); }
    public TreeSet(Comparator<? super E> order) { this(new TreeMap<E, Object>(order), true); }

    public TreeSet(Collection<? extends E> c) {
        this();
        addAll(c);
    }

    public TreeSet(SortedSet<E> c) {
        this(c.comparator());
        addAll(c);
    }

    static <E> TreeSet<E> readOnly(SortedSet<E> set) {
        return new TreeSet<>(
                TreeMap.readOnly((set instanceof TreeSet ? (TreeSet<E>) set : new TreeSet<>(set)).map), false);
    }

    private NavigableSet<E> view(SortedMap<E, Object> part) { return new TreeSet<>(part, adds); }
    public int size() { return map.size(); }
    public boolean isEmpty() { return map.isEmpty(); }
    public boolean contains(Object element) { return map.containsKey(element); }
    public Iterator<E> iterator() { return map.keyIterator(); }
    public Iterator<E> descendingIterator() { return descendingSet().iterator(); }
    public NavigableSet<E> descendingSet() { return view(map.descendingMap()); }
    public Comparator<? super E> comparator() { return map.comparator(); }
    public Object clone() { return new TreeSet<>(this); }
    //# each near in lower floor ceiling higher
    public E $near$(E element) { return map.$near$Key(element); }
    //# end
    //# each end:End:part in first:First:head last:Last:tail
    public E $end$() { return map.$end$Key(); }
    public E poll$End$() { return TreeMap.keyOf(map.poll$End$Entry()); }
    public SortedSet<E> $part$Set(E bound) { return view(map.$part$Map(bound)); }
    public NavigableSet<E> $part$Set(E bound, boolean inclusive) { return view(map.$part$Map(bound, inclusive)); }
    //# end
    public SortedSet<E> subSet(E from, E to) { return view(map.subMap(from, to)); }

    public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return view(map.subMap(from, fromInclusive, to, toInclusive));
    }

    public boolean add(E element) {
        if (!adds) throw Errors.unsupported();
        return map.put(element, map) == null;
    }

    public boolean remove(Object element) {
        boolean found = contains(element);
        map.remove(element);
        return found;
    }
}
