package formats_test

import (
	"bytes"
	"errors"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/shelfwire/shelfwire/internal/bibjson"
	"github.com/shelfwire/shelfwire/internal/formats"
)

const benchmarkRecords = 20_000

func BenchmarkConvert(b *testing.B) {
	works := manyWorks(benchmarkRecords)
	for _, w := range writers {
		b.Run(w.format, func(b *testing.B) {
			text := w.write(works)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				out := bibjson.NewWriter(io.Discard)
				for record, err := range formats.Parse(b.Context(), strings.NewReader(text), formats.Options{}) {
					must(0, errors.Join(err, out.Write(&record)))
				}
			}
			b.ReportMetric(float64(b.N*len(works))/b.Elapsed().Seconds(), "records/s")
		})
	}
}

// BenchmarkBibutils gives bibutils the files of BenchmarkConvert, and counts
// only its CPU time.
func BenchmarkBibutils(b *testing.B) {
	programs := map[string]string{"bibtex": "bib2xml", "ris": "ris2xml"}
	for _, w := range writers {
		program := programs[w.format]
		if program == "" {
			continue
		}
		b.Run(program, func(b *testing.B) {
			if _, err := exec.LookPath(program); err != nil {
				b.Skipf("bibutils is not installed: %v", err)
			}
			text := w.write(manyWorks(benchmarkRecords))
			var spent time.Duration
			for b.Loop() {
				cmd := exec.CommandContext(b.Context(), program)
				cmd.Stdin = strings.NewReader(text)
				if got := bytes.Count(must(cmd.Output()), []byte("<mods ")); got != benchmarkRecords {
					b.Fatalf("%s wrote %d records", program, got)
				}
				spent += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(float64(b.N*benchmarkRecords)/spent.Seconds(), "records/s")
		})
	}
}
