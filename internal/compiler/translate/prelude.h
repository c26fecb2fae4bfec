/* What translated Go needs from C. CUDA, HIP, OpenCL C 1.2 and host compilers all
 * take it. Compile with IEEE division, square root and subnormals. */

#if defined(__OPENCL_VERSION__)
#pragma OPENCL FP_CONTRACT OFF
#ifdef PR_NO_DOUBLE
#define double pr_no_double /* fails on every device, and not only on one without it */
#else
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#define PR_FUNC static inline __attribute__((always_inline))
#define PR_GLOBAL __global
#define PR_U64(x) x##UL
typedef long pr_i64;
typedef unsigned long pr_u64;
#else
#define PR_GLOBAL
#define PR_U64(x) x##ULL
typedef long long pr_i64;
typedef unsigned long long pr_u64;
#if defined(__HIPCC__)
#include <hip/hip_runtime.h>
#endif
#if defined(__CUDACC_RTC__)
#define PR_FUNC static __device__ __forceinline__
#elif defined(__CUDACC__) || defined(__HIPCC__)
#define PR_FUNC static __host__ __device__ inline
#else
#define PR_FUNC static inline
#endif
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define PR_GPU
#endif
#if !defined(__CUDACC_RTC__)
#include <math.h>
#include <string.h>
#endif
#endif

typedef signed char pr_i8;
typedef short pr_i16;
typedef int pr_i32;
typedef unsigned char pr_u8;
typedef unsigned short pr_u16;
typedef unsigned int pr_u32;
typedef unsigned char pr_bool;

/* Arguments are copied from Go's memory, so the layouts must agree. */
#define PR_ASSERT_SIZE(type, bytes) typedef char type##_size[sizeof(type) == (bytes) ? 1 : -1]
#define PR_ALIGN(bytes) __attribute__((aligned(bytes)))
#define PR_MAX_DOUBLE 1.7976931348623157e308
#ifdef __cplusplus
#define PR_ZERO {}
#else
#define PR_ZERO {0}
#endif

/* Code for both a host and a GPU needs each table in both. */
#if defined(__OPENCL_VERSION__)
#define PR_TABLE(name) (((pr_constants __global *)c->constants)->name) /* package opencl defines them */
#elif defined(__CUDACC_RTC__)
#define PR_DEFINE_TABLE(type, name, ...) static __device__ const type name PR_ALIGN(16) = __VA_ARGS__;
#define PR_TABLE(name) name
#elif defined(__CUDACC__) || defined(__HIPCC__)
#define PR_DEFINE_TABLE(type, name, ...) \
	static __device__ const type name PR_ALIGN(16) = __VA_ARGS__; \
	static const type name##_on_host PR_ALIGN(16) = __VA_ARGS__;
#ifdef PR_GPU
#define PR_TABLE(name) name
#else
#define PR_TABLE(name) name##_on_host
#endif
#else
#define PR_DEFINE_TABLE(type, name, ...) static const type name PR_ALIGN(16) = __VA_ARGS__;
#define PR_TABLE(name) name
#endif

#if defined(__OPENCL_VERSION__)
#define PR_ALIGNED(type, p) ((type)((ulong)(p) & ~15UL))
#define pr_fma32 fma
#define pr_sqrt32 sqrt
#define pr_clamp32 clamp
#define pr_f32_bits as_uint
#define pr_f32_from_bits as_float
#define pr_f64_bits as_ulong
#define pr_f64_from_bits as_double
#define pr_mul_high32 mul_hi
#define pr_mul_high64 mul_hi
#define pr_leading_zeros64(x) (int)clz((pr_u64)(x))
#define pr_ones_count64(x) (int)popcount((pr_u64)(x))
#else
#define PR_ALIGNED(type, p) ((type)__builtin_assume_aligned(p, 16))
#define pr_fma32 fmaf
#define pr_sqrt32 sqrtf
#define pr_clamp32(x, least, most) fminf(fmaxf(x, least), most)
#if defined(PR_GPU)
#define pr_f32_bits __float_as_uint
#define pr_f32_from_bits __uint_as_float
#define pr_f64_bits (pr_u64)__double_as_longlong
#define pr_f64_from_bits __longlong_as_double
#define pr_mul_high32 __umulhi /* merges with the low half into one wide multiply */
#define pr_mul_high64 __umul64hi
#define pr_leading_zeros64 __clzll
#define pr_ones_count64 __popcll
#else
#define PR_BIT_CAST(name, from, to) \
	PR_FUNC to name(from x) { to y; __builtin_memcpy(&y, &x, sizeof y); return y; }
