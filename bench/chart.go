package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"text/template"
)

// The chart is drawn from the page's first table, so that each figure is kept in one place.
const (
	pagePath  = "docs/benchmarks.md"
	chartPath = "docs/images/benchmarks.svg"
)

// A headline is a row of that table.
type headline struct {
	Work, Peer string
	// Ratio is how many times better shelfwire does than its peer, and Target how many it should.
	Ratio, Target float64
}

// Misses reports whether the target is still to be reached.
func (h headline) Misses() bool { return h.Ratio < h.Target }

// Label rounds the ratio, but never up to a target that it misses.
func (h headline) Label() string {
	rounded := math.Round(h.Ratio*10) / 10
	if h.Misses() {
		rounded = min(rounded, h.Target-0.1)
	}
	return fmt.Sprintf("%.1f×", rounded)
}

func writeChart() error {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	chart, err := drawChart(string(page))
	if err != nil {
		return fmt.Errorf("%s: %w", pagePath, err)
	}
	return os.WriteFile(chartPath, chart, 0o644) //nolint:gosec // it is part of the manual
}

func readHeadlines(page string) (headlines []headline, _ error) {
	const header = "| Work | Benchmark | shelfwire | Peer | Peer's figure | Target |\n|---|---|---|---|---|---|\n"
	_, table, found := strings.Cut(page, header)
	if !found {
		return nil, fmt.Errorf("no table begins with\n%s", header)
	}
	table, _, _ = strings.Cut(table, "\n\n")
	for row := range strings.Lines(table) {
		h, err := readHeadline(row)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", strings.TrimSpace(row), err)
		}
		headlines = append(headlines, h)
	}
	return headlines, nil
}

func readHeadline(row string) (headline, error) {
	cells := strings.Split(strings.Trim(row, "| \n"), " | ")
	if len(cells) != 6 {
		return headline{}, errors.New("it needs six cells")
	}
	ours, unit, oursErr := readFigure(cells[2])
	theirs, theirUnit, theirsErr := readFigure(cells[4])
	target, _, targetErr := readFigure(strings.TrimSuffix(cells[5], "×"))
	if err := errors.Join(oursErr, theirsErr, targetErr); err != nil {
		return headline{}, err
	}
	if unit != theirUnit {
		return headline{}, fmt.Errorf("one figure is in %q and the other in %q", unit, theirUnit)
	}
	h := headline{Work: cells[0], Peer: cells[3], Ratio: theirs / ours, Target: target}
	if unit == "a second" {
		h.Ratio = ours / theirs
	}
	return h, nil
}

// readFigure reads a cell such as "13,300 a second" or "0.58 ms".
func readFigure(cell string) (value float64, unit string, _ error) {
	number, unit, _ := strings.Cut(cell, " ")
	value, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", ""), 64)
	if err != nil || value <= 0 {
		return 0, "", fmt.Errorf("%q is not a positive figure", cell)
	}
	return value, unit, nil
}

//go:embed chart.svg.tmpl
var chartTemplate string

func drawChart(page string) ([]byte, error) {
	headlines, err := readHeadlines(page)
	if err != nil {
		return nil, err
	}
	// The scale is logarithmic, in whole doublings, and always holds 1×.
	least, most := 0.0, 1.0
	for _, h := range headlines {
		least = min(least, math.Floor(math.Log2(h.Ratio)))
		most = max(most, math.Ceil(math.Log2(max(h.Ratio, h.Target))))
	}
	var ticks []float64
	for doublings := least; doublings <= most; doublings++ {
		ticks = append(ticks, math.Exp2(doublings))
	}
	const left, width, top, rowHeight = 440, 340, 76, 26
	chart, err := template.New("chart").Funcs(template.FuncMap{
		"x": func(ratio float64) int { return left + int(math.Round(width*(math.Log2(ratio)-least)/(most-least))) },
		"y": func(row, offset int) int { return top + row*rowHeight + offset },
	}).Parse(chartTemplate)
	if err != nil {
		return nil, err
	}
	var svg bytes.Buffer
	err = chart.Execute(&svg, struct {
		Headlines []headline
		Ticks     []float64
	}{headlines, ticks})
	return svg.Bytes(), err
}
