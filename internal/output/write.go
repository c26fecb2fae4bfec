package output

import (
	"context"
	"io"
	"math"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/catalog"
)

// BatchValues returns the most values that Write asks for at once.
func (l Layout) BatchValues() int {
	limit := uint64(1 << 20)
	if l.isText() {
		limit = 1 << 18
	}
	return int(min(limit, l.values()))
}

func (l Layout) isText() bool { return l.Format == Text || l.Format == CSV }

func (l Layout) values() uint64 {
	if l.Endless {
		return math.MaxUint64
	}
	return l.Points * l.Dims
}

// A batch is some values and, in order, the pieces of their encoding.
type batch struct {
	values catalog.Values
	pieces [][]byte
}

// Write writes the values that successive calls of fill give. One batch is filled
// and encoded, on the given number of threads, while the one before is written.
func Write(ctx context.Context, w io.Writer, l Layout, threads int, fill func(catalog.Values) error) error {
	const batches = 2
	free, full := make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		free <- &batch{values: l.Type.Make(l.BatchValues())}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(full)
		for done := uint64(0); done < l.values(); {
			var b *batch
			select {
			case b = <-free:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			values := b.values.Slice(0, int(min(uint64(b.values.Len()), l.values()-done)))
			if err := fill(values); err != nil {
				return err
			}
			b.encode(l, values, done, threads)
			done += uint64(values.Len())
			full <- b
		}
		return nil
	})
	group.Go(func() error {
		if err := writePieces(w, l.preamble()); err != nil {
			return err
		}
		for b := range full {
			if err := writePieces(w, b.pieces...); err != nil {
				return err
			}
			free <- b
		}
		return nil
	})
	return group.Wait()
}

func writePieces(w io.Writer, pieces ...[]byte) error {
	for _, piece := range pieces {
		if len(piece) == 0 {
			continue
		}
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) encode(l Layout, values catalog.Values, index uint64, threads int) {
	if !l.isText() {
		b.pieces = append(b.pieces[:0], values.LittleEndian())
		return
	}
	const minValuesPerThread = 4096
	if b.pieces == nil {
		b.pieces = make([][]byte, min(threads, b.values.Len()/minValuesPerThread+1))
	}
	var formatters sync.WaitGroup
	for i := range b.pieces {
		start, end := values.Len()*i/len(b.pieces), values.Len()*(i+1)/len(b.pieces)
		formatters.Go(func() { b.pieces[i] = l.appendText(b.pieces[i][:0], values.Slice(start, end), index+uint64(start)) })
	}
	formatters.Wait()
}
