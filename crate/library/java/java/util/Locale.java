package java.util;

/** A language and a country, which decide only how numbers are punctuated. */
public final class Locale {
    public static final Locale ROOT = of(""), ENGLISH = of("en"), US = of("en", "US"), UK = of("en", "GB");
    public static final Locale GERMAN = of("de"), GERMANY = of("de", "DE"), FRENCH = of("fr"), FRANCE = of("fr", "FR");
    public static final Locale ITALIAN = of("it"), ITALY = of("it", "IT"), CANADA = of("en", "CA");
    public static final Locale JAPAN = of("ja", "JP"), CHINA = of("zh", "CN");

    /** Null until a program sets it, so that formatting need not initialise this class. */
    static final class Default {
        static Locale chosen;
    }

    private final String language, country;

    public Locale(String language) { this(language, ""); }

    public Locale(String language, String country) {
        this.language = language.toLowerCase();
        this.country = country.toUpperCase();
    }

    public static Locale of(String language) { return new Locale(language); }
    public static Locale of(String language, String country) { return new Locale(language, country); }
    public static Locale getDefault() { return Default.chosen == null ? US : Default.chosen; }
    public static void setDefault(Locale locale) { Default.chosen = locale; }
    public String getLanguage() { return language; }
    public String getCountry() { return country; }
    public String toLanguageTag() { return language.isEmpty() ? "und" : toString().replace('_', '-'); }
    public String toString() { return country.isEmpty() ? language : language + "_" + country; }
    public boolean equals(Object other) { return other instanceof Locale && toString().equals(other.toString()); }
    public int hashCode() { return toString().hashCode(); }

    public static Locale forLanguageTag(String tag) {
        String[] parts = tag.split("-");
        return of(parts[0], parts.length > 1 ? parts[1] : "");
    }
}
