/* What the tests' programs share. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Prints the path of the loaded library whose name has this text, from the process's own maps. */
static inline void print_loaded(const char *name) {
	char line[4096];
	FILE *maps = fopen("/proc/self/maps", "r");
	while (fgets(line, sizeof line, maps))
		if (strstr(line, name)) {
			printf("loaded %s", strchr(line, '/'));
			break;
		}
	fclose(maps);
}
