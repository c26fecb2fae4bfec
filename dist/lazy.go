package dist

import (
	"fmt"
	"sync"

	"github.com/parand-go/parand/internal/core/distinfo"
	"github.com/parand-go/parand/internal/numeric/intrinsic"
)

// lazy is embedded in a distribution whose inverse I needs a table. Only users of the inverse pay for building it.
type lazy[T Number, I any, P interface {
	*I
	Distribution[T]
	distinfo.Preparer
	quantile(u uint64) T
}] struct{ inverse *I }

// Inverse implements [Invertible]. Its values differ from those of the distribution itself, and come
// from a table that it builds on first use. It panics if that table cannot reach its accuracy; fills
// and launches return that error instead.
func (l *lazy[T, I, P]) Inverse() Distribution[T] {
	check(P(l.inverse).Prepare())
	return P(l.inverse)
}

func (l *lazy[T, I, P]) quantile(u uint64) T {
	if !intrinsic.Translated() { // a launch has done it
		check(P(l.inverse).Prepare())
	}
	return P(l.inverse).quantile(u)
}

func (l *lazy[T, I, P]) preparer() distinfo.Preparer { return P(l.inverse) }

// deferred is embedded in such an inverse.
type deferred struct {
	once  sync.Once
	build func() error
	err   error
}

// Prepare implements distinfo.Preparer.
func (d *deferred) Prepare() error {
	d.once.Do(func() { d.err = d.build() })
	return d.err
}

// finishInverse ends the building of an inverse, given the error of its table.
func finishInverse[I unfinished](inverse I, of fmt.Stringer, err error) error {
	if err != nil {
		return fmt.Errorf("%v has no table of quantiles: its density %w", of, err)
	}
	_, err = finish(inverse, nil, "inverse of %v", of)
	return err
}
