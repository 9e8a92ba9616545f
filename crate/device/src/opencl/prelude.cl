// What translated HSAIL needs. Registers are untyped bits: `uint`, `ulong` and `bool`.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
// Java rounds after every operation.
#pragma OPENCL FP_CONTRACT OFF

// The words that the host passes, in the order of `Launch::run_slice`. The kernargs follow them.
enum { BASE, SIZE, FIRST, END, FLAG, PATIENCE, KERNARGS };
// The words that it reads back.
enum { FAULTED, FAULT_WORKITEM, FAULT_INSTRUCTION, FAULT_ADDRESS, WRITTEN_PAGES };

// The arena's bytes are read at any width.
typedef uchar __attribute__((may_alias)) word1;
typedef ushort __attribute__((may_alias)) word2;
typedef uint __attribute__((may_alias)) word4;
typedef ulong __attribute__((may_alias)) word8;

// Translates and checks the address of the n bytes that an instruction accesses.
#define LOCATE(n, address, instruction) \
    offset = (address) - base; \
    if (offset >= starts##n) { faulting = instruction; goto fault; }
#define AT(n) ((__global word##n *)(arena + offset))

#ifdef PAGE_SHIFT
#define WRITTEN(offset) ((__global uchar *)(status + WRITTEN_PAGES))[(offset) >> PAGE_SHIFT] = 1
#else
#define WRITTEN(offset)
#endif

// OpenCL 1.2 has no atomic load, and leaves ordering to fences. Compilers for processors have exact built-ins.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FENCE() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#define ATOMIC_LOAD(result, n) result = __atomic_load_n(AT(n), __ATOMIC_SEQ_CST)
#define ORDERED(operation) operation
#else
#define FENCE() mem_fence(CLK_GLOBAL_MEM_FENCE)
#define ATOMIC_LOAD(result, n) result = *(volatile __global word##n *)AT(n); FENCE()
#define ORDERED(operation) FENCE(); operation; FENCE()
#endif

// Raises the flag that waiting loops poll, once this work-item has waited long enough.
#define WATCHDOG() \
    if (patience-- == 0 && launch[FLAG] - base < starts4) { \
        atomic_xchg((__global uint *)(arena + (launch[FLAG] - base)), 1u); \
        WRITTEN(launch[FLAG] - base); \
    }

// A double has enough bits that rounding twice gives the float that rounding once would.
#ifdef EXACT_FLOAT_DIVISION
#define div_float(a, b) ((a) / (b))
#define sqrt_float(a) sqrt(a)
#else
#define div_float(a, b) ((float)((double)(a) / (double)(b)))
#define sqrt_float(a) ((float)sqrt((double)(a)))
#endif
#define div_double(a, b) ((a) / (b))
#define sqrt_double(a) sqrt(a)

// Division never traps, and gives what the simulator gives where HSAIL leaves it undefined.
#define INTEGERS(S, U, BITS) \
    static inline U div_##U(U a, U b) { return b == 0 ? 0 : a / b; } \
    static inline U rem_##U(U a, U b) { return b == 0 ? a : a % b; } \
    static inline S div_##S(S a, S b) { return b == 0 ? 0 : b == -1 ? (S)(0 - (U)a) : a / b; } \
    static inline S rem_##S(S a, S b) { return b == 0 ? a : b == -1 ? 0 : a % b; } \
    static inline uint firstbit_##U(U a) { return a == 0 ? ~0u : (uint)clz(a); } \
    static inline uint lastbit_##U(U a) { return a == 0 ? ~0u : BITS - 1 - (uint)clz(a & (0 - a)); }
INTEGERS(int, uint, 32)
INTEGERS(long, ulong, 64)

#define FLOATS(F) \
    static inline F min_##F(F a, F b) { return a < b || b != b ? a : b; } \
    static inline F max_##F(F a, F b) { return a > b || b != b ? a : b; } \
    static inline int int_of_##F(F a) { return a != a ? 0 : a >= 0x1p31f ? INT_MAX : a <= -0x1p31f ? INT_MIN : (int)a; } \
    static inline long long_of_##F(F a) { \
        return a != a ? 0 : a >= 0x1p63f ? LONG_MAX : a <= -0x1p63f ? LONG_MIN : (long)a; \
    }
FLOATS(float)
FLOATS(double)

// How many offsets an access of n bytes can start at.
#define STARTS(n) (launch[SIZE] < n ? 0 : launch[SIZE] - n + 1)

// Each of OpenCL's work-items stands for n of the grid's.
#define BEGIN_KERNEL(n) \
    __kernel void run(__global uchar *arena, __global ulong *status, __constant ulong *restrict launch) { \
        uint id = launch[FIRST] + get_global_id(0) * n; \
        if (id >= launch[END]) return; \
        const ulong base = launch[BASE]; \
        const ulong starts1 = STARTS(1), starts2 = STARTS(2), starts4 = STARTS(4), starts8 = STARTS(8); \
        ulong patience = launch[PATIENCE], offset = 0; \
        uint faulting = 0;

#define END_KERNEL \
    fault: \
        if (atom_xchg(status + FAULTED, 1ul) == 0) { \
            status[FAULT_WORKITEM] = id; \
            status[FAULT_INSTRUCTION] = faulting; \
            status[FAULT_ADDRESS] = base + offset; \
        } \
    }
