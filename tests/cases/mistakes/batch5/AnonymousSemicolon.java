public class AnonymousSemicolon {
    public static void main(String[] args) {
        Runnable task = new Runnable() {
            public void run() {
                System.out.println("running");
            }
        }
        new Thread(() -> {
            task.run();
        }.start();
    }
}
