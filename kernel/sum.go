package kernel

import (
	"fmt"

	"github.com/parand-go/parand/internal/core/saved"
)

// A Sum adds up to 2^64 floats without rounding, so that neither their order nor the device changes
// its bits. The zero value is 0.
//
// Any number of threads may call Add at once. Call the other methods only on the host, and only
// while no thread calls Add. A launch on a GPU works on a copy of the Sum. So give each concurrent
// launch its own Sum, and Merge them afterwards. A Sum takes 20 KiB, so pass a pointer.
type Sum struct {
	_ aligned
	sumState
}

// sumState has the methods that take a copy, as JSON needs. Vet would refuse one of aligned.
type sumState struct{ shards [shards]sumShard }

type sumShard struct {
	tally
	_ [5]uint64 // fills a cache line
}

// Add adds x. To add a float32, convert it to float64, which is exact.
func (s *Sum) Add(x float64) { s.shards[ownShard()%shards].add(x) }

func (s *sumState) total() (t tally) {
	for i := range s.shards {
		t.merge(&s.shards[i].tally)
	}
	return t
}

// Value returns the float64 nearest to the sum. An infinity or a NaN among the
// terms has the effect that it has on +.
func (s *Sum) Value() float64 {
	t := s.total()
	return t.over(1)
}

// Merge adds all the terms of other.
func (s *Sum) Merge(other *Sum) {
	t := other.total()
	s.shards[0].merge(&t)
}

const sumName = "kernel/sum"

// MarshalBinary saves the sum, in the same bytes for the same terms. Every later
// release loads the result, on any machine.
func (s sumState) MarshalBinary() ([]byte, error) {
	t := s.total()
	return saved.Marshal(sumName, t.save()...), nil
}

// UnmarshalBinary loads what [Sum.MarshalBinary] saved. On an error s does not change.
func (s *Sum) UnmarshalBinary(state []byte) error {
	fields, err := unmarshal(state, sumName, tallyFields)
	if err != nil {
		return err
	}
	t, ok := loadTally(fields)
	if !ok {
		return errDamaged()
	}
	s.shards = [shards]sumShard{{tally: t}}
	return nil
}

func errDamaged() error { return fmt.Errorf("kernel: %w", saved.ErrDamaged) }

func unmarshal(state []byte, wantName string, wantFields int) ([]uint64, error) {
	fields, err := saved.Fields(state, wantName)
	switch {
	case err != nil:
		return nil, fmt.Errorf("kernel: %w", err)
	case len(fields) != wantFields:
		return nil, errDamaged()
	}
	return fields, nil
}

// MarshalText is MarshalBinary in base64, for JSON and its like.
func (s sumState) MarshalText() ([]byte, error) { return saved.Text(s) }

// UnmarshalText loads what MarshalText saved.
func (s *Sum) UnmarshalText(text []byte) error { return saved.FromText(s, text) }
