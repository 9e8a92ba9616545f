package java.nio;

import java.util.Objects;

//# each Way in Over Under
//# file Buffer$Way$flowException
public class Buffer$Way$flowException extends RuntimeException {}
//# end
//# file ByteOrder
public final class ByteOrder {
    public static final ByteOrder BIG_ENDIAN = new ByteOrder(), LITTLE_ENDIAN = new ByteOrder();

    private ByteOrder() {}

    public static ByteOrder nativeOrder() { return LITTLE_ENDIAN; }
    public String toString() { return this == BIG_ENDIAN ? "BIG_ENDIAN" : "LITTLE_ENDIAN"; }
}
//# file ByteBuffer
public class ByteBuffer {
    private final byte[] bytes;
    private int position, limit;
    private ByteOrder order = ByteOrder.BIG_ENDIAN;

    private ByteBuffer(byte[] bytes) {
        this.bytes = bytes;
        limit = bytes.length;
    }

    public static ByteBuffer wrap(byte[] bytes) { return new ByteBuffer(bytes); }
    public static ByteBuffer allocate(int capacity) { return wrap(new byte[capacity]); }
    public static ByteBuffer allocateDirect(int capacity) { return allocate(capacity); }
    public final byte[] array() { return bytes; }
    public final int capacity() { return bytes.length; }
    public final int position() { return position; }
    public final int limit() { return limit; }
    public final int remaining() { return limit - position; }
    public final boolean hasRemaining() { return position < limit; }
    public final ByteOrder order() { return order; }
    public ByteBuffer rewind() { return position(0); }
    public ByteBuffer flip() { return limit(position).rewind(); }
    public ByteBuffer clear() { return limit(bytes.length).rewind(); }

    public String toString() {
        return "java.nio.HeapByteBuffer[pos=" + position + " lim=" + limit + " cap=" + bytes.length + "]";
    }

    //# each name:Name:bound:Bound in position:Position:limit:limit limit:Limit:bytes.length:capacity

    public ByteBuffer $name$(int at) {
        if (at < 0) throw new IllegalArgumentException("new$Name$ < 0: (" + at + " < 0)");
        if (at > $bound$) throw new IllegalArgumentException("new$Name$ > $Bound$: (" + at + " > " + $bound$ + ")");
        $name$ = at;
        position = Math.min(position, limit);
        return this;
    }
    //# end

    public final ByteBuffer order(ByteOrder order) {
        this.order = order;
        return this;
    }

    public ByteBuffer compact() {
        byte[] rest = new byte[remaining()];
        return get(rest).clear().put(rest);
    }

    /** Moves past that many bytes, and gives where they start. */
    private int advance(int count, boolean writing) {
        if (count > remaining()) throw writing ? new BufferOverflowException() : new BufferUnderflowException();
        return (position += count) - count;
    }

    private int place(int at, int size, int significance) {
        Objects.checkIndex(at, limit - size + 1);
        return at + (order == ByteOrder.BIG_ENDIAN ? size - 1 - significance : significance);
    }

    private long load(int at, int size) {
        long bits = 0;
        for (int i = 0; i < size; i++) bits |= (bytes[place(at, size, i)] & 0xffL) << 8 * i;
        return bits;
    }

    private ByteBuffer store(int at, int size, long bits) {
        for (int i = 0; i < size; i++) bytes[place(at, size, i)] = (byte) (bits >> 8 * i);
        return this;
    }

    public ByteBuffer get(byte[] target) { return get(target, 0, target.length); }
    public final ByteBuffer put(byte[] source) { return put(source, 0, source.length); }

    public ByteBuffer get(byte[] target, int offset, int count) {
        System.arraycopy(bytes, advance(count, false), target, offset, count);
        return this;
    }

    public ByteBuffer put(byte[] source, int offset, int count) {
        System.arraycopy(source, offset, bytes, advance(count, true), count);
        return this;
    }
    //# each t:T:size:bits:decode:encode in byte::1:byte:: char:Char:2:char:: short:Short:2:short:: int:Int:4:int::
    //# and long:Long:8:long:: float:Float:4:int:Float.intBitsToFloat:Float.floatToRawIntBits
    //# and double:Double:8:long:Double.longBitsToDouble:Double.doubleToRawLongBits

    public $t$ get$T$() { return get$T$(advance($size$, false)); }
    public $t$ get$T$(int at) { return $decode$(($bits$) load(at, $size$)); }
    public ByteBuffer put$T$($t$ value) { return put$T$(advance($size$, true), value); }
    public ByteBuffer put$T$(int at, $t$ value) { return store(at, $size$, $encode$(value)); }
    //# end
}
