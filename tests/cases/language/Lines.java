import java.util.List;
import java.util.function.Supplier;

/** Constructs spread over several lines, so that each entry of the line table has one possible source. */
public
class Lines {
    @Deprecated
    static
    int first =
        Integer.parseInt("1");

    @Deprecated
    int[] second =
        {first,
         -first};

    @Deprecated
    enum Level {
        LOW
            (1),
        HIGH(
            2)
        {
        };

        Level(int rank)
        {
        }
    }

    @Deprecated
    record Range(int low,
                 int high)
    {
        public
        Range
        {
            assert
                low
                    < high
                : "empty"
                    .trim();
        }
    }

    @Deprecated
    record Plain(
        int value)
    {
    }

    class Inner
    {
        Inner(int n)
        {
            this
                (n, n);
        }

        Inner(int a, int b)
        {
            super
                ();
        }
    }

    static AutoCloseable open() {
        return () ->
            System.out
                .println("closed");
    }

    static int switches(String text, Level level) {
        int n = 0;
        switch (
            text
                .trim())
        {
            case "a"
                ->
                n = text
                    .length();
            case "b" -> {
                n++;
            }
            default ->
                throw
                    new Error(
                        text.trim());
        }
        switch (
            level)
        {
            case LOW:
                n
                    +=
                    2;
        }
        return
            switch (
                level)
            {
                case LOW ->
                    text
                        .length();
                case HIGH ->
                    switch (
                        text)
                    {
                        case "a" -> n;
                        default -> -n;
                    }
                    + n;
            };
    }

    public static void main(String[] args) throws Exception {
        Lines lines = new Lines();
        Integer total =
            lines
                .second
                [0]
                * 2;
        for (
            int each
            :
            lines
                .second
        )
            total
                +=
                each;
        for (
            long each
            :
            List
                .of(1)
        ) {
            total
                ++;
        }
        do
            first
                --;
        while
            (
            first
                > 0);
        try (
            AutoCloseable
                resource =
                open()
        )
        {
            synchronized (
                lines)
            {
                lines
                    .new
                    Inner(
                        total);
            }
        }
        catch
            (RuntimeException e)
        {
        }
        Object o = lines;
        Supplier<String> name =
            "x"
                .trim()
                ::
                toString;
        if (o
            instanceof
            Lines
            same
            && first
                == 0)
            System.out.println(
                first
                    > 0
                    ? name
                        .get()
                    : (String)
                        new Object()
                        {
                            @Override public String toString() { return "" + same.second.length; }
                        }
                            .toString());
        System.out.println(switches("a", Level.HIGH) + " " + new Range(1, 2) + new Plain(total));
    }
}
