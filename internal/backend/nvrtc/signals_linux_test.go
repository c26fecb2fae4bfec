package nvrtc

import (
	"os"
	"testing"

	"github.com/parand-go/parand/internal/backend/dynlib"
)

func TestSignalsKeepTheirHandlers(t *testing.T) {
	before := dynlib.GuardedActions()
	c, err := OpenForUsers()
	if err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	if err == nil {
		_, err = c.Compile("empty", "")
	}
	if err != nil {
		t.Fatal(err)
	}
	for s, now := range dynlib.GuardedActions() {
		if now != before[s] {
			t.Errorf("%v: the action is %x, and was %x", s, now, before[s])
		}
	}
}
