import java.io.*;
import java.util.*;

public class QuickQueries {
    static StreamTokenizer st = new StreamTokenizer(new BufferedInputStream(System.in) instanceof InputStream in ? new InputStreamReader(in) : null);

    static int nextInt() throws IOException { st.nextToken(); return (int) st.nval; }

    public static void main(String[] args) throws IOException {
        int n = nextInt(), q = nextInt();
        long[] fenwick = new long[n + 1];
        TreeMap<Integer, Integer> multiset = new TreeMap<>();
        for (int i = 1; i <= n; i++) {
            int v = nextInt();
            multiset.merge(v, 1, Integer::sum);
            for (int j = i; j <= n; j += j & -j) fenwick[j] += v;
        }
        BufferedWriter out = new BufferedWriter(new OutputStreamWriter(System.out));
        while (q-- > 0) {
            long sum = 0;
            int k = nextInt();
            for (int j = k; j > 0; j &= j - 1) sum += fenwick[j];
            out.write(sum + " " + multiset.higherEntry(k));
            out.newLine();
        }
        out.close();
    }
}
