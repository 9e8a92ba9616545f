import java.util.Iterator;

public class CountdownIterator implements Iterable<Integer> {
    public Iterator<Integer> iterator() {
        int left = 3;
        return new Iterator<Integer>() {
            public boolean hasnext() { return left > 0; }
            public int next() { return left--; }
        };
    }
}
