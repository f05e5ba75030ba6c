package format_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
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
				for record, err := range format.Parse(b.Context(), strings.NewReader(text), format.Options{}) {
					must(0, errors.Join(err, out.Write(&record)))
				}
			}
			b.ReportMetric(float64(b.N*len(works))/b.Elapsed().Seconds(), "records/s")
		})
	}
}
