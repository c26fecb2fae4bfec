/* The host's side of program.c under OpenCL. WITH_OPENCL is the version, such as "CL1.2". */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

static void check(const char *step, cl_int result) {
	if (result == CL_SUCCESS) return;
	fprintf(stderr, "%s: OpenCL error %d\n", step, result);
	exit(1);
}

static cl_program build(cl_context context, cl_device_id device) {
	static char log[1 << 16];
	const char *source = "#include \"program.c\"\n";
	cl_int result;
	cl_program program = clCreateProgramWithSource(context, 1, &source, 0, &result);
	check("program", result);
	result = clBuildProgram(program, 1, &device, "-I . -cl-std=" WITH_OPENCL " -cl-fp32-correctly-rounded-divide-sqrt", 0, 0);
	clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, 0);
	fputs(log, stderr);
	check("build", result);
	return program;
}

static void launch(cl_command_queue queue, cl_program program, const char *name, cl_mem state, size_t blocks, size_t threads) {
	size_t all = blocks * threads;
	cl_int result;
	cl_kernel kernel = clCreateKernel(program, name, &result);
	check(name, result);
	check(name, clSetKernelArg(kernel, 0, sizeof state, &state));
	check(name, clEnqueueNDRangeKernel(queue, kernel, 1, 0, &all, &threads, 0, 0, 0));
}

static void run_on_opencl(void *state, size_t bytes) {
	cl_platform_id platform;
	cl_device_id device;
	cl_int result;
	check("platform", clGetPlatformIDs(1, &platform, 0));
	check("device", clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, 0));
	cl_context context = clCreateContext(0, 1, &device, 0, 0, &result);
	check("context", result);
	cl_command_queue queue = clCreateCommandQueue(context, device, 0, &result);
	check("queue", result);
	cl_mem copy = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, state, &result);
	check("buffer", result);
	cl_program program = build(context, device);
	launch(queue, program, "threads", copy, THREADS, 1);
	launch(queue, program, "blocks", copy, SETS, THREADS);
	check("read", clEnqueueReadBuffer(queue, copy, CL_TRUE, 0, bytes, state, 0, 0, 0));
}
