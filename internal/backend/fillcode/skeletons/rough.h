/* The instructions behind package rough. Only guesses use them, so they are no part of the prelude. */
#if defined(__CUDA_ARCH__)
#define PR_ROUGH(name, type, instruction, kind) \
	PR_FUNC type name(type x) { asm(instruction " %0, %0;" : "+" kind(x)); return x; }
PR_ROUGH(pr_rough_log2, float, "lg2.approx.ftz.f32", "f")
PR_ROUGH(pr_rough_reciprocal, double, "rcp.approx.ftz.f64", "d")
PR_ROUGH(pr_rough_inv_sqrt, double, "rsqrt.approx.ftz.f64", "d")
#elif defined(__OPENCL_VERSION__)
#define pr_rough_log2 log2
#define pr_rough_reciprocal(x) (double)(1 / (float)(x))
#define pr_rough_inv_sqrt(x) (double)rsqrt((float)(x))
#else
#define pr_rough_log2 log2f
#define pr_rough_reciprocal(x) (double)(1 / (float)(x))
#define pr_rough_inv_sqrt(x) (double)(1 / sqrtf((float)(x)))
#endif
