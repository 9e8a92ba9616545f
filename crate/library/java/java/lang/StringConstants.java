package java.lang;

import java.util.Comparator;

/** String inherits its one object constant, and so needs no initialiser of its own. */
interface StringConstants {
    Comparator<String> CASE_INSENSITIVE_ORDER = String::compareToIgnoreCase;
}
