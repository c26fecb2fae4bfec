//go:build !full

package extent

// Full is set by the build tag of that name.
const Full = false
