public class WorkerThread implements Runnable {
    private int count;

    public void run() throws InterruptedException {
        synchronized (count) {
            count++;
        }
        Thread.sleep(5);
    }

    public static void main(String[] args) {
        new WorkerThread().start();
        new Thread(WorkerThread).start();
    }
}
