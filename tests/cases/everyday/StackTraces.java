import java.io.*;

public class StackTraces {
    static class ServiceException extends Exception {
        ServiceException(String m, Throwable cause) { super(m, cause); }
    }

    static int load(int[] data, int i) { return 100 / data[i]; }

    static void service(int i) throws ServiceException {
        try {
            load(new int[] {1, 0}, i);
        } catch (ArithmeticException e) {
            throw new ServiceException("request " + i + " failed", e);
        } finally {
            System.out.println("cleanup " + i);
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            try {
                service(i);
            } catch (ServiceException e) {
                StringWriter w = new StringWriter();
                e.printStackTrace(new PrintWriter(w, true));
                System.out.print(w);
            } catch (Exception e) {
                e.printStackTrace(System.out);
            }
        }
    }
}
