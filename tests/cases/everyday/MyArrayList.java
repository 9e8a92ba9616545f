import java.util.*;

public class MyArrayList<E> extends AbstractList<E> {
    private E[] data;
    private int size;

    @SuppressWarnings("unchecked")
    @SafeVarargs
    MyArrayList(E... initial) {
        data = (E[]) new Object[2];
        Collections.addAll(this, initial);
    }

    public E get(int i) { return data[Objects.checkIndex(i, size)]; }
    public int size() { return size; }
    public E set(int i, E e) { E old = get(i); data[i] = e; return old; }

    public void add(int i, E e) {
        if (size == data.length) data = Arrays.copyOf(data, size * 2);
        System.arraycopy(data, i, data, i + 1, size++ - i);
        data[i] = e;
        modCount++;
    }

    public E remove(int i) {
        E old = get(i);
        System.arraycopy(data, i + 1, data, i, --size - i);
        modCount++;
        return old;
    }

    public static void main(String[] args) {
        List<String> list = new MyArrayList<>("delta", "Alpha", "charlie", "Bravo");
        list.sort(String.CASE_INSENSITIVE_ORDER);
        list.replaceAll(String::toUpperCase);
        list.removeIf(s -> s.startsWith("C"));
        Collections.swap(list, 0, 2);
        System.out.println(list + " " + list.equals(List.of("DELTA", "BRAVO", "ALPHA")) + " " + list.hashCode() + " " + list.reversed() + list.toArray(new String[0]).length);
        try { list.get(3); } catch (IndexOutOfBoundsException e) { System.out.println(e.getMessage()); }
    }
}
