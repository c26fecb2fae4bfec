// Package hidden lets the module's packages reach inside each other's public types,
// without that being part of their API.
package hidden

// A Part is embedded in a public type, under an unexported alias. Its method is unexported, so only this package can call it.
type Part[T any] struct{ content T }

// New returns a Part with the given content.
func New[T any](content T) Part[T] { return Part[T]{content} }

func (p *Part[T]) part() *T { return &p.content }

// A Holder is a pointer to a type that embeds a Part.
type Holder[T any] interface{ part() *T }

// Of points to the content of h's Part. Kernels can call it.
func Of[T any, H Holder[T]](h H) *T { return h.part() }

// In returns the content of h's Part, which is zero if h is nil.
func In[T any, H interface {
	comparable
	Holder[T]
}](h H) (content T) {
	var none H
	if h == none {
		return content
	}
	return *h.part()
}
