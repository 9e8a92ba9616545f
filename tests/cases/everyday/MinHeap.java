import java.util.Arrays;
import java.util.NoSuchElementException;

public class MinHeap {
    private int[] heap = new int[2];
    private int size = 0;

    public void insert(int v) {
        if (size == heap.length) heap = Arrays.copyOf(heap, size * 2);
        int i = size++;
        while (i > 0 && heap[(i - 1) / 2] > v) { heap[i] = heap[(i - 1) / 2]; i = (i - 1) / 2; }
        heap[i] = v;
    }

    public int extract() {
        if (size == 0) throw new NoSuchElementException("Heap is empty");
        int top = heap[0];
        heap[0] = heap[--size];
        for (int i = 0, c; (c = 2 * i + 1) < size; i = c) {
            if (c + 1 < size && heap[c + 1] < heap[c]) c++;
            if (heap[i] <= heap[c]) break;
            heap[i] ^= heap[c]; heap[c] ^= heap[i]; heap[i] ^= heap[c];
        }
        return top;
    }

    public static void main(String[] args) {
        MinHeap h = new MinHeap();
        for (int v : new int[] {9, -4, 7, 1, 8, 2}) h.insert(v);
        System.out.println(Arrays.toString(h.heap));
        try { while (true) System.out.print(h.extract() + " "); } catch (NoSuchElementException e) { System.out.println(e.getMessage()); }
    }
}
