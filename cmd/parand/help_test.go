package main

import (
	"strings"
	"testing"
	"time"
)

func TestDidYouMean(t *testing.T) {
	for line, want := range map[string]string{
		"gen nromal": "mean normal?", "gen Gaussian": "mean normal?", "hist standard_t": "mean t?", "gen exp": "mean exponential?",
		"gen poisson lamda=1": "mean lambda?", "gen bits --engine xorwo": "mean xorwow?", "gen bits --format cvs": "mean csv?",
		"gen bits --sede 1": "mean --seed?", "gen normal --mean 5": "as mean=VALUE", "chek": "mean this? check", "gen quasar": "want one of beta, ",
	} {
		if _, stderr, status := call(line); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d, stderr %q, want %q", line, status, stderr, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"gen": "\nzeta\t", "hist zipf s=1": "n=\nq=\nkey=\n:", "gen bits --engine": "\nsobol64\n", "gen bits --format": "\nnpy\n", "hist t --log": "\nxy\n",
	} {
		if stdout, _, _ := call("__complete "+line, ""); !strings.Contains(stdout, want) {
			t.Errorf("%s completes to %q, want %q", line, stdout, want)
		}
	}
	if !strings.Contains(succeed(t, "completion bash"), "__complete") {
		t.Error("no script for bash")
	}
}

func TestProgressLine(t *testing.T) {
	for got, want := range map[string]string{
		progressLine(25e8, 1e10, false, 30*time.Second): "25% of 1e+10, 8.33e+07 a second, 1m31s left",
		progressLine(4e9, 1<<63, true, 2*time.Second):   "4e+09 done, 2e+09 a second",
		progressLine(1, 1<<63, false, time.Second):      "0% of 9.22e+18, 1 a second, over a year left",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
