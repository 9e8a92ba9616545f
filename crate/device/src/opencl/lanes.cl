
// What the translation to vectors of eight lanes needs. A mask has all bits set in each of its lanes.

#define CONVERT(value, type) __builtin_convertvector(value, type)
#define LANE_NUMBERS ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))
#define EACH_LANE _Pragma("unroll") for (int lane = 0; lane < 8; lane++)
#define RARELY(condition) __builtin_expect(condition, 0)

#ifdef __AVX__
#define EITHER_HALF(words) ((words).lo | (words).hi)
#define ANY(mask) (__builtin_ia32_movmskps256(as_float8(mask)) != 0)
#define IS_ZERO(words) __builtin_ia32_ptestz256(EITHER_HALF(words), EITHER_HALF(words))
#else
#define ANY(mask) any(mask)
#define IS_ZERO(words) all((words) == 0)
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

// Each lane's address is `array + index * scale + displacement`. `offset` becomes the first lane's place in the arena.
#define ADDRESS(ARRAY, INDEX, SCALE, DISPLACEMENT) \
    const ulong8 array = ARRAY; \
    const uint8 index = INDEX; \
    const ulong scale = SCALE, displacement = DISPLACEMENT - base; \
    offset = array.s0 + index.s0 * scale + displacement; \
    const bool is_one_array = IS_ZERO(as_long8(array ^ array.s0) & CONVERT(active, long8)) && offset < row_starts;

// Whether each active lane's index is the first lane's plus `step` times its number.
#define STEPS_BY(step) !ANY(active & (index != index.s0 + LANE_NUMBERS * step))
#define IS_ROW(n) (scale == n && is_one_array && STEPS_BY(1) && index.s0 < UINT_MAX - 8)

#define SLOWLY(access, T, R, n, values, instruction) { \
        const int8 mask = active; \
        const ulong8 offsets = array + CONVERT(index, ulong8) * scale + displacement; \
        R##8 copy = values; \
        const int lane = access##_##T(arena, starts##n, (const int *)&mask, (const ulong *)&offsets, (R *)&copy); \
        if (RARELY(lane < 8)) { id += lane; offset = ((const ulong *)&offsets)[lane]; faulting = instruction; goto fault; } \
        values = copy; \
    }

// Declares `loaded`. Neighbours mostly read the same element, or a row of them. A loop that walks down a column is
// too long for the processor to look ahead in, but the next lanes will want the row's next elements.
#define LOAD(T, R, n, address, instruction, READ) \
    address \
    R##8 loaded = 0; \
    if (is_one_array && STEPS_BY(0)) { \
        T one; \
        READ(one, n); \
        loaded = (R)one; \
    } else if (__builtin_expect(IS_ROW(n), 1)) { \
        __builtin_prefetch(arena + offset + 16 * n); \
        loaded = CONVERT(*(__global row_##T *)(arena + offset), R##8); \
    } else SLOWLY(gather, T, R, n, loaded, instruction)
#define PLAIN_LOAD(result, n) result = *AT(n)

// Another thread may own the memory of a lane that is not active.
#define STORE(T, R, n, address, instruction, value) \
    address \
    R##8 stored = value; \
    if (!ANY(~active) && IS_ROW(n)) *(__global row_##T *)(arena + offset) = CONVERT(stored, T##8); \
    else SLOWLY(scatter, T, R, n, stored, instruction)

#define BEGIN_LANES \
    const ulong row_starts = STARTS(64); \
    int8 active = LANE_NUMBERS < (uint)launch[END] - id, taken; \
    uint8 leaves_for = 0;
