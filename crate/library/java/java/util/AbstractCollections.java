package java.util;

import java.util.function.*;
import jdk.internal.misc.Errors;

//# file AbstractCollection
public abstract class AbstractCollection<E> implements Collection<E> {
    protected AbstractCollection() {}

    /** Removes and gives the next element. */
    static <E> E take(Iterator<E> iterator) {
        E element = iterator.next();
        iterator.remove();
        return element;
    }

    /** Moves the iterator just past the element, if it is there. */
    static boolean seek(Iterator<?> iterator, Object element) {
        while (iterator.hasNext()) {
            if (element == null ? iterator.next() == null : element.equals(iterator.next())) return true;
        }
        return false;
    }

    static boolean removeNext(Iterator<?> iterator, Object element) {
        boolean found = seek(iterator, element);
        if (found) iterator.remove();
        return found;
    }

    public abstract Iterator<E> iterator();
    public abstract int size();
    public boolean isEmpty() { return size() == 0; }
    public boolean add(E element) { throw Errors.unsupported(); }
    public boolean contains(Object element) { return seek(iterator(), element); }
    public boolean remove(Object element) { return removeNext(iterator(), element); }
    public boolean removeAll(Collection<?> other) { return removeIf(other::contains); }
    public boolean retainAll(Collection<?> other) { return removeIf(element -> !other.contains(element)); }
    public void clear() { removeIf(element -> true); }
    public Object[] toArray() { return toArray(new Object[size()]); }

    public <T> T[] toArray(T[] array) {
        if (array.length < size()) array = Arrays.copyOf(array, size());
        int count = 0;
        for (E element : this) array[count++] = (T) element;
        if (count < array.length) array[count] = null;
        return array;
    }

    public boolean containsAll(Collection<?> other) {
        for (Object element : other) {
            if (!contains(element)) return false;
        }
        return true;
    }

    public boolean addAll(Collection<? extends E> other) {
        boolean changed = false;
        for (E element : other) changed |= add(element);
        return changed;
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (Iterator<E> each = iterator(); each.hasNext(); ) {
            E element = each.next();
            text.append(element == this ? "(this Collection)" : String.valueOf(element));
            if (each.hasNext()) text.append(", ");
        }
        return text.append(']').toString();
    }
}
//# file AbstractSet
public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    protected AbstractSet() {}

    public boolean equals(Object other) {
        return other == this
                || other instanceof Set && ((Set<?>) other).size() == size() && containsAll((Set<?>) other);
    }

    public int hashCode() {
        int sum = 0;
        for (E element : this) sum += Objects.hashCode(element);
        return sum;
    }

    public boolean removeAll(Collection<?> other) {
        if (size() <= other.size()) return super.removeAll(other);
        boolean changed = false;
        for (Object element : other) changed |= remove(element);
        return changed;
    }
}
//# file AbstractQueue
public abstract class AbstractQueue<E> extends AbstractCollection<E> implements Queue<E> {
    protected AbstractQueue() {}

    static <E> E present(E element) {
        if (element == null) throw Errors.noElement();
        return element;
    }

    public E remove() { return present(poll()); }
    public E element() { return present(peek()); }

    public void clear() {
        while (poll() != null) {}
    }

