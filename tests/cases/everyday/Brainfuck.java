public class Brainfuck {
    public static void main(String[] args) {
        char[] code = "++++++++[>++++[>++>+++>+++>+<<<<-]>+>+>->>+[<]<-]>>.>---.+++++++..+++.>>.<-.<.+++.------.--------.>>+.>++.".toCharArray();
        byte[] tape = new byte[100];
        int[] jump = new int[code.length];
        var open = new java.util.Stack<Integer>();
        for (int i = 0; i < code.length; i++)
            if (code[i] == '[') open.push(i);
            else if (code[i] == ']') jump[jump[i] = open.pop()] = i;
        for (int pc = 0, p = 0; pc < code.length; pc++) {
            switch (code[pc]) {
                case '>': p++; break;
                case '<': p--; break;
                case '+': tape[p]++; break;
                case '-': tape[p] -= 1; break;
                case '.': System.out.write(tape[p]); break;
                case '[': if (tape[p] == 0) pc = jump[pc]; break;
                case ']': if (tape[p] != 0) pc = jump[pc];
            }
        }
        System.out.flush();
    }
}
