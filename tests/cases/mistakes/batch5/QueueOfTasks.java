import java.util.*;

public class QueueOfTasks {
    record Task(String name, int priority) {}

    public static void main(String[] args) {
        Queue<Task> queue = new Queue<>();
        Set<Task> done = new ArrayList<>();
        PriorityQueue<Task> urgent = new PriorityQueue<>(Task::priority);
        Task first = done.get(0);
        queue.push(new Task(1, "wash"));
        HashMap<String, int> totals = new HashMap<>();
    }
}
