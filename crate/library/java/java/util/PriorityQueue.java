package java.util;

import java.io.Serializable;
import jdk.internal.misc.Errors;

/** A binary heap. It breaks ties as the JDK's does, since programs print what comes out and what is inside. */
public class PriorityQueue<E> extends AbstractQueue<E> implements Serializable {
    private final Comparator<? super E> order;
    private E[] heap = (E[]) new Object[8];
    private int size, modCount;

    public PriorityQueue() { order = null; }
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this.order = order; }
    public PriorityQueue(PriorityQueue<? extends E> c) { this((Collection<? extends E>) c); }
    public PriorityQueue(SortedSet<? extends E> c) { this((Collection<? extends E>) c); }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }

    public PriorityQueue(Collection<? extends E> c) {
        if (c instanceof PriorityQueue) order = ((PriorityQueue<E>) c).order;
        else order = c instanceof SortedSet ? ((SortedSet<E>) c).comparator() : null;
        rebuild(c.toArray());
    }

    private void rebuild(Object[] elements) {
        size = elements.length;
        heap = (E[]) Arrays.copyOf(elements, size + 1, Object[].class);
        for (int i = size / 2 - 1; i >= 0; i--) sink(i, heap[i]);
        modCount++;
    }

    private int compare(E a, E b) { return order == null ? ((Comparable<E>) a).compareTo(b) : order.compare(a, b); }
    public Comparator<? super E> comparator() { return order; }
    public int size() { return size; }
    public E peek() { return heap[0]; }
    public E poll() { return size == 0 ? null : removeAt(0); }
    public void clear() { rebuild(new Object[0]); }

    private void rise(int at, E element) {
        if (order == null) element = (E) (Comparable<?>) element;
        for (; at > 0 && compare(element, heap[at - 1 >> 1]) < 0; at = at - 1 >> 1) heap[at] = heap[at - 1 >> 1];
        heap[at] = element;
    }

    private void sink(int at, E element) {
        E[] heap = this.heap;
        for (int child; (child = 2 * at + 1) < size; at = child) {
            if (child + 1 < size && compare(heap[child], heap[child + 1]) > 0) child++;
            if (compare(element, heap[child]) <= 0) break;
            heap[at] = heap[child];
        }
        heap[at] = element;
    }

    public boolean offer(E element) {
        if (element == null) throw new NullPointerException();
        if (size == heap.length) heap = Arrays.copyOf(heap, 2 * size);
        rise(size, element);
        size++;
        modCount++;
        return true;
    }

    private E removeAt(int at) {
        E removed = heap[at], moved = heap[--size];
        heap[size] = null;
        if (at < size) {
            sink(at, moved);
            if (heap[at] == moved) rise(at, moved);
        }
        modCount++;
        return removed;
    }

    public boolean removeIf(java.util.function.Predicate<? super E> filter) {
        List<E> kept = new ArrayList<>(this);
        boolean changed = kept.removeIf(filter);
        if (changed) rebuild(kept.toArray());
        return changed;
    }

    public Iterator<E> iterator() {
        return new Iterator<E>() {
            /** A removal moves elements about, so the first one takes a copy to go on with. */
            private E[] seen = heap;
            private final int end = size;
            private int next, expected = modCount;
            private E last;

            public boolean hasNext() { return next < end; }

            public E next() {
                if (modCount != expected) throw Errors.modified();
                if (next >= end) throw Errors.noElement();
                return last = seen[next++];
            }

            public void remove() {
                if (last == null) throw new IllegalStateException();
                if (seen == heap) seen = heap.clone();
                int at = 0;
                while (heap[at] != last) at++;
                removeAt(at);
                last = null;
                expected = modCount;
            }
        };
    }
}
