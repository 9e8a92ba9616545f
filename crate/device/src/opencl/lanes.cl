
// What the translation to vectors of eight lanes needs. A mask has all bits set in each of its lanes.

#define CONVERT(value, type) __builtin_convertvector(value, type)
#define LANE_NUMBERS ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))
#define EACH_LANE _Pragma("unroll") for (int lane = 0; lane < 8; lane++)
#define RARELY(condition) __builtin_expect(condition, 0)

#ifdef __AVX__
#define ANY(mask) (__builtin_ia32_movmskps256(as_float8(mask)) != 0)
#else
#define ANY(mask) any(mask)
#endif

#define CHOOSE_bool(mask, if_set, if_clear) ((mask) ? (if_set) : (if_clear))
#define CHOOSE_uint CHOOSE_bool
#define CHOOSE_ulong(mask, if_set, if_clear) (CONVERT(mask, long8) ? (if_set) : (if_clear))

// The slow ways to memory, lane by lane. They give the first lane whose address is outside, or 8.
// T is the type in memory, and R the register's.
#define ACCESSES(T, R, n) \
    typedef T##8 __attribute__((may_alias, aligned(1))) row_##T; \
    static __attribute__((noinline)) int gather_##T(__global uchar *arena, ulong starts, const int *mask, \
                                                    const ulong *offsets, R *values) { \
        for (int lane = 0; lane < 8; lane++) { \
            if (mask[lane] == 0) continue; \
            if (offsets[lane] >= starts) return lane; \
            values[lane] = (T)*(__global word##n *)(arena + offsets[lane]); \
        } \
        return 8; \
    } \
    static __attribute__((noinline)) int scatter_##T(__global uchar *arena, ulong starts, const int *mask, \
                                                     const ulong *offsets, const R *values) { \
        for (int lane = 0; lane < 8; lane++) { \
            if (mask[lane] == 0) continue; \
            if (offsets[lane] >= starts) return lane; \
            *(__global word##n *)(arena + offsets[lane]) = values[lane]; \
        } \
        return 8; \
    }
ACCESSES(char, uint, 1)
ACCESSES(uchar, uint, 1)
ACCESSES(short, uint, 2)
ACCESSES(ushort, uint, 2)
ACCESSES(uint, uint, 4)
ACCESSES(ulong, ulong, 8)

#define SLOWLY(access, T, R, n, values, instruction) { \
        const int8 mask = active; \
        const ulong8 offsets = addresses - base; \
        R##8 copy = values; \
        const int lane = access##_##T(arena, starts##n, (const int *)&mask, (const ulong *)&offsets, (R *)&copy); \
        if (RARELY(lane < 8)) { id += lane; offset = ((const ulong *)&offsets)[lane]; faulting = instruction; goto fault; } \
        values = copy; \
    }

// Whether each active lane's address is the first lane's plus n times its number, and all eight are inside.
#define IN_A_ROW(n) \
    (!ANY(active & CONVERT(addresses != addresses.s0 + CONVERT(LANE_NUMBERS * n, ulong8), int8)) && offset < row_starts)

// Declares `loaded`. Neighbours mostly read the same element, or neighbouring ones.
#define LOAD(T, R, n, address, instruction, READ) \
    const ulong8 addresses = address; \
    R##8 loaded = 0; \
    offset = addresses.s0 - base; \
    if (IN_A_ROW(0)) { T one; READ(one, n); loaded = (R)one; } \
    else if (__builtin_expect(IN_A_ROW(n), 1)) loaded = CONVERT(*(__global row_##T *)(arena + offset), R##8); \
    else SLOWLY(gather, T, R, n, loaded, instruction)
#define PLAIN_LOAD(result, n) result = *AT(n)

// Another thread may own the memory of a lane that is not active.
#define STORE(T, R, n, address, instruction, value) \
    const ulong8 addresses = address; \
    R##8 stored = value; \
    offset = addresses.s0 - base; \
    if (!ANY(~active) && IN_A_ROW(n)) *(__global row_##T *)(arena + offset) = CONVERT(stored, T##8); \
    else SLOWLY(scatter, T, R, n, stored, instruction)

#define BEGIN_LANES \
    const ulong row_starts = STARTS(64); \
    int8 active = LANE_NUMBERS < (uint)launch[GRID] - id, taken; \
    uint8 leaves_for = 0;
