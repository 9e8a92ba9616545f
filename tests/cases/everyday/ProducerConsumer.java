import java.util.*;

public class ProducerConsumer {
    static class Buffer<T> {
        private final Deque<T> items = new ArrayDeque<>();
        synchronized void put(T item) throws InterruptedException {
            while (items.size() == 3) wait();
            items.addLast(item);
            notifyAll();
        }
        synchronized T take() throws InterruptedException {
            while (items.isEmpty()) wait();
            notifyAll();
            return items.removeFirst();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Buffer<Integer> buffer = new Buffer<>();
        List<Integer> got = Collections.synchronizedList(new ArrayList<>());
        Thread producer = new Thread(() -> {
            try {
                for (int i = 1; i <= 10; i++) buffer.put(i * i);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }, "producer");
        Thread consumer = new Thread() {
            @Override public void run() {
                try {
                    for (int i = 0; i < 10; i++) {
                        got.add(buffer.take());
                        Thread.sleep(1);
                    }
                } catch (InterruptedException ignored) {}
            }
        };
        System.out.println(producer.getState());
        producer.start();
        consumer.start();
        producer.join();
        consumer.join();
        System.out.println(got + " " + producer.getName() + " " + consumer.getName() + " " + consumer.getState());
    }
}
