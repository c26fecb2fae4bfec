package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/parand-go/parand/gpu"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/cli/output"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// A description is what a command prints: as JSON, or as lines of tab-separated cells.
type description interface{ lines() []string }

func describeCommand[D description](name, summary string, describe func() (D, error)) *cobra.Command {
	command := &cobra.Command{Use: name, Short: summary, Args: cobra.NoArgs}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = func(*cobra.Command, []string) error {
		d, err := describe()
		if err != nil {
			return failure{err}
		}
		if *asJSON {
			encoder := json.NewEncoder(command.OutOrStdout())
			encoder.SetIndent("", "  ")
			return asFailure(encoder.Encode(d))
		}
		table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
		_, err = fmt.Fprintln(table, strings.Join(d.lines(), "\n"))
		return asFailure(errors.Join(err, table.Flush()))
	}
	return command
}

type listing struct {
	Distributions []listedDistribution `json:"distributions"`
	Engines       []string             `json:"engines"`
	Formats       []output.Format      `json:"formats"`
}

type listedDistribution struct {
	Name        string              `json:"name"`
	Summary     string              `json:"summary"`
	Parameters  []catalog.Parameter `json:"parameters"`
	Types       []string            `json:"types"`
	DefaultType string              `json:"default_type"`
}

func listCommand() *cobra.Command {
	return describeCommand("list", "List the distributions, engines and formats", func() (listing, error) {
		l := listing{Engines: sequences.Engines(), Formats: output.Formats}
		for _, e := range catalog.Entries {
			parameters := append([]catalog.Parameter{}, e.Parameters...) // [] in JSON, not null
			l.Distributions = append(l.Distributions, listedDistribution{e.Name, e.Summary, parameters, e.Types(), e.DefaultType})
		}
		return l, nil
	})
}

func (l listing) lines() []string {
	lines := []string{"DISTRIBUTION\tPARAMETERS\tTYPE\tVALUES"}
	for _, d := range l.Distributions {
		var parameters []string
		for _, p := range d.Parameters {
			parameters = append(parameters, p.Name+"="+p.Default)
		}
		lines = append(lines, strings.Join([]string{d.Name, strings.Join(parameters, " "), d.DefaultType, d.Summary}, "\t"))
	}
	return append(lines, "", "Engines: "+strings.Join(l.Engines, " "), "Formats: "+strings.Trim(fmt.Sprint(l.Formats), "[]"))
}

type deviceList struct {
	Devices     []listedDevice    `json:"devices"`
	Unavailable map[string]string `json:"unavailable"` // the reason, by kind of device
}

type listedDevice struct {
	Name    string `json:"name"`
	Model   string `json:"model"`
	Threads int    `json:"threads,omitempty"`
	SIMD    string `json:"simd,omitempty"`
	Memory  uint64 `json:"memory_bytes,omitempty"`
	Driver  string `json:"driver,omitempty"`
}

var deviceKinds = []string{"cuda", "opencl"}

func devicesCommand() *cobra.Command {
	return describeCommand("devices", "List the devices that --device can name", func() (deviceList, error) {
		l := deviceList{
			Devices:     []listedDevice{{Name: "cpu", Model: runtime.GOARCH, Threads: runtime.GOMAXPROCS(0), SIMD: simd.Active().String()}},
			Unavailable: map[string]string{},
		}
		gpus, err := gpu.Devices()
		if err != nil && !errors.Is(err, gpu.ErrNoDriver) {
			return l, err
		}
		for _, kind := range deviceKinds {
			if !slices.ContainsFunc(gpus, func(g gpu.Info) bool { return strings.HasPrefix(g.Name, kind) }) {
				_, why := gpu.Open(kind)
				l.Unavailable[kind] = fmt.Sprint(errors.Unwrap(why))
			}
		}
		for _, g := range gpus {
			l.Devices = append(l.Devices, listedDevice{Name: g.Name, Model: g.Model, Memory: g.Memory, Driver: g.Driver})
		}
		return l, nil
	})
}

func (l deviceList) lines() (lines []string) {
	for _, d := range l.Devices {
		details := fmt.Sprintf("%.1f GiB, %s", float64(d.Memory)/(1<<30), d.Driver)
		if d.Name == "cpu" {
			details = fmt.Sprintf("%d threads, SIMD %s", d.Threads, d.SIMD)
		}
		lines = append(lines, d.Name+"\t"+d.Model+"\t"+details)
	}
	for _, kind := range deviceKinds {
		if reason, ok := l.Unavailable[kind]; ok {
			lines = append(lines, "", kind+" is unavailable: "+reason)
		}
	}
	return lines
}

type version struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func versionCommand() *cobra.Command {
	return describeCommand("version", "Print the version", func() (version, error) {
		v := version{"(devel)", runtime.Version(), runtime.GOOS + "/" + runtime.GOARCH}
		if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
			v.Version = info.Main.Version
		}
		return v, nil
	})
}

func (v version) lines() []string {
	return []string{fmt.Sprintf("parand %s %s %s", v.Version, v.Go, v.Platform)}
}
