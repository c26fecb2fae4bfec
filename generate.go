package parand

// This comes first in "go generate ./...", since the kernels of the examples record its result.
//go:generate go run ./internal/tools/librarydigest
