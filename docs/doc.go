// Package docs has no code. Its tests run the programs and commands that the README, the
// tutorial and the recipes show.
package docs
