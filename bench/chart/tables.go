package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A result is one row's speed as a multiple of its fastest peer's.
type result struct {
	name  string
	ratio float64
}

// A group is the results under one heading.
type group struct {
	title   string
	results []result
}

// ratioColumns maps the header of each table that has peers to its columns of ratios.
var ratioColumns = map[string][]int{
	"Fill|parand|oneMKL|× oneMKL|Go|× Go":                      {3, 5},
	"Fill|parand|NumPy|gonum|× the faster":                     {4},
	"Engine|Fill|parand|Peer|Its time|Ratio":                   {5},
	"Task|parand|Against|Its time|Ratio":                       {4},
	"Fill|parand|× cuMemset|cuRAND default|cuRAND best|× best": {5},
	"Fill|parand|Peer|Its rate|Ratio":                          {4},
	"Engine|Fill|parand|cuRAND|Ratio":                          {4},
	"Kernel|Go|CUDA C++|×":                                     {3},
}

// readGroups returns the rows that compare parand with another library.
func readGroups(markdown string) ([]group, error) {
	var groups []group
	var machine, title string
	var header []string
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			machine, title = heading, heading
		} else if heading, ok := strings.CutPrefix(line, "### "); ok {
			title = machine + ": " + heading
		}
		switch {
		case !strings.HasPrefix(line, "|"):
			header = nil
		case header == nil:
			header = cellsOf(line)
		case !strings.HasPrefix(line, "|---"):
			r, err := readRow(header, cellsOf(line))
			if err != nil {
				return nil, fmt.Errorf("row %q: %w", line, err)
			}
			if r.ratio == 0 {
				continue
			}
			if len(groups) == 0 || groups[len(groups)-1].title != title {
				groups = append(groups, group{title: title})
			}
			last := &groups[len(groups)-1]
			last.results = append(last.results, r)
		}
	}
	return groups, nil
}

func cellsOf(line string) []string {
	cells := strings.Split(strings.TrimSuffix(line[1:], "|"), "|")
	for i, cell := range cells {
		cells[i] = strings.Trim(strings.ReplaceAll(cell, "`", ""), " \t")
	}
	return cells
}

// readRow gives a ratio of 0 if the row has no peer, or compares parand with itself.
func readRow(header, cells []string) (result, error) {
	if len(cells) != len(header) {
		return result{}, fmt.Errorf("%d cells, want %d", len(cells), len(header))
	}
	r := result{name: cells[0]}
	if header[0] == "Engine" {
		r.name += " " + cells[1]
	}
	if slices.Contains(cells, "1 thread") {
		return r, nil
	}
	for _, column := range ratioColumns[strings.Join(header, "|")] {
		if cells[column] == "" {
			continue
		}
		ratio, err := strconv.ParseFloat(cells[column], 64)
		if err != nil {
			return result{}, err
		}
		if r.ratio == 0 || ratio < r.ratio {
			r.ratio = ratio
		}
	}
	return r, nil
}
