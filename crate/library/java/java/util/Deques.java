package java.util;

import java.io.Serializable;
import jdk.internal.misc.Errors;

//# each t:Parent:More in ArrayDeque:AbstractCollection: LinkedList:AbstractList:List<E>,
//# file $t$
public class $t$<E> extends $Parent$<E> implements $More$ Deque<E>, Cloneable, Serializable {
    private int size;
    //# only ArrayDeque
    /** A ring whose length is a power of two. Free places hold null. */
    private Object[] ring = new Object[8];
    private int head;

    public ArrayDeque(int capacity) {}

    private int place(int index) { return head + index & ring.length - 1; }
    public E peekFirst() { return (E) ring[head]; }
    public E peekLast() { return (E) ring[place(size - 1)]; }
    public Iterator<E> iterator() { return new Walk(0, 1); }
    public Iterator<E> descendingIterator() { return new Walk(size - 1, -1); }
    public ArrayDeque<E> clone() { return new ArrayDeque<>(this); }

    private void grow() {
        Object[] larger = new Object[2 * size];
        System.arraycopy(ring, head, larger, 0, size - head);
        System.arraycopy(ring, 0, larger, size - head, head);
        ring = larger;
        head = 0;
    }

    public void addFirst(E element) {
        if (element == null) throw new NullPointerException();
        if (size == ring.length) grow();
        ring[head = place(-1)] = element;
        size++;
    }

    public void addLast(E element) {
        if (element == null) throw new NullPointerException();
        if (size == ring.length) grow();
        ring[place(size++)] = element;
    }

    public E pollFirst() {
        E element = (E) ring[head];
        if (element == null) return null;
        ring[head] = null;
        head = place(1);
        size--;
        return element;
    }

    public E pollLast() {
        E element = peekLast();
        if (element != null) ring[place(--size)] = null;
        return element;
    }

    public void clear() {
        ring = new Object[8];
        head = size = 0;
    }

    private final class Walk implements Iterator<E> {
        private final int step;
        private int next, last = -1, expected = size;

        Walk(int next, int step) {
            this.next = next;
            this.step = step;
        }

        public boolean hasNext() { return next >= 0 && next < expected; }

        public E next() {
            if (!hasNext()) throw Errors.noElement();
            if (size < expected) throw Errors.modified();
            last = next;
            next += step;
            return (E) ring[place(last)];
        }

        public void remove() {
            if (last < 0) throw new IllegalStateException();
            for (int i = last; i < size - 1; i++) ring[place(i)] = ring[place(i + 1)];
            pollLast();
            if (step > 0) next--;
            expected--;
            last = -1;
        }
    }
    //# end
    //# only LinkedList
    /** Closes the ring of nodes, and holds no element. */
    private final Node<E> ends = new Node<>();

    private static final class Node<E> {
        E element;
        Node<E> previous = this, next = this;
    }

    private void link(E element, Node<E> before) {
        Node<E> node = new Node<>();
        node.element = element;
        node.next = before;
        node.previous = before.previous;
        before.previous = node.previous.next = node;
        size++;
        modCount++;
    }

    private E unlink(Node<E> node) {
        node.previous.next = node.next;
        node.next.previous = node.previous;
        size--;
        modCount++;
        return node.element;
    }

    private Node<E> nodeAt(int index, int limit) {
        if (index < 0 || index > limit) throw Errors.position(index, size);
        Node<E> node = ends;
        if (index < size / 2) {
            for (; index >= 0; index--) node = node.next;
        } else {
            for (; index < size; index++) node = node.previous;
        }
        return node;
    }

    public E peekFirst() { return ends.next.element; }
    public E peekLast() { return ends.previous.element; }
    public void addFirst(E element) { link(element, ends.next); }
    public void addLast(E element) { link(element, ends); }
    public E pollFirst() { return size == 0 ? null : unlink(ends.next); }
    public E pollLast() { return size == 0 ? null : unlink(ends.previous); }
    public E get(int index) { return nodeAt(index, size - 1).element; }
    public void add(int index, E element) { link(element, nodeAt(index, size)); }
    public E remove(int index) { return unlink(nodeAt(index, size - 1)); }
    public ListIterator<E> listIterator(int index) { return new Walk(index); }
    public boolean addAll(Collection<? extends E> c) { return addAll(size, c); }
    public Object clone() { return new LinkedList<>(this); }
    public LinkedList<E> reversed() { return (LinkedList<E>) Deque.super.reversed(); }

    public E set(int index, E element) {
        Node<E> node = nodeAt(index, size - 1);
        E old = node.element;
        node.element = element;
        return old;
    }

    public Iterator<E> descendingIterator() {
        ListIterator<E> walk = listIterator(size);
        return new Iterator<E>() {
            public boolean hasNext() { return walk.hasPrevious(); }
            public E next() { return walk.previous(); }
            public void remove() { walk.remove(); }
        };
    }

    private final class Walk implements ListIterator<E> {
        private Node<E> next, last;
        private int index, expected = modCount;

        Walk(int index) { next = nodeAt(this.index = index, size); }

        public boolean hasNext() { return index < size; }
        public boolean hasPrevious() { return index > 0; }
        public int nextIndex() { return index; }
        public int previousIndex() { return index - 1; }
        public void set(E element) { current().element = element; }

        private void check(boolean available) {
            if (modCount != expected) throw Errors.modified();
            if (!available) throw Errors.noElement();
        }

        private Node<E> current() {
            check(true);
            if (last == null) throw new IllegalStateException();
            return last;
        }

        public E next() {
            check(index < size);
            index++;
            next = (last = next).next;
            return last.element;
        }

        public E previous() {
            check(index > 0);
            index--;
            return (last = next = next.previous).element;
        }

        public void remove() {
            unlink(current());
            if (next == last) next = last.next;
            else index--;
            last = null;
            expected++;
        }

        public void add(E element) {
            check(true);
            link(element, next);
            index++;
            last = null;
            expected++;
        }
    }
    //# end

    public $t$() {}
    public $t$(Collection<? extends E> c) { addAll(c); }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean add(E element) { return offerLast(element); }
    public boolean offer(E element) { return offerLast(element); }
    public void push(E element) { addFirst(element); }
    public E pop() { return removeFirst(); }
    public E remove() { return removeFirst(); }
    public E poll() { return pollFirst(); }
    public E element() { return getFirst(); }
    public E peek() { return peekFirst(); }
    public boolean removeFirstOccurrence(Object element) { return remove(element); }
    public boolean removeLastOccurrence(Object element) { return removeNext(descendingIterator(), element); }
    //# each End in First Last

    public boolean offer$End$(E element) {
        add$End$(element);
        return true;
    }

    public E get$End$() {
        if (size == 0) throw Errors.noElement();
        return peek$End$();
    }

    public E remove$End$() {
        if (size == 0) throw Errors.noElement();
        return poll$End$();
    }
    //# end
}
//# end
