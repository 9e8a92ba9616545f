import java.util.*;

public class MedianStream {
    public static void main(String[] args) {
        PriorityQueue<Integer> low = new PriorityQueue<>(Collections.reverseOrder()), high = new PriorityQueue<>();
        int[] nums = {5, 15, 1, 3, 8, 7, 9, 10, 20, 2};
        for (int x : nums) {
            low.offer(x);
            high.offer(low.poll());
            if (high.size() > low.size()) low.offer(high.poll());
            System.out.print((low.size() > high.size() ? low.peek() : (low.peek() + high.peek()) / 2.0) + " ");
        }
        System.out.println(low + " " + high);
        Deque<Integer> window = new ArrayDeque<>();
        int[] max = new int[nums.length - 2];
        for (int i = 0; i < nums.length; i++) {
            while (!window.isEmpty() && nums[window.peekLast()] <= nums[i]) window.pollLast();
            window.addLast(i);
            if (window.getFirst() <= i - 3) window.removeFirst();
            if (i >= 2) max[i - 2] = nums[window.element()];
        }
        int[][] intervals = {{8, 10}, {1, 3}, {2, 6}};
        Arrays.sort(intervals, (a, b) -> Integer.compare(a[0], b[0]));
        LinkedList<int[]> merged = new LinkedList<>();
        for (int[] v : intervals) if (merged.isEmpty() || merged.getLast()[1] < v[0]) merged.add(v); else merged.getLast()[1] = Math.max(merged.getLast()[1], v[1]);
        System.out.println(Arrays.toString(max) + Arrays.deepToString(merged.toArray(new int[merged.size()][])));
    }
}
