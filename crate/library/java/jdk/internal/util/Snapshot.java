package jdk.internal.util;

import java.util.Iterator;
import java.util.function.Consumer;
import jdk.internal.misc.Errors;

/** Iterates over an array. Removal is passed on to whoever made it, if they allow it. */
public final class Snapshot<E> implements Iterator<E> {
    private final Object[] elements;
    private final Consumer<E> remover;
    private int next;

    public Snapshot(Object[] elements, Consumer<E> remover) {
        this.elements = elements;
        this.remover = remover;
    }

    public boolean hasNext() { return next < elements.length; }

    public E next() {
        if (next >= elements.length) throw Errors.noElement();
        return (E) elements[next++];
    }

    public void remove() {
        if (remover == null) throw Errors.unsupported();
        remover.accept((E) elements[next - 1]);
    }
}