PR_BIT_CAST(pr_f32_bits, float, pr_u32)
PR_BIT_CAST(pr_f32_from_bits, pr_u32, float)
PR_BIT_CAST(pr_f64_bits, double, pr_u64)
PR_BIT_CAST(pr_f64_from_bits, pr_u64, double)
PR_FUNC pr_u32 pr_mul_high32(pr_u32 a, pr_u32 b) { return (pr_u32)((pr_u64)a * b >> 32); }
PR_FUNC pr_u64 pr_mul_high64(pr_u64 a, pr_u64 b) { return (pr_u64)(__extension__(unsigned __int128)a * b >> 64); }
PR_FUNC int pr_leading_zeros64(pr_u64 x) { return x ? __builtin_clzll(x) : 64; }
#define pr_ones_count64 __builtin_popcountll
#endif
#endif

#ifndef PR_ROW
#define PR_ROW(type, table, i) PR_ALIGNED(type, &table[i])
#endif

#define pr_div_float(a, b) ((a) / (b))

/* A product that the compiler will not fuse with an addition, whatever its options. */
#if defined(__CUDA_ARCH__)
#define pr_mul_float __fmul_rn
#define pr_mul_double __dmul_rn
#elif defined(__OPENCL_VERSION__)
#define pr_mul_float(a, b) ((a) * (b))
#define pr_mul_double(a, b) ((a) * (b))
#else
#if defined(PR_GPU)
#define PR_REGISTER "+v"
#elif defined(__x86_64__)
#define PR_REGISTER "+x"
#elif defined(__aarch64__)
#define PR_REGISTER "+w"
#else
#define PR_REGISTER "+m"
#endif
PR_FUNC float pr_mul_float(float a, float b) { float p = a * b; __asm__("" : PR_REGISTER(p)); return p; }
PR_FUNC double pr_mul_double(double a, double b) { double p = a * b; __asm__("" : PR_REGISTER(p)); return p; }
#endif

/* NVIDIA's assembler negates -32768 in 16 bits without wrapping (llvm-project issue
 * 160482), so arithmetic must not be narrowed to that width. */
PR_FUNC pr_u32 pr_keep_wide(pr_u32 x) {
#ifdef __CUDA_ARCH__
	asm("" : "+r"(x));
#endif
	return x;
}

#ifdef PR_GPU
#define pr_reverse64 __brevll
#else
PR_FUNC pr_u64 pr_reverse64(pr_u64 x) {
	pr_u64 mask = ~PR_U64(0);
	for (int width = 32; width > 0; width /= 2) {
		mask ^= mask << width;
		x = (x >> width & mask) | (x & mask) << width;
	}
	return x;
}
#endif

PR_FUNC int pr_trailing_zeros64(pr_u64 x) { return 64 - (int)pr_leading_zeros64(~x & (x - 1)); }

/* Go's min and max: a NaN wins, and -0 is less than 0. */
#define PR_EXTREMES(type, bits, from_bits) \
	PR_FUNC type pr_min_##type(type a, type b) { return a < b ? a : b < a ? b : a == b ? from_bits(bits(a) | bits(b)) : a + b; } \
	PR_FUNC type pr_max_##type(type a, type b) { return a > b ? a : b > a ? b : a == b ? from_bits(bits(a) & bits(b)) : a + b; }
PR_EXTREMES(float, pr_f32_bits, pr_f32_from_bits)
#ifndef PR_NO_DOUBLE
PR_EXTREMES(double, pr_f64_bits, pr_f64_from_bits)
#endif

/* Error in package fault. It is nil if sites is 0. */
typedef struct { pr_u64 sites, value0, value1, value2; } pr_error;

PR_FUNC pr_error pr_new_error(pr_u64 site, pr_u64 value0, pr_u64 value1, pr_u64 value2) {
	pr_error e = {site, value0, value1, value2};
	return e;
}

PR_FUNC pr_error pr_wrap_error(pr_u64 site, pr_error e) {
	if (e.sites >> 48 == 0) e.sites = e.sites << 16 | site;
	return e;
}

/* Functions that can fail, or use shared tables, take a context. */
typedef struct {
	pr_error error;
	pr_u32 line;
	const void PR_GLOBAL *tables[4];
	void PR_GLOBAL *constants;
} pr_context;

/* A kernel's parameters start with PR_HIDDEN. In OpenCL an entry point of package opencl calls it. */
#if defined(__OPENCL_VERSION__)
#define PR_KERNEL(threads) PR_FUNC void
#define PR_HIDDEN __local pr_u32 *pr_shared, __global void *pr_constants_at,
#define PR_CONSTANTS pr_constants_at
#define PR_BLOCK ((pr_u32)get_group_id(0))
#define PR_BLOCK_THREADS ((pr_u32)get_local_size(0))
#define PR_THREAD ((pr_u32)get_local_id(0))
#else
#define PR_HIDDEN
#define PR_CONSTANTS 0
#endif
#ifdef PR_GPU
#define PR_KERNEL(threads) extern "C" __global__ __launch_bounds__(threads) void
#define PR_BLOCK blockIdx.x
#define PR_BLOCK_THREADS blockDim.x
#define PR_THREAD threadIdx.x
#endif
