package java.lang;

import java.io.Serializable;

public abstract class Number implements Serializable {
    public Number() {}

    public byte byteValue() { return (byte) intValue(); }
    public short shortValue() { return (short) intValue(); }
    //# each int long float double
    public abstract $t$ $t$Value();
    //# end
}
