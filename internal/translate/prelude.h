/* What translated Go needs from C. CUDA, HIP, OpenCL C 1.2 and host compilers all
 * take it. Compile with contraction off (-fmad=false, -ffp-contract=off), and with
 * IEEE division, square root and subnormals. */

#if defined(__OPENCL_VERSION__)
#pragma OPENCL FP_CONTRACT OFF
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define PR_FUNC static inline
#define PR_GLOBAL __global
#define PR_U64(x) x##UL
typedef long pr_i64;
typedef unsigned long pr_u64;
#else
#define PR_GLOBAL
#define PR_U64(x) x##ULL
typedef long long pr_i64;
typedef unsigned long long pr_u64;
#if defined(__CUDACC__) || defined(__HIPCC__)
#define PR_GPU
#define PR_FUNC static __device__ __forceinline__
#else
#include <math.h>
#include <string.h>
#define PR_FUNC static inline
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

#if defined(__OPENCL_VERSION__)
#define PR_ALIGNED(type, p) (p)
#define pr_fma32 fma
#define pr_clamp32 clamp
#define pr_f32_bits as_uint
#define pr_f32_from_bits as_float
#define pr_f64_bits as_ulong
#define pr_f64_from_bits as_double
#define pr_mul_high32 mul_hi
#define pr_mul_high64 mul_hi
#define pr_leading_zeros64 clz
#else
#define PR_ALIGNED(type, p) ((type)__builtin_assume_aligned(p, 16))
#define pr_fma32 fmaf
#define pr_clamp32(x, least, most) fminf(fmaxf(x, least), most)
#if defined(PR_GPU)
#define pr_f32_bits __float_as_uint
#define pr_f32_from_bits __uint_as_float
#define pr_f64_bits __double_as_longlong
#define pr_f64_from_bits __longlong_as_double
#define pr_mul_high32 __umulhi /* merges with the low half into one wide multiply */
#define pr_mul_high64 __umul64hi
#define pr_leading_zeros64 __clzll
#else
#define PR_BIT_CAST(name, from, to) \
	PR_FUNC to name(from x) { to y; memcpy(&y, &x, sizeof y); return y; }
PR_BIT_CAST(pr_f32_bits, float, pr_u32)
PR_BIT_CAST(pr_f32_from_bits, pr_u32, float)
PR_BIT_CAST(pr_f64_bits, double, pr_u64)
PR_BIT_CAST(pr_f64_from_bits, pr_u64, double)
PR_FUNC pr_u32 pr_mul_high32(pr_u32 a, pr_u32 b) { return (pr_u32)((pr_u64)a * b >> 32); }
PR_FUNC pr_u64 pr_mul_high64(pr_u64 a, pr_u64 b) { return (pr_u64)((unsigned __int128)a * b >> 64); }
PR_FUNC int pr_leading_zeros64(pr_u64 x) { return x ? __builtin_clzll(x) : 64; }
#endif
#endif

#ifdef PR_GPU
#define pr_reverse64 __brevll
#else
PR_FUNC pr_u64 pr_reverse64(pr_u64 x) {
	pr_u64 mask = ~PR_U64(0);
	for (int half = 32; half > 0; half /= 2) {
		mask ^= mask << half;
		x = (x >> half & mask) | (x & mask) << half;
	}
	return x;
}
#endif

PR_FUNC int pr_trailing_zeros64(pr_u64 x) { return 64 - (int)pr_leading_zeros64(~x & (x - 1)); }
