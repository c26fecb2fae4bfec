package output

import (
	"context"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand/internal/catalog/dtype"
)

// BatchValues returns the most values that Write asks for at once. It always asks
// for whole points.
func (l Layout) BatchValues() int {
	limit := uint64(1 << 22) // so that starting threads, or a GPU, costs little beside it
	if l.isText() {
		limit = uint64(min(1<<18, (8<<20)/(l.longestLabel+1)))
	} else if l.Threads == 1 {
		limit = 1 << 17 // which stays in a cache
	}
	return int(min(max(1, limit/l.Dims), l.Points) * l.Dims)
}

func (l Layout) isText() bool { return l.Format == Text || l.Format.hasCells() }

// A batch is some values and, in order, the pieces of their encoding.
type batch struct {
	values dtype.Values
	pieces [][]byte
}

// Write writes the values that successive calls of fill give. One batch is filled
// and encoded, on several threads, while the one before is written.
func Write(ctx context.Context, w io.Writer, l Layout, fill func(dtype.Values) error) error {
	const batches = 2
	free, full := make(chan *batch, batches), make(chan *batch, batches)
	for range batches {
		free <- &batch{values: l.Type.Make(l.BatchValues())}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(full)
		for left := l.Points; left > 0; {
			var b *batch
			select {
			case b = <-free:
			case <-ctx.Done():
				return context.Cause(ctx)
			}
			points := min(uint64(b.values.Len())/l.Dims, left)
			values := b.values.Slice(0, int(points*l.Dims))
			if err := fill(values); err != nil {
				return err
			}
			b.encode(l, values)
			left -= points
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

func (b *batch) encode(l Layout, values dtype.Values) {
	if !l.isText() {
		b.pieces = append(b.pieces[:0], values.LittleEndian())
		return
	}
	const minValuesPerThread = 4096
	if b.pieces == nil {
		b.pieces = make([][]byte, min(l.Threads, b.values.Len()/minValuesPerThread+1))
	}
	var formatters sync.WaitGroup
	for i := range b.pieces {
		start, end := values.Len()*i/len(b.pieces), values.Len()*(i+1)/len(b.pieces)
		formatters.Go(func() { b.pieces[i] = l.appendText(b.pieces[i][:0], values.Slice(start, end), uint64(start)) })
	}
	formatters.Wait()
}
