package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/mattn/go-isatty"
)

// printLine writes a result alone on a line, for scripts, unless err says there is none.
func (c call) printLine(result string, err error) error {
	if err == nil {
		_, err = fmt.Fprintln(c.out, result)
	}
	return err
}

func (c call) note(format string, args ...any) { _, _ = fmt.Fprintf(c.err, format+"\n", args...) }

// printTable writes a row for each item, unless err says there are none.
func printTable[T any](c call, items []T, err error, header string, row func(T) []string) error {
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, strings.ReplaceAll(header, ",", "\t"))
	for _, item := range items {
		cells := row(item)
		for i, cell := range cells {
			cells[i] = printable(cell)
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func printRows(c call, header string, rows [][]string) error {
	return printTable(c, rows, nil, header, func(row []string) []string { return row })
}

// printable keeps text that came from elsewhere from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func timeCell(t *time.Time) string {
	if t == nil {
		return "-"
	}
	return t.Local().Format(time.DateTime)
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isatty.IsTerminal(file.Fd())
}
