# `make install PREFIX=DIR` needs Linux, Go and a C compiler. docs/c.md describes the result.
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2
OUT := $(DESTDIR)$(if $(filter /%,$(firstword $(PREFIX))),,$(CURDIR)/)$(PREFIX)

.PHONY: all install clean
all:
	sh build.sh "$(BUILD)"
	mkdir -p "$(BUILD)/parand"
	$(CC) $(CFLAGS) -Wall -Wextra -fPIC -shared -o "$(BUILD)/parand/libcurand.so.10" curand/curand.c $(LDFLAGS) \
		-Wl,-soname,libcurand.so.10,--version-script=curand/exports.map,-rpath,'$$ORIGIN/..' -L"$(BUILD)" -lparand
	ln -sf libcurand.so.10 "$(BUILD)/parand/libcurand.so"

install: all
	install -D "$(BUILD)/libparand.so" "$(OUT)/lib/libparand.so"
	install -D "$(BUILD)/parand/libcurand.so.10" "$(OUT)/lib/parand/libcurand.so.10"
	ln -sf libcurand.so.10 "$(OUT)/lib/parand/libcurand.so"
	install -D -m 644 libparand.h "$(OUT)/include/libparand.h"
	install -D -m 644 parand.pc "$(OUT)/lib/pkgconfig/parand.pc"
	install -D -m 644 -t "$(OUT)/share/doc/parand" ../LICENSE ../NOTICE

clean:
	rm -rf "$(BUILD)"