    public boolean add(E element) {
        if (offer(element)) return true;
        throw new IllegalStateException("Queue full");
    }
}
//# file AbstractList
public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected transient int modCount;

    protected AbstractList() {}

    public abstract E get(int index);
    public E set(int index, E element) { throw Errors.unsupported(); }
    public void add(int index, E element) { throw Errors.unsupported(); }
    public E remove(int index) { throw Errors.unsupported(); }
    public Iterator<E> iterator() { return listIterator(0); }
    public ListIterator<E> listIterator() { return listIterator(0); }
    public ListIterator<E> listIterator(int index) { return new Cursor(checkPosition(index)); }
    public void clear() { removeRange(0, size()); }

    final int checkPosition(int index) {
        if (index < 0 || index > size()) throw Errors.position(index, size());
        return index;
    }

    public boolean add(E element) {
        add(size(), element);
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> other) {
        checkPosition(index);
        Object[] added = other.toArray();
        for (Object element : added) add(index++, (E) element);
        return added.length > 0;
    }

    protected void removeRange(int from, int to) {
        while (to > from) remove(--to);
    }

    public int indexOf(Object element) {
        ListIterator<E> each = listIterator();
        return seek(each, element) ? each.previousIndex() : -1;
    }

    public int lastIndexOf(Object element) {
        for (ListIterator<E> each = listIterator(size()); each.hasPrevious(); ) {
            if (Objects.equals(element, each.previous())) return each.nextIndex();
        }
        return -1;
    }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw Errors.argument("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new SubList<>(this, from, to - from);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List) || ((List<?>) other).size() != size()) return false;
        Iterator<?> theirs = ((List<?>) other).iterator();
        for (E element : this) {
            if (!Objects.equals(element, theirs.next())) return false;
        }
        return true;
    }

    public int hashCode() {
        int hash = 1;
        for (E element : this) hash = 31 * hash + Objects.hashCode(element);
        return hash;
    }

    private final class Cursor implements ListIterator<E> {
        private int next, last = -1, expected = modCount;

        Cursor(int next) { this.next = next; }

        public boolean hasNext() { return next != size(); }
        public boolean hasPrevious() { return next != 0; }
        public int nextIndex() { return next; }
        public int previousIndex() { return next - 1; }
        public void set(E element) { AbstractList.this.set(current(), element); }

        private void check(boolean available) {
            if (modCount != expected) throw Errors.modified();
            if (!available) throw Errors.noElement();
        }

        private int current() {
            if (last < 0) throw new IllegalStateException();
            check(true);
            return last;
        }

        public E next() {
            check(next < size());
            return get(last = next++);
        }

        public E previous() {
            check(next > 0);
            return get(last = --next);
        }

        public void remove() {
            AbstractList.this.remove(current());
            changed(last);
        }

        public void add(E element) {
            check(true);
            AbstractList.this.add(next, element);
            changed(next + 1);
        }

        private void changed(int position) {
            next = position;
            last = -1;
            expected = modCount;
        }
    }
}
//# file SubList
final class SubList<E> extends AbstractList<E> implements RandomAccess {
    private final AbstractList<E> whole;
    private final int offset;
    private int size;

    SubList(AbstractList<E> whole, int offset, int size) {
        this.whole = whole;
        this.offset = offset;
        resized(size);
    }

    private void resized(int change) {
        size += change;
        modCount = whole.modCount;
    }

    public int size() {
        if (modCount != whole.modCount) throw Errors.modified();
        return size;
    }

    public E get(int index) { return whole.get(offset + Objects.checkIndex(index, size())); }
    public boolean addAll(Collection<? extends E> other) { return addAll(size(), other); }
    public E set(int index, E element) { return whole.set(offset + Objects.checkIndex(index, size()), element); }

    public void add(int index, E element) {
        whole.add(offset + checkPosition(index), element);
        resized(1);
    }

    public E remove(int index) {
        E old = get(index);
        removeRange(index, index + 1);
        return old;
    }

    protected void removeRange(int from, int to) {
        whole.removeRange(offset + from, offset + to);
        resized(from - to);
    }
}
//# file ReversedList
final class ReversedList<E> extends AbstractList<E> {
    private final List<E> list;

    ReversedList(List<E> list) { this.list = list; }

    private int mirror(int index) { return size() - 1 - Objects.checkIndex(index, size()); }
    public int size() { return list.size(); }
    public E get(int index) { return list.get(mirror(index)); }
    public E set(int index, E element) { return list.set(mirror(index), element); }
    public void add(int index, E element) { list.add(size() - checkPosition(index), element); }
    public E remove(int index) { return list.remove(mirror(index)); }
    public List<E> reversed() { return list; }
}
//# file MappedIterator
final class MappedIterator<T, E> implements Iterator<E> {
    private final Iterator<? extends T> inner;
    private final Function<T, E> function;
    private final boolean removes;

    MappedIterator(Iterator<? extends T> inner, Function<T, E> function, boolean removes) {
        this.inner = inner;
        this.function = function;
        this.removes = removes;
    }

    public boolean hasNext() { return inner.hasNext(); }
    public E next() { return function.apply(inner.next()); }

    public void remove() {
        if (!removes) throw Errors.unsupported();
        inner.remove();
    }
}
//# file AbstractSequentialList
public abstract class AbstractSequentialList<E> extends AbstractList<E> {
    protected AbstractSequentialList() {}

    private ListIterator<E> at(int index) { return listIterator(Objects.checkIndex(index, size())); }
    public abstract ListIterator<E> listIterator(int index);
    public E get(int index) { return at(index).next(); }
    public void add(int index, E element) { listIterator(index).add(element); }
    public E remove(int index) { return take(at(index)); }

    public E set(int index, E element) {
        ListIterator<E> place = at(index);
        E old = place.next();
        place.set(element);
        return old;
    }
}
