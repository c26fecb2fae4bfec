/* What process.c does for entry.c. */
#include <stdatomic.h>
#include <stdbool.h>

/* Go's threads are gone: this is the child of a fork. */
extern bool pr_is_forked;

/* Returns a function of the child's own copy of the library, and caches it. On failure it sets the error, and returns null. */
void *pr_successor(const char *name, void *_Atomic *cached);
bool pr_has_successor(void);

/* These surround each call of Go. */
void pr_enter(void);
void pr_leave(void);

void pr_set_generation(int generation);
