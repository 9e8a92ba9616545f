import java.util.*;
import java.util.function.*;
class GenericDeclarations {
  sealed interface Res<T> {} record Ok<T>(T v) implements Res<T> {} record Err<T>(Exception e) implements Res<T> {}
  sealed interface E<T> {} record I(int v) implements E<Integer> {} record B(boolean v) implements E<Boolean> {} record If<T>(E<Boolean> c, E<T> a, E<T> b) implements E<T> {}
  record Pair<A, B>(A a, B b) { <C> Pair<C, B> map(Function<? super A, ? extends C> f) { return new Pair<>(f.apply(a), b); } Pair<B, A> swap() { return new Pair<>(b, a); } }
  static <T, R> Res<R> map(Res<T> r, Function<T, R> f) { return switch (r) { case Ok<T>(var v) -> new Ok<>(f.apply(v)); case Err<T> e -> new Err<>(e.e()); }; }
  static int ev(E<Integer> e) { return switch (e) { case I(int v) -> v; case If<Integer>(var c, var a, var b) -> ev(a); }; }
  static int len(Res<String> r) { if (r instanceof Ok(var s) && s.length() > 0) return s.length(); return r instanceof Ok<String> o ? o.v().length() : 0; }
  static int p(Pair<Res<String>, ? extends Number> p) { return switch (p) { case Pair(Ok(String s), var n) -> n.intValue(); case Pair(Err(_), _) -> 0; }; }
  static int q(Pair<E<Integer>, String> p) { return switch (p) { case Pair(I i, var s) -> 1; case Pair(If<Integer> i, var s) -> 2; }; }
  static abstract class Builder<S extends Builder<S>> { abstract S self(); S a() { return self(); } }
  static class BB extends Builder<BB> { BB self() { return this; } BB b() { return a().a().b(); } }
  static void any(Builder<?> b) { b.a().a().a(); }
  static class Tree<K extends Comparable<K>, V> implements Iterable<K> {
    class Node { K k; V v; Node l, r; class Deep<Z> { K kk; Z z; } }
    Node root; Node[] none;
    <Z> Node.Deep<Z> deep() { return root.new Deep<>(); }
    public Iterator<K> iterator() { return new Iterator<>() { Deque<Node> st = new ArrayDeque<>(); public boolean hasNext() { return !st.isEmpty(); } public K next() { Node n = st.pop(); return n.k; } }; }
    class Sub extends Node { K g() { return k; } }
  }
  static class T2 extends Tree<String, Integer> { int f() { Node n = root; return n.k.length() + n.v + this.<String>deep().kk.length() + new Node().k.length(); } }
  static <T extends Number & Comparable<T>> int c(T a, T b) { return a.compareTo(b) + a.intValue(); }
  static <T extends Enum<T>> T[] all(Class<T> c) { return c.getEnumConstants(); }
  static <T extends Integer> int u(T t) { return t + 1; }
  static void o(int x) {} static void o(long x) {} static void o(Integer x) {} static void o(Object x) {} static void o(int... x) {}
  static void v(Object... x) {} static void v(String s, Object... x) {}
  static void fn(ToIntFunction<String> f) {} static void fn(Function<String, Integer> f) {}
  static void w(Object x) { while (!(x instanceof String s)) x = ""; s.length(); for (; !(x instanceof Integer i); ) {} i.intValue(); }
  interface Visitor<R> { R visit(int i); } interface Nd { <R> R accept(Visitor<R> v); }
  static class Base { Base(Supplier<String> s) {} protected int pf; }
  class Der extends Base { final int z; Der(int x) { if (x < 0) throw new IllegalArgumentException(); this.z = x; int y = x; super(() -> "" + y + GenericDeclarations.this); pf = y; } }
  enum Op implements IntBinaryOperator { A { public int applyAsInt(int a, int b) { return a + h(); } }; static int h() { return 1; } static final Map<String, Op> M = new HashMap<>(); static { for (Op o : values()) M.put(o.name(), o); } }
  interface D1 { default String n() { return ""; } } interface D2 { default String n() { return ""; } }
  class D3 implements D1, D2 { public String n() { return D1.super.n() + D2.super.n(); } }
  interface D4 extends D1 { default String n() { return D1.super.n(); } } class D5 implements D1, D4 {}
  void t(Nd nd, List raw, List<?>[] arr, Tree<?, ?> tw) {
    o((byte) 1); o('c'); o(1.0); o(); o(Integer.valueOf(1)); o((Short) null); v(); v(1);
    fn((String s) -> s.length()); fn((String s) -> Integer.valueOf(1)); fn(String::length);
    int k = nd.accept(i -> i) + 1 > 0 ? 1 : 2;
  }
  void t2(Nd nd, List raw, List<?>[] arr, Tree<?, ?> tw) {
    String s = nd.accept(i -> "" + i); List<String> ls = raw; ls = new ArrayList<>(raw); Collections.sort(raw); for (Object x : raw) {}
    arr[0] = new ArrayList<String>(); Object o = tw.root.k; for (Comparable<?> c : tw) {}
    Comparable<String> cs = (Comparable<String>) o; int i = (int) o; long l = (long) (Integer) i; o += "s"; Character ch = 'a'; ch++; i += 1.5;
    record L(int x) { static int n; L { if (x < 0) x = 0; } } enum LE { A } interface LI {}
    class Rec { int f(int n) { return n == 0 ? 0 : new Rec().f(n - 1); } }
    Supplier<Rec> sr = Rec::new; final int K = 3; switch (i) { case K, K + 1 -> {} case 'a' -> {} default -> {} }
    switch (ch) { case 'a': case 98: break; } Integer boxed = 1; switch (boxed) { case 1 -> {} case Integer j when j > 2 -> {} default -> {} }
    Class<? extends String> c = s.getClass(); Class<int[]> ci = int[].class; Class<Integer> cint = int.class;
    var z = i > 0 ? 1 : 'a'; var y = i > 0 ? null : 0; var sbx = i > 0 ? new StringBuilder() : ""; sbx.length();
  }
}
