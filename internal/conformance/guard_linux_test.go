package conformance_test

import (
	"os"
	"syscall"
	"testing"
	"unsafe"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

// The words lie against unreadable pages, so a routine that reads a byte too
// many crashes. TestEveryShortLengthOnEveryPath does the same for writes.
func TestNoReadPastTheWords(t *testing.T) {
	page := os.Getpagesize()
	memory, err := syscall.Mmap(-1, 0, 3*page, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	if err := syscall.Mprotect(memory[page:2*page], syscall.PROT_READ|syscall.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	words := unsafe.Slice((*uint32)(unsafe.Pointer(&memory[page])), page/4)
	if err := parand.Fill(parand.New(1), words, dist.NewBits[uint32]()); err != nil {
		t.Fatal(err)
	}
	for _, in := range instances(t) {
		all := len(words) / in.Words()
		want := fill(t, parand.New(1), in, all)
		for n := range 70 {
			first, last := in.Type().Make(n), in.Type().Make(n)
			in.Map(first, words[:n*in.Words()])
			in.Map(last, words[(all-n)*in.Words():])
			if !equal(first, want.Slice(0, n)) || !equal(last, want.Slice(all-n, all)) {
				t.Fatalf("%s: Map of %d values differs from Fill", in.Name(), n)
			}
		}
	}
	if err := syscall.Munmap(memory); err != nil {
		t.Fatal(err)
	}
}
