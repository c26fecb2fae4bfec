# `make install PREFIX=DIR` needs Linux, Go and a C compiler. docs/c.md describes the result.
PREFIX ?= /usr/local
BUILD ?= build
GO ?= go
CFLAGS ?= -O2

# Go gives SIGURG back to the host, and so cannot use it to preempt. main.go says why stacks must not shrink.
GO_SETTINGS := -X runtime.godebugDefault=asyncpreemptoff=1,gcshrinkstackoff=1
OUT := $(DESTDIR)$(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)

.PHONY: all libparand install clean
all: libparand
	mkdir -p "$(BUILD)/parand"
	$(CC) $(CFLAGS) -Wall -Wextra -fPIC -shared -o "$(BUILD)/parand/libcurand.so.10" curand/curand.c $(LDFLAGS) \
		-Wl,-soname,libcurand.so.10,--version-script=curand/exports.map,-rpath,'$$ORIGIN/..' -L"$(BUILD)" -lparand
	ln -sf libcurand.so.10 "$(BUILD)/parand/libcurand.so"

libparand:
	CGO_ENABLED=1 $(GO) build -buildmode=c-shared -buildvcs=false -trimpath -o "$(BUILD)/libparand.so" \
		-ldflags "-s -w $(GO_SETTINGS) -extldflags \"-Wl,-soname,libparand.so -Xlinker '--version-script=$(CURDIR)/exports.map'\"" .

install: all
	install -D "$(BUILD)/libparand.so" "$(OUT)/lib/libparand.so"
	install -D "$(BUILD)/parand/libcurand.so.10" "$(OUT)/lib/parand/libcurand.so.10"
	ln -sf libcurand.so.10 "$(OUT)/lib/parand/libcurand.so"
	install -D -m 644 libparand.h "$(OUT)/include/libparand.h"
	install -D -m 644 parand.pc "$(OUT)/lib/pkgconfig/parand.pc"
	install -D -m 644 -t "$(OUT)/share/doc/parand" ../LICENSE ../NOTICE

clean:
	rm -rf "$(BUILD)"
