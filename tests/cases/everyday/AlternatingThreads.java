public class AlternatingThreads {
    private static final Object MONITOR = new Object();
    private static int next = 1;

    static class Printer implements Runnable {
        private final int remainder;
        Printer(int remainder) { this.remainder = remainder; }

        @Override
        public void run() {
            synchronized (MONITOR) {
                while (next <= 8) {
                    if (next % 2 == remainder) {
                        System.out.println(Thread.currentThread().getName() + ": " + next++);
                        MONITOR.notify();
                    } else {
                        try { MONITOR.wait(); } catch (InterruptedException e) { e.printStackTrace(); }
                    }
                }
            }
        }
    }

    public static void main(String[] args) {
        try { MONITOR.notify(); } catch (IllegalMonitorStateException e) { System.out.println(e.getMessage()); }
        new Thread(new Printer(0), "even").start();
        Thread odd = new Thread(new Printer(1));
        odd.setName("odd");
        odd.start();
    }
}
