package main

import (
	"strings"
	"testing"
)

func TestCompileAndHeader(t *testing.T) {
	t.Setenv("PARAND_NVRTC", "no-such-library")
	for call, want := range map[string]struct {
		status int
		text   string
	}{
		"header":              {0, "parand_zipf_init"},
		"compile -h":          {0, "-fix"},
		"compile -mend":       {exitWrongCall, "-mend"},
		"compile . -fix":      {exitWrongCall, "before the packages"},
		"compile -fix":        {exitFailure, "no function in . is marked"},
		"compile -check -fix": {exitWrongCall, "one of them"},
		"compile --check ../../examples/histogram": {0, ""},
	} {
		var output strings.Builder
		if status := run(strings.Fields(call), &output, &output); status != want.status || !strings.Contains(output.String(), want.text) {
			t.Errorf("%s: status %d and %.300q, want %d and %q", call, status, output.String(), want.status, want.text)
		}
	}
}
