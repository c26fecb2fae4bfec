/* Writes the bytes of fills. Each line of input has: engine, dims, type, size of a value, count, and a call. */
#include <libparand.h>

#include "check.h"

int main(void) {
	char engine[64], call[1 << 16];
	int dims, type;
	size_t size, n;
	while (scanf("%63s %d %d %zu %zu %65535[^\n]", engine, &dims, &type, &size, &n, call) == 6) {
		parand_generator *g;
		parand_distribution *d;
		parand_array out = {malloc(n * size), n, (parand_type)type, 0, NULL};
		parand_settings settings = {.engine = engine, .seed = 42, .stream = 7, .dims = dims};
		if (parand_generator_new(&g, &settings) || parand_distribution_new(&d, call, out.type, NULL, 0) ||
				parand_seek(g, 12) || parand_fill(g, d, &out) || parand_close(d) || parand_close(g)) {
			fprintf(stderr, "%s\n", parand_error());
			return 1;
		}
		fwrite(out.data, size, n, stdout);
		free(out.data);
	}
	return 0;
}
