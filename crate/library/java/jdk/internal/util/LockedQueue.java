package jdk.internal.util;

import java.util.*;
import java.util.concurrent.*;

/** What the concurrent queues share. */
public class LockedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    private final Queue<E> inner;
    private final int capacity;

    public LockedQueue(Queue<E> inner, int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException();
        this.inner = inner;
        this.capacity = capacity;
    }

    public synchronized int size() { return inner.size(); }
    public synchronized E peek() { return inner.peek(); }
    public synchronized Iterator<E> iterator() { return new Snapshot<E>(inner.toArray(), this::remove); }
    public int remainingCapacity() { return capacity == Integer.MAX_VALUE ? capacity : capacity - size(); }

    public synchronized boolean offer(E element) {
        notifyAll();
        return inner.size() < capacity && inner.offer(element);
    }

    public synchronized E poll() {
        notifyAll();
        return inner.poll();
    }

    public synchronized boolean remove(Object element) {
        notifyAll();
        return inner.remove(element);
    }

    public synchronized void put(E element) throws InterruptedException {
        while (inner.size() == capacity) wait();
        offer(element);
    }

    public synchronized E take() throws InterruptedException {
        while (inner.isEmpty()) wait();
        return poll();
    }

    public synchronized boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, () -> inner.size() < capacity, timeout, unit) && offer(element);
    }

    public synchronized E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return Waiting.until(this, () -> !inner.isEmpty(), timeout, unit) ? poll() : null;
    }

    public synchronized int drainTo(Collection<? super E> target) {
        int count = size();
        while (!isEmpty()) target.add(poll());
        return count;
    }
}
