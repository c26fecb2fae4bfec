//go:build !(linux && amd64) || nogpu

package main

import "errors"

func claimIntelProcessor() error { return errors.New("that is only prevented on linux/amd64") }
