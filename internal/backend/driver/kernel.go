package driver

// A Kernel is loaded Code. Only the driver that made it looks inside.
type Kernel interface{ Entry() string }

// Code is one kernel, in the form that each driver takes.
type Code struct {
	Entry string
	PTX   func() (string, error)
	C     func() (Source, error)

	// KeepCache leaves at least half of a CUDA device's first-level cache to tables.
	KeepCache bool
	// MaxSharedBytes is the most that a Grid will ask a CUDA device for.
	MaxSharedBytes int
}

// A Source is C code. The part that was translated from Go lies between StartOfGo and EndOfGo.
type Source struct {
	Text        string
	Parameters  []string // the C types of the kernel's
	SharedWords int      // that a block of threads has
	StackBytes  int64    // at least what a thread of a user's kernel needs for arrays and structs
	IsUsers     bool     // it is no kernel of the library
}

// The lines around translated declarations.
const (
	StartOfGo = "/* Translated from Go. */\n"
	EndOfGo   = "/* End of the translation. */\n"
)

// A Grid is one launch.
type Grid struct {
	Blocks, Threads uint32
	SharedBytes     uint32 // for each block on a CUDA device, besides what the kernel declares
	Arguments       [][]byte
	// Uses has an address in each allocation that the kernel can reach. It may repeat them.
	Uses       []Pointer
	Subnormals Subnormals
}

// Subnormals says whether a launch can meet a subnormal float32.
type Subnormals int

// What the caller knows about subnormals in a launch.
const (
	IfCodeHasFloats Subnormals = iota
	Never
	Possible
)
