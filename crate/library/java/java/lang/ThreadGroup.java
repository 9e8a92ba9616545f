package java.lang;

/** Here for the constructor of Thread that takes a stack size. */
public class ThreadGroup {
    public ThreadGroup(String name) {}
}
