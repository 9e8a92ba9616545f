package java.util.concurrent;

import java.io.Serializable;
import java.util.*;
import jdk.internal.util.*;

//# file ConcurrentHashMap
public class ConcurrentHashMap<K, V> extends LockedMap<K, V> implements ConcurrentMap<K, V>, Serializable {
    public ConcurrentHashMap() { this(10); }

    public ConcurrentHashMap(int capacity) {
        super(new Buckets<>(Integer.highestOneBit(2 * (int) (1 + capacity / 0.75) - 1), false));
    }

    public ConcurrentHashMap(int capacity, float loadFactor, int threads) { this(capacity); }

    public ConcurrentHashMap(Map<? extends K, ? extends V> m) {
        this(Math.max(m.size(), 10));
        putAll(m);
    }

    public static <K> KeySetView<K, Boolean> newKeySet() { return new KeySetView<>(new ConcurrentHashMap<>()); }
    public KeySetView<K, V> keySet() { return new KeySetView<>(this); }
    public long mappingCount() { return size(); }

    public static class KeySetView<K, V> extends MapSet<K> {
        KeySetView(Map<K, V> map) { super(map); }
    }
}
//# each t:Inner in List:ArrayList Set:LinkedHashSet
//# file CopyOnWriteArray$t$
/** The copy is made when an iteration starts, which a program cannot tell from a copy at each write. */
public class CopyOnWriteArray$t$<E> extends Locked$t$<E> {
    public CopyOnWriteArray$t$() { super(new $Inner$<>()); }
    public CopyOnWriteArray$t$(Collection<? extends E> c) { super(new $Inner$<>(c)); }

    public Iterator<E> iterator() { return new Snapshot<>(toArray(), null); }
    //# only List
    public synchronized boolean addIfAbsent(E element) { return !contains(element) && add(element); }
    //# end
}
//# end
//# each t in ArrayBlocking LinkedBlocking PriorityBlocking ConcurrentLinked
//# file $t$Queue
public class $t$Queue<E> extends LockedQueue<E> {
    //# only ArrayBlocking LinkedBlocking
    public $t$Queue(int capacity) { super(new ArrayDeque<>(), capacity); }
    //# end
    //# only ArrayBlocking
    public $t$Queue(int capacity, boolean fair) { this(capacity); }
    //# end
    //# only LinkedBlocking ConcurrentLinked
    public $t$Queue() { super(new ArrayDeque<>(), Integer.MAX_VALUE); }
    public $t$Queue(Collection<? extends E> c) { super(new ArrayDeque<>(c), Integer.MAX_VALUE); }
    //# end
    //# only PriorityBlocking
    public $t$Queue() { this(1, null); }
    public $t$Queue(int capacity, Comparator<? super E> order) { super(new PriorityQueue<>(order), Integer.MAX_VALUE); }
    //# end
}
//# end
//# file ConcurrentLinkedDeque
public class ConcurrentLinkedDeque<E> extends LockedQueue<E> implements Deque<E> {
    private final Deque<E> ends;

    public ConcurrentLinkedDeque() { this(new ArrayDeque<E>()); }

    private ConcurrentLinkedDeque(ArrayDeque<E> ends) {
        super(ends, Integer.MAX_VALUE);
        this.ends = ends;
    }

    //# each End in First Last
    public synchronized void add$End$(E element) { ends.add$End$(element); }
    public synchronized boolean offer$End$(E element) { return ends.offer$End$(element); }
    public synchronized boolean remove$End$Occurrence(Object x) { return ends.remove$End$Occurrence(x); }
    //# each name in remove poll get peek
    public synchronized E $name$$End$() { return ends.$name$$End$(); }
    //# end
    //# end
    public void push(E element) { addFirst(element); }
    public E pop() { return removeFirst(); }
    public Iterator<E> descendingIterator() { return reversed().iterator(); }
}
//# file ConcurrentSkipListMap
public class ConcurrentSkipListMap<K, V> extends LockedMap<K, V> implements ConcurrentMap<K, V> {
    public ConcurrentSkipListMap() { super(new TreeMap<>()); }
    public ConcurrentSkipListMap(Comparator<? super K> order) { super(new TreeMap<>(order)); }

    private TreeMap<K, V> tree() { return (TreeMap<K, V>) inner; }

    public synchronized NavigableSet<K> keySet() {
        return Collections.unmodifiableNavigableSet(new TreeSet<>(tree().navigableKeySet()));
    }

    //# each end in first last
    public synchronized K $end$Key() { return tree().$end$Key(); }
    //# end
    //# each name in firstEntry lastEntry pollFirstEntry pollLastEntry
    public synchronized Map.Entry<K, V> $name$() { return tree().$name$(); }
    //# end
    //# each near in lower floor ceiling higher
    public synchronized K $near$Key(K key) { return tree().$near$Key(key); }
    public synchronized Map.Entry<K, V> $near$Entry(K key) { return tree().$near$Entry(key); }
    //# end

    public Set<Map.Entry<K, V>> entrySet() {
        return new AbstractSet<Map.Entry<K, V>>() {
            public int size() { return inner.size(); }

            public Iterator<Map.Entry<K, V>> iterator() {
                synchronized (ConcurrentSkipListMap.this) {
                    return new Snapshot<>(
                            inner.entrySet().toArray(), e -> ConcurrentSkipListMap.this.remove(e.getKey()));
                }
            }
        };
    }
}
