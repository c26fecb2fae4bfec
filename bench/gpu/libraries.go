package main

import (
	"fmt"
	"log"
	"strings"
	"sync"
	"time"

	"github.com/parand-go/parand/bench/internal/python"
)

// A library is a peer with a Python interface. Its set-up defines the version, the variables of its
// calls, wait, and prepare, which turns a call into a function and compiles it.
type library struct {
	name, module, setUp string
	process             *python.Process
}

var libraries = []*library{
	{name: "PyTorch", module: "torch", setUp: `
import torch
version = torch.__version__
torch.set_default_device("cuda")
torch.cuda.set_per_process_memory_fraction(0.25)
means, chances, twenties, thousands = 100 * torch.rand(n) + 1, torch.rand(n), torch.full((n,), 20.0), torch.full((n,), 1000.0)
memory = torch.empty(8 * n, dtype=torch.uint8)
listed = functools.cache(lambda *xs, dtype=torch.float32: torch.tensor(xs, dtype=dtype))
constant = lambda x, dtype=torch.float32: listed(x, dtype=dtype).expand(n)
law = functools.cache(lambda name, dtype, *xs: getattr(torch.distributions, name)(*listed(*xs, dtype=dtype), validate_args=False))
torch.sample = lambda *which: law(*which).sample((n,))
wait = lambda result: torch.cuda.synchronize()
def prepare(type_name, call):
    dtype = getattr(torch, type_name)
    return eval("lambda: " + call, globals() | {"dtype": dtype, "out": memory.view(dtype)[:n]})
`},
	{name: "JAX", module: "jax", setUp: `
os.environ.update(XLA_PYTHON_CLIENT_PREALLOCATE="false", XLA_PYTHON_CLIENT_MEM_FRACTION="0.35", JAX_ENABLE_X64="1")
import jax, jax.numpy as numpy
version, size, first_key = jax.__version__, (n,), jax.random.key(1)
chances = jax.random.uniform(first_key, size, "float32")
arrays = (first_key, 100 * chances + 1, chances, numpy.full(size, 20, "float32"), numpy.full(size, 1000, "float32"))
shares = lambda *xs: numpy.array(xs, "float32") / sum(xs)
wait = jax.block_until_ready
def prepare(type_name, call):
    function = eval("lambda key, means, chances, twenties, thousands: " + call, globals() | {"dtype": numpy.dtype(type_name)})
    return functools.partial(jax.jit(function).lower(*arrays).compile(), *arrays)
`},
	{name: "CuPy", module: "cupy", setUp: `
os.environ["CUPY_GPU_MEMORY_LIMIT"] = "25%"
import cupy
version, cupy.rng = cupy.__version__, cupy.random.default_rng(1)
chances = cupy.random.random_sample(n, "float32")
means, twenties, thousands = 100 * chances + 1, cupy.full(n, 20, "float32"), cupy.full(n, 1000, "int32")
shares = functools.cache(lambda *xs: cupy.array(xs) / sum(xs))
wait = lambda result: cupy.cuda.runtime.deviceSynchronize()
def prepare(type_name, call):
    scope = globals() | {"dtype": cupy.dtype(type_name).type}
    eval(call, scope | {"n": 1024})
    return eval("lambda: " + call, scope)
`},
}

// timing compiles all calls at once, since that takes longer than timing them. seconds follows inARow.
const timing = `
prepared = functools.cache(prepare)
with concurrent.futures.ThreadPoolExecutor() as pool:
    for call in calls:
        pool.submit(prepared, *call)
def seconds(f):
    def batch(count):
        start = time.perf_counter()
        for _ in range(count):
            result = f()
        wait(result)
        return (time.perf_counter() - start) / count
    batch(1)
    once = batch(1)
    return once if once > 5 * batch_seconds else min(batch(int(batch_seconds / once) + 1) for _ in range(batches))
`

// callsOf returns a row's calls of the library, each with its type, as Python tuples.
func (l *library) callsOf(r row) (calls []string) {
	kinds := strings.NewReplacer("bf", "bfloat", "f", "float", "i", "int", "u", "uint")
	for _, call := range r.offers {
		if strings.HasPrefix(call, l.module+".") {
			calls = append(calls, fmt.Sprintf("(%q, %q)", kinds.Replace(r.typeName()), call))
		}
	}
	return calls
}

// startLibraries readies each library for the rows, or says why it is skipped.
func startLibraries(rows []row) {
	var group sync.WaitGroup
	for _, l := range libraries {
		var calls []string
		for _, r := range rows {
			calls = append(calls, l.callsOf(r)...)
		}
		group.Go(func() {
			head := fmt.Sprintf("import concurrent.futures, functools, os, time\nn, batches, batch_seconds, calls = %d, %d, %g, [%s]",
				lawValues, batches, batchTime.Seconds(), strings.Join(calls, ", "))
			var err error
			if l.process, err = python.Start(*interpreter, head+l.setUp+timing); err != nil {
				fmt.Printf("%s is skipped: %v\n", l.name, err)
			} else {
				fmt.Printf("%s %s\n", l.name, l.process.Version)
			}
		})
	}
	group.Wait()
}

func stopLibraries() {
	for _, l := range libraries {
		if l.process != nil {
			l.process.Stop()
		}
	}
}

// times returns the time of each of a row's calls that the library can run.
func (l *library) times(r row) (times []time.Duration) {
	if l.process == nil {
		return nil
	}
	for _, call := range l.callsOf(r) {
		if t, err := l.process.Time("prepared" + call + "()"); err == nil {
			times = append(times, t)
		} else {
			log.Printf("%s does not offer %s: %.200s", l.name, r.name, err)
		}
	}
	return times
}
