module github.com/parand-go/parand

go 1.26.0

require (
	github.com/ebitengine/purego v0.11.3
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
	golang.org/x/tools v0.54.0
	gonum.org/v1/gonum v0.18.0
)

require golang.org/x/mod v0.44.0 // indirect
