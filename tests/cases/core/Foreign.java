import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.locks.LockSupport;

/** Parks thread "upcall" under C's qsort, and keeps a virtual thread running that has yielded once. Needs JDK 25. */
public class Foreign {
    static volatile long sink;

    static int compare(MemorySegment left, MemorySegment right) {
        while (true) LockSupport.park();
    }

    static void sort(long count) {
        try {
            var linker = Linker.nativeLinker();
            var address = ValueLayout.ADDRESS;
            var comparison = FunctionDescriptor.of(ValueLayout.JAVA_INT, address, address);
            var compare = MethodHandles.lookup().findStatic(Foreign.class, "compare", comparison.toMethodType());
            var signature = FunctionDescriptor.ofVoid(address, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, address);
            linker.downcallHandle(linker.defaultLookup().findOrThrow("qsort"), signature)
                .invokeExact(Arena.global().allocate(16), count, 8L, linker.upcallStub(compare, comparison, Arena.global()));
        } catch (Throwable e) {
            e.printStackTrace();
        }
    }

    static void spin() {
        Thread.yield();
        while (true) sink++;
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("jdk.virtualThreadScheduler.parallelism", "1");
        Thread upcall = Thread.ofPlatform().daemon().name("upcall").start(() -> sort(2));
        while (upcall.getState() != Thread.State.WAITING) Thread.sleep(10);
        Thread.startVirtualThread(Foreign::spin);
        while (sink < 5_000_000) Thread.sleep(10);
        System.out.println("ready");
        System.in.read();
    }
}
