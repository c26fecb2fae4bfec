//go:build cgo && linux

/* Makes Go's runtime a good guest in a process: it keeps clear of signals and of the host's floating-point mode, and is replaced after a fork. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "private.h"
#include "process.h"

extern void go_adopt_thread(void);
extern void *go_freeze(size_t *size);

typedef struct {
	void *start;
	size_t size;
} bytes;

bool pr_is_forked;
static atomic_bool is_used;
static bytes library; /* its file, which may later be replaced or deleted */
static int generation; /* how many copies came before this one */

static _Thread_local bool is_adopted, is_in_go;
static _Thread_local bytes frozen; /* the handles, while this thread forks */
static bytes inherited;

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static void *_Atomic successor;

static sigset_t block_signals(void) {
	sigset_t all, before;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &before);
	return before;
}

/* A host may flush subnormals, round another way or trap, and Go's threads would inherit that. */
static _Thread_local femode_t hosts_mode;

static void use_default_mode(void) {
	fegetmode(&hosts_mode);
	fesetmode(FE_DFL_MODE);
}

/* Go unblocks some signals on a thread's first call, and starts it on a stack that is too small for a signal handler. */
void pr_enter(void) {
	use_default_mode();
	if (!is_adopted) {
		sigset_t mask = block_signals();
		go_adopt_thread();
		is_adopted = is_used = true;
		pthread_sigmask(SIG_SETMASK, &mask, NULL);
	}
	is_in_go = true;
}

void pr_leave(void) {
	is_in_go = false;
	fesetmode(&hosts_mode);
}

/* A fork during a call is the CUDA driver's, whose child runs another program. */
static void before_fork(void) {
	if (pr_is_forked || !is_used || is_in_go) return;
	pr_enter();
	frozen.start = go_freeze(&frozen.size);
	pr_leave();
}

static void in_parent(void) {
	free(frozen.start);
	frozen = (bytes){0};
}

static void in_child(void) {
	if (!pr_is_forked) inherited = frozen;
	frozen = (bytes){0};
	pr_is_forked = true;
	pthread_mutex_init(&loading, NULL);
}

static void *fail(const char *cause) {
	char *message;
	if (asprintf(&message, "libparand cannot start again after fork: %s", cause) >= 0) pr_set_error(message);
	return NULL;
}

static void *load_copy(int file) {
	for (size_t done = 0; done < library.size;) {
		ssize_t written = write(file, (char *)library.start + done, library.size - done);
		if (written < 0 && errno != EINTR) return fail(strerror(errno));
		if (written > 0) done += (size_t)written;
	}
	/* The loader would take the name of an earlier copy for that copy, so each generation has more slashes. */
	char path[300] = "/proc/self/fd/";
	size_t slashes = (size_t)generation % 256, start = strlen(path);
	memset(path + start, '/', slashes);
	snprintf(path + start + slashes, 16, "%d", file);
	void *copy = dlopen(path, RTLD_NOW | RTLD_LOCAL);
	if (!copy) return fail(dlerror());
	__typeof__(parand_private_inherit) *inherit = dlsym(copy, "parand_private_inherit");
	if (inherit(inherited.start, inherited.size, generation + 1) != PARAND_OK) return fail("its handles are damaged");
	return copy;
}

static void *start_successor(void) {
	if (!library.start) return fail("its file could not be read");
	if (is_used && !inherited.start) return fail("the fork came during one of its calls");
	int file = memfd_create("libparand", MFD_CLOEXEC);
	if (file < 0) return fail(strerror(errno));
	void *copy = load_copy(file);
	close(file);
	return copy;
}

void *pr_successor(const char *name, void *_Atomic *cached) {
	if (*cached) return *cached;
	pthread_mutex_lock(&loading);
	if (!successor) successor = start_successor();
	pthread_mutex_unlock(&loading);
	return successor ? *cached = dlsym(successor, name) : NULL;
}

bool pr_has_successor(void) { return successor; }

void pr_set_generation(int number) { generation = number; }

static void map_library(void) {
	Dl_info self;
	struct stat status;
	int file = dladdr(&library, &self) ? open(self.dli_fname, O_RDONLY | O_CLOEXEC) : -1;
	if (file < 0) return;
	if (fstat(file, &status) == 0) {
		void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
		if (start != MAP_FAILED) library = (bytes){start, (size_t)status.st_size};
	}
	close(file);
}

/* Go takes these two signals, which it does not need here. Its threads keep the mask that they start with. */
static struct sigaction on_pipe, on_urgent;
static sigset_t loaders_mask;

__attribute__((constructor(101))) static void before_go_starts(void) {
	use_default_mode();
	loaders_mask = block_signals();
	sigaction(SIGPIPE, NULL, &on_pipe);
	sigaction(SIGURG, NULL, &on_urgent);
}

/* Go's constructor has no priority either, and is linked first. */
__attribute__((constructor)) static void after_go_starts(void) {
	sigaction(SIGPIPE, &on_pipe, NULL);
	sigaction(SIGURG, &on_urgent, NULL);
	pthread_sigmask(SIG_SETMASK, &loaders_mask, NULL);
	fesetmode(&hosts_mode);
	map_library();
	pthread_atfork(before_fork, in_parent, in_child);
}
