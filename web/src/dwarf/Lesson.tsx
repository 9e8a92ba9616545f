import source from "../../../tests/cases/dwarf/pg.cl?raw";

export function Lesson() {
  return (
    <aside class="dwarf-lesson" aria-label="Lesson">
      <h2>A pointer in one space, into another</h2>
      <p>
        A GPU has several memories, and each counts its addresses from 0. Local memory belongs to a group of work-items,
        private memory to one of them, and global memory to all.
      </p>
      <p>
        <code>__global int *__local pG</code> is stored in local memory and points into global memory. A debugger needs
        both facts. The first is in the variable's location, a small program for a stack machine. The second is in its
        type.
      </p>
      <p>
        The object here is clang 19's real output for AMD's GPUs. The saved state is made up, so that each mistake reads
        something. Press Next operation to find <code>pG</code>. Then choose each of the other two readings, and step
        again.
      </p>
      <h3>Question</h3>
      <p>
        By the DWARF standard, <code>xderef</code> loads from a space. Why does obeying the standard give the wrong
        value?
      </p>
      <details>
        <summary>Show the answer</summary>
        <p>
          Standard DWARF cannot say that a variable is at an address in a space, so clang uses{" "}
          <code>lit2, swap, xderef</code> as a tag that means “local”. A reader that loads there gets the pointer's
          value, takes it for the pointer's address, and reads two ints of the array as if they were <code>pG</code>.
        </p>
      </details>
      <h3>Try this</h3>
      <p>
        Choose <code>pL</code>. It has 4 bytes, where <code>pG</code> has 8. Then set the numbering to amdgpu, which
        clang 22 uses: the same 2 now names another memory.
      </p>
      <details>
        <summary>Show the kernel</summary>
        <pre>{source.slice(source.indexOf("__kernel"))}</pre>
      </details>
    </aside>
  );
}
