package java.util;

import java.util.function.*;
import jdk.internal.misc.Errors;

// List and Set have the same factories.
//# each t:Parent in List:SequencedCollection Set:Collection
//# file $t$
public interface $t$<E> extends $Parent$<E> {
    //# only List
    E get(int index);
    E set(int index, E element);
    void add(int index, E element);
    boolean addAll(int index, Collection<? extends E> other);
    E remove(int index);
    int indexOf(Object element);
    int lastIndexOf(Object element);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);
    default void addFirst(E element) { add(0, element); }
    default void addLast(E element) { add(element); }
    default E getFirst() { return get(Math.min(0, lastIndex())); }
    default E getLast() { return get(lastIndex()); }
    default E removeFirst() { return remove(Math.min(0, lastIndex())); }
    default E removeLast() { return remove(lastIndex()); }
    default List<E> reversed() { return new ReversedList<>(this); }

    private int lastIndex() {
        if (isEmpty()) throw Errors.noElement();
        return size() - 1;
    }

    default void replaceAll(UnaryOperator<E> operator) {
        for (ListIterator<E> each = listIterator(); each.hasNext(); ) each.set(operator.apply(each.next()));
    }

    default void sort(Comparator<? super E> order) {
        E[] sorted = (E[]) toArray();
        Arrays.sort(sorted, order);
        ListIterator<E> each = listIterator();
        for (E element : sorted) {
            each.next();
            each.set(element);
        }
    }
    //# end

    static <E> $t$<E> of(E... elements) { return ReadOnly$t$.of(elements); }
    static <E> $t$<E> of() { return ReadOnly$t$.of(); }
    static <E> $t$<E> of(E a) { return ReadOnly$t$.of(new Object[] {a}); }
    static <E> $t$<E> of(E a, E b) { return ReadOnly$t$.of(a, b); }
    static <E> $t$<E> of(E a, E b, E c) { return ReadOnly$t$.of(a, b, c); }
    static <E> $t$<E> of(E a, E b, E c, E d) { return ReadOnly$t$.of(a, b, c, d); }
    static <E> $t$<E> of(E a, E b, E c, E d, E e) { return ReadOnly$t$.of(a, b, c, d, e); }
    static <E> $t$<E> of(E a, E b, E c, E d, E e, E f) { return ReadOnly$t$.of(a, b, c, d, e, f); }
    static <E> $t$<E> of(E a, E b, E c, E d, E e, E f, E g) { return ReadOnly$t$.of(a, b, c, d, e, f, g); }
    static <E> $t$<E> of(E a, E b, E c, E d, E e, E f, E g, E h) { return ReadOnly$t$.of(a, b, c, d, e, f, g, h); }

    static <E> $t$<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i) {
        return ReadOnly$t$.of(a, b, c, d, e, f, g, h, i);
    }

    static <E> $t$<E> of(E a, E b, E c, E d, E e, E f, E g, E h, E i, E j) {
        return ReadOnly$t$.of(a, b, c, d, e, f, g, h, i, j);
    }

    static <E> $t$<E> copyOf(Collection<? extends E> other) {
        if (other instanceof ReadOnly$t$ && ((ReadOnly$t$<?>) other).rejectsNull) return ($t$<E>) other;
        //# only Set
        other = new LinkedHashSet<>(other);
        //# end
        return ReadOnly$t$.of(other.toArray());
    }
}
//# end
