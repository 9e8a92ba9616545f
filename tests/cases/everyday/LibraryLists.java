import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

/** Seeded operations on every list and queue, and their exceptions. */
public class LibraryLists {
    static void show(Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static void churn(List<Integer> list) {
        Random random = new Random(3);
        for (int i = 0; i < 300; i++) {
            int at = random.nextInt(list.size() + 1), n = random.nextInt(50);
            switch (random.nextInt(8)) {
                case 0, 1 -> list.add(n);
                case 2 -> list.add(at, n);
                case 3 -> list.remove((Integer) n);
                case 4 -> list.addAll(at, List.of(n, n + 1));
                case 5 -> list.subList(at, Math.min(at + 2, list.size())).clear();
                case 6 -> Collections.rotate(list, n);
                default -> {
                    ListIterator<Integer> each = list.listIterator(at);
                    if (each.hasPrevious() && each.previous() % 2 == 0) each.remove();
                    each.add(n);
                    if (each.hasNext()) each.set(each.next() + 1);
                }
            }
        }
        System.out.println(list.hashCode() + " " + list.indexOf(7) + " " + list.lastIndexOf(7) + " " + list.reversed().subList(0, 5));
        Collections.shuffle(list, random);
        list.removeIf(n -> n % 4 != 0);
        System.out.println(list);
        list.sort(Comparator.comparing((Integer n) -> n % 3).reversed());
        System.out.println(list);
        list.clear();
        show(list::getFirst);
        show(list::removeLast);
        show(() -> list.get(2));
        show(() -> list.remove(0));
        show(() -> list.iterator().next());
    }

    public static void main(String[] args) {
        churn(new ArrayList<>());
        churn(new LinkedList<>());
        churn(new Vector<>());
        for (Queue<Integer> queue : List.<Queue<Integer>>of(new ArrayDeque<>(), new LinkedList<>(),
                new PriorityQueue<>(Comparator.comparing(n -> n / 10)), new LinkedBlockingQueue<>())) {
            Random random = new Random(5);
            for (int i = 0; i < 200; i++) {
                int n = random.nextInt(100);
                if (n % 3 == 0) queue.poll();
                else if (n % 7 == 0) queue.remove(n + 1);
                else if (n % 5 == 0 && queue instanceof Deque<Integer> deque) deque.push(n);
                else queue.offer(n);
            }
            queue.removeIf(n -> n % 2 == 0);
            System.out.println(queue + " " + queue.peek());
            queue.clear();
            show(queue::remove);
        }
        show(() -> new PriorityQueue<>(List.of(9, 4, 7, 1, 8, 2)));
        show(() -> new Stack<>().pop());
        show(() -> List.of(1, 2).get(2));
        show(() -> List.of(1, 2, 3).get(3));
        show(() -> List.of().get(0));
        show(() -> Collections.emptyList().get(0));
        show(() -> List.of(1).contains(null));
        show(() -> Arrays.asList(1).add(2));
        show(() -> Arrays.asList(1).remove(0));
        show(() -> new ArrayList<>(List.of(1)).subList(0, 3));
        show(() -> new ArrayList<>(List.of(1)).addAll(3, List.of()));
        show(() -> Collections.max(new ArrayList<Integer>()));
        show(() -> Collections.binarySearch(List.of(1, 3, 5), 4) + " " + Collections.frequency(List.of(1, 1, 2), 1));
        double[] doubles = {3, Double.NaN, -0.0, 0.0, -1, 1 / 0.0, -0.0, 2.5};
        Arrays.sort(doubles);
        show(() -> Arrays.toString(doubles) + Arrays.hashCode(doubles) + Arrays.binarySearch(doubles, 0.0));
        int[] ints = new Random(1).ints(500, -50, 50).toArray();
        Arrays.sort(ints, 10, 490);
        Arrays.fill(ints, 100, 300, 8);
        show(() -> Arrays.hashCode(ints));
        show(() -> Arrays.toString(Arrays.copyOfRange(ints, 498, 503)));
        show(() -> Arrays.copyOfRange(ints, 3, 1));
        show(() -> Arrays.copyOf(ints, -1));
        Object[] nested = {new int[][] {{1}, {2, 3}}, "a", null, new char[] {'x'}};
        show(() -> Arrays.deepToString(nested) + Arrays.deepHashCode(nested) + Arrays.deepEquals(nested, nested.clone()));
        BitSet bits = new BitSet();
        bits.set(3, 70);
        bits.flip(60, 130);
        bits.clear(5, 58);
        bits.clear(75, 128);
        show(() -> bits + " " + bits.length() + " " + bits.cardinality() + " " + bits.nextClearBit(70) + " " + bits.previousSetBit(100) + " " + bits.hashCode());
    }
}
