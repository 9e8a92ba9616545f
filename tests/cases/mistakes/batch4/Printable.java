public class Printable {
    interface Counter {
        int start;
        protected int next();
        Counter() {}
    }
}
