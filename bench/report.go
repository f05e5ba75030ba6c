package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A measurement is what some work took. A zero field was not measured.
type measurement struct {
	wall, cpu time.Duration
	peakMB    int
	// written is the bytes that were sent to the disk.
	written int64
}

// A report is the table that a run prints.
type report struct{ rows []string }

// add adds a row. note holds a rate, a ratio or the like.
func (r *report) add(work, program string, m measurement, note string) {
	memory := "-"
	if m.peakMB > 0 {
		memory = fmt.Sprintf("%d MB", m.peakMB)
	}
	r.rows = append(r.rows, fmt.Sprintf("%s\t%s\t%s\t%s\t%s\t%s\n", work, program, duration(m.wall), duration(m.cpu), memory, note))
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return "-"
	case d < time.Millisecond:
		return fmt.Sprintf("%.3f ms", d.Seconds()*1000)
	case d < time.Second:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func (r *report) write(w io.Writer, name string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "\n%s\tPROGRAM\tWALL\tCPU\tMEMORY\t\n", strings.ToUpper(name))
	for _, row := range r.rows {
		_, _ = io.WriteString(table, row)
	}
	return table.Flush()
}

// quantile picks by wall time; 0.5 gives the median.
func quantile(runs []measurement, q float64) measurement {
	sorted := slices.SortedFunc(slices.Values(runs), func(a, b measurement) int { return cmp.Compare(a.wall, b.wall) })
	return sorted[min(len(sorted)-1, int(q*float64(len(sorted))))]
}
