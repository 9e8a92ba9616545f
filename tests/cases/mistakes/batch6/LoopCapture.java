import java.util.ArrayList;
import java.util.List;

public class LoopCapture {
    public static void main(String[] args) {
        List<Thread> threads = new ArrayList<>();
        for (int id = 0; id < 4; id++) {
            threads.add(new Thread(() -> System.out.println("worker " + id)));
        }
        for (Thread t : threads) t.start();
        for (Thread t : threads) t.join();
    }
}
