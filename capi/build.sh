#!/bin/sh
# Builds libparand.so in the folder $1, for the Makefile and for the Python package.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")"
# Go gives SIGURG back to the host, and so cannot use it to preempt. main.go says why stacks must not shrink.
settings=asyncpreemptoff=1,gcshrinkstackoff=1
CGO_ENABLED=1 "${GO:-go}" build -buildmode=c-shared -buildvcs=false -trimpath -o "$out/libparand.so" \
	-ldflags "-s -w -X runtime.godebugDefault=$settings -extldflags \"-Wl,-soname,libparand.so -Xlinker '--version-script=$PWD/exports.map'\"" .
rm -f "$out/libparand.h" # cgo's, which is not the API
