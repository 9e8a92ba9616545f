package java.util;

import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.Predicate;
import jdk.internal.misc.Errors;

public class ArrayList<E> extends AbstractList<E> implements List<E>, RandomAccess, Cloneable, Serializable {
    private Object[] elements;
    private int size;

    public ArrayList() { elements = new Object[4]; }

    public ArrayList(int capacity) {
        if (capacity < 0) throw Errors.argument("Illegal Capacity: " + capacity);
        elements = new Object[capacity];
    }

    public ArrayList(Collection<? extends E> c) {
        Object[] given = c.toArray();
        size = given.length;
        elements = resized(given, size);
    }

    private Object[] resized(Object[] from, int capacity) {
        Object[] to = new Object[capacity];
        System.arraycopy(from, 0, to, 0, size);
        return to;
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean contains(Object element) { return indexOf(element) >= 0; }
    public Object[] toArray() { return resized(elements, size); }
    public boolean addAll(Collection<? extends E> c) { return addAll(size, c); }
    public Object clone() { return new ArrayList<>(this); }
    public void trimToSize() { elements = toArray(); }
    public Iterator<E> iterator() { return new Itr(); }

    public void ensureCapacity(int capacity) {
        if (capacity > elements.length) elements = resized(elements, capacity > size * 2 ? capacity : size * 2);
    }

    public E get(int index) {
        if (index < 0 || index >= size) throw Errors.index(index, size);
        return (E) elements[index];
    }

    public E set(int index, E element) {
        if (index < 0 || index >= size) throw Errors.index(index, size);
        E old = (E) elements[index];
        elements[index] = element;
        return old;
    }

    public boolean add(E element) {
        int at = size;
        if (at == elements.length) ensureCapacity(at + 1);
        elements[at] = element;
        size = at + 1;
        modCount++;
        return true;
    }

    private void openGap(int index, int count) {
        checkPosition(index);
        ensureCapacity(size + count);
        System.arraycopy(elements, index, elements, index + count, size - index);
        size += count;
        modCount++;
    }

    public void add(int index, E element) {
        openGap(index, 1);
        elements[index] = element;
    }

    public boolean addAll(int index, Collection<? extends E> c) {
        Object[] added = c.toArray();
        openGap(index, added.length);
        System.arraycopy(added, 0, elements, index, added.length);
        return added.length > 0;
    }

    public E remove(int index) {
        E old = (E) elements[Objects.checkIndex(index, size)];
        removeRange(index, index + 1);
        return old;
    }

    public boolean remove(Object element) {
        int at = indexOf(element);
        if (at >= 0) removeRange(at, at + 1);
        return at >= 0;
    }

    protected void removeRange(int from, int to) {
        System.arraycopy(elements, to, elements, from, size - to);
        for (int end = size - (to - from); size > end; ) elements[--size] = null;
        modCount++;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        ArrayList<E> kept = new ArrayList<>(size);
        for (E element : this) {
            if (!filter.test(element)) kept.add(element);
        }
        if (kept.size == size) return false;
        elements = kept.elements;
        size = kept.size;
        modCount++;
        return true;
    }

    public int indexOf(Object element) {
        for (int i = 0; i < size; i++) {
            if (element == null ? elements[i] == null : element.equals(elements[i])) return i;
        }
        return -1;
    }

    public void forEach(Consumer<? super E> action) {
        for (int i = 0, expected = modCount; i < size; i++) {
            action.accept((E) elements[i]);
            if (modCount != expected) throw Errors.modified();
        }
    }

    public void sort(Comparator<? super E> order) {
        Arrays.sort((E[]) elements, 0, size, order);
        modCount++;
    }

    private final class Itr implements Iterator<E> {
        private int next, last = -1, expected = modCount;

        public boolean hasNext() { return next != size; }

        public E next() {
            if (modCount != expected) throw Errors.modified();
            if (next >= size) throw Errors.noElement();
            return (E) elements[last = next++];
        }

        public void remove() {
            if (last < 0) throw new IllegalStateException();
            if (modCount != expected) throw Errors.modified();
            ArrayList.this.remove(next = last);
            last = -1;
            expected = modCount;
        }
    }
}
