package java.lang;

public final class Void {
    /** Set by the virtual machine, like that of each box, so that none of them needs an initialiser. */
    public static Class<Void> TYPE;

    private Void() {}
}
