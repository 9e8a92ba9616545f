public class EnumSemicolon {
    enum Coin {
        PENNY, NICKEL, DIME

        int cents() { return ordinal() * 5; }
    }
}
