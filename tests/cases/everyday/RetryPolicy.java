import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.logging.*;

public class RetryPolicy {
    private static final Logger LOG = Logger.getLogger(RetryPolicy.class.getName());

    static <T, X extends Exception> T retry(int times, Class<X> on, Callable<T> task) throws Exception {
        List<Exception> earlier = new ArrayList<>();
        for (int attempt = 1; ; attempt++) {
            try {
                return task.call();
            } catch (Exception e) {
                if (!on.isInstance(e) || attempt == times) { earlier.forEach(e::addSuppressed); throw e; }
                LOG.log(Level.WARNING, "attempt {0} failed", attempt);
                earlier.add(e);
                Thread.sleep(1L << attempt);
            }
        }
    }

    public static void main(String[] args) {
        int[] calls = {0};
        try {
            System.out.println(retry(5, IOException.class, () -> { if (++calls[0] < 3) throw new FileNotFoundException("x"); return "ok after " + calls[0]; }));
            retry(3, TimeoutException.class, () -> { throw new TimeoutException("slow " + calls[0]++); });
        } catch (Exception e) {
            System.out.println(e.getLocalizedMessage() + " " + Arrays.asList(e.getSuppressed()) + " " + new UncheckedIOException(new IOException("disk")).getMessage());
        }
    }
}
