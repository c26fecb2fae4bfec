package dist

import (
	"fmt"

	"github.com/parand-go/parand/internal/sequence/feistel"
)

// ZipfKeys is a [Zipf] whose ranks are mapped one to one onto the keys 0, …, n−1, for load
// generators. The map depends on the constructor's key and not on the generator, so all workers
// have the same hot keys.
//
// Method: the rank for the same words, through the permutation of package sample. When n grows by
// one, at most one rank moves to another key, unless n passes a power of two of 256 or more. Then
// all ranks move. Its inverse takes the rank from that of Zipf, so the ranks never decrease, but the keys do.
type ZipfKeys[T Integer] struct {
	builtin[*ZipfKeys[T]]
	lazy[T, keysInverse[T], *keysInverse[T]]
	narrow keysNarrow
	wide   keysWide
}

// NewZipfKeys returns the distribution of keys for the parameters of [NewZipf].
//
//parand:header zipf_keys
//parand:try n, 0.99, 0, i
func NewZipfKeys[T Integer](n T, s, q float64, key uint64) (*ZipfKeys[T], error) {
	d := new(ZipfKeys[T])
	d.inverse = new(keysInverse[T])
	d.inverse.build = func() error {
		law := zipfLaw(int64(n), s, q)
		ranks, err := law.quantile(uint64(n))
		d.inverse.sampler = keysQuantile{ranks, d.narrow.order}
		return finishInverse(d.inverse, d, err)
	}
	return finish(d, either(checkInteger[T]("zipf"), d.init(n, s, q, key)), "zipf n=%v s=%v q=%v key=%v", n, s, q, key)
}

func (d *ZipfKeys[T]) traits() info {
	if d.words == 2 {
		return info{Sampler: &d.narrow}
	}
	return info{Sampler: &d.wide}
}

func (d *ZipfKeys[T]) init(n T, s, q float64, key uint64) error {
	var ranks Zipf[T]
	if err := ranks.init(n, s, q); err != nil {
		return err
	}
	order := feistel.New(key, 0, uint64(n))
	d.words, d.narrow, d.wide = ranks.words, keysNarrow{ranks.narrow, order}, keysWide{ranks.wide, order}
	return nil
}

// Key returns the key of a rank, where 1 is the hottest. It panics unless the rank is from 1 to n.
func (d *ZipfKeys[T]) Key(rank T) T {
	if order := &d.narrow.order; uint64(rank)-1 >= order.Length {
		panic(fmt.Errorf("zipf: rank = %d, want 1 to %d", rank, order.Length))
	}
	return T(d.narrow.order.At(uint64(rank) - 1))
}

func (d *ZipfKeys[T]) value(first, second uint64) T {
	if d.words == 2 {
		return T(d.narrow.sample(first))
	}
	return T(d.wide.sample(first, second))
}

// Map implements [Distribution].
func (d *ZipfKeys[T]) Map(dst []T, words []uint32) {
	var keys [batchLength]uint64
	for at := 0; at < len(dst); at += batchLength {
		n := min(len(dst)-at, batchLength)
		if d.words == 2 {
			fillZipfNarrow(&d.narrow.ranks, keys[:n], words[2*at:])
		} else {
			fillZipfWide(&d.wide.ranks, keys[:n], words[4*at:])
		}
		for i := range n {
			keys[i]--
		}
		d.narrow.order.Apply(keys[:n])
		for i, key := range keys[:n] {
			dst[at+i] = T(key)
		}
	}
}

type keysNarrow struct {
	ranks zipfNarrow
	order feistel.Network
}

func (s *keysNarrow) sample(w uint64) uint64 { return s.order.At(s.ranks.sample(w) - 1) }

type keysWide struct {
	ranks zipfWide
	order feistel.Network
}

func (s *keysWide) sample(a, b uint64) uint64 { return s.order.At(s.ranks.sample(a, b) - 1) }

//parand:sampler unfused
type keysQuantile struct {
	ranks countQuantile
	order feistel.Network
}

func (s *keysQuantile) sample(w uint64) uint64 { return s.order.At(s.ranks.sample(w) - 1) }

type keysInverse[T Integer] struct {
	builtin[*keysInverse[T]]
	deferred
	sampler keysQuantile
}

func (d *keysInverse[T]) traits() info        { return info{Sampler: &d.sampler, HasTable: true} }
func (*keysInverse[T]) wordsToDraw() int      { return 2 }
func (d *keysInverse[T]) quantile(u uint64) T { return T(d.sampler.sample(u)) }

func (d *keysInverse[T]) Map(dst []T, words []uint32) {
	for i := range dst {
		dst[i] = d.quantile(word64(words, i))
	}
}
