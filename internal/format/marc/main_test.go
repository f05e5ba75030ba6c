package marc

import (
	"context"
	"flag"
	"fmt"
	"html"
	"io"
	"iter"
	"os"
	"strings"
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

const corpus = "../../../../shared/corpus/formats/"

func TestMain(m *testing.M) {
	// The command line, parsed later, can still choose another seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type reader func(context.Context, io.Reader) iter.Seq2[*Record, error]

// An outcome is all that a reader yielded.
type outcome struct {
	records []*Record
	skipped []error
	stop    error
}

func readAll(read reader, input string) outcome {
	var o outcome
	for record, err := range read(context.Background(), strings.NewReader(input)) {
		switch {
		case o.stop != nil:
			panic(fmt.Sprint("the reader went on after: ", o.stop))
		case err == nil:
			o.records = append(o.records, record)
		case source.IsSkipped(err):
			o.skipped = append(o.skipped, err)
		default:
			o.stop = err
		}
	}
	return o
}

// String gives the fields as MARCMaker lines, then the problems.
func (o outcome) String() string {
	var lines []string
	for _, record := range o.records {
		for _, f := range record.Fields {
			lines = append(lines, f.String())
		}
	}
	for _, err := range o.skipped {
		lines = append(lines, "skipped: "+err.Error())
	}
	if o.stop != nil {
		lines = append(lines, "stopped: "+o.stop.Error())
	}
	return strings.Join(lines, "\n")
}

func readCorpus(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(corpus + name)
	if err != nil {
		t.Skipf("the corpus is absent: %v", err)
	}
	return string(data)
}

// iso2709 builds a record from fields that are each a tag and its bytes.
func iso2709(fields ...string) string {
	var directory, data string
	for _, f := range fields {
		directory += fmt.Sprintf("%s%04d%05d", f[:3], len(f)-2, len(data))
		data += f[3:] + "\x1e"
	}
	base := leaderSize + len(directory) + 1
	return fmt.Sprintf("%05dnam  22%05d a 4500%s\x1e%s\x1d", base+len(data)+1, base, directory, data)
}

func writeBinary(r *Record) string {
	var fields []string
	for _, f := range r.Fields {
		body := f.Value
		if !f.IsControl() {
			body = string([]byte{f.Ind1, f.Ind2})
		}
		for _, sub := range f.Subfields {
			body += "\x1f" + string(sub.Code) + sub.Value
		}
		fields = append(fields, f.Tag+body)
	}
	return iso2709(fields...)
}

func writeXML(r *Record) string {
	var out strings.Builder
	fmt.Fprintf(&out, "<record><leader>%s</leader>", r.Leader)
	for _, f := range r.Fields {
		if f.IsControl() {
			fmt.Fprintf(&out, "\n<controlfield tag=%q>%s</controlfield>", f.Tag, html.EscapeString(f.Value))
			continue
		}
		fmt.Fprintf(&out, "\n<datafield tag=%q ind1='%c' ind2='%c'>", f.Tag, f.Ind1, f.Ind2)
		for _, sub := range f.Subfields {
			fmt.Fprintf(&out, "<subfield code='%c'>%s</subfield>", sub.Code, html.EscapeString(sub.Value))
		}
		out.WriteString("</datafield>")
	}
	return out.String() + "</record>"
}

func writeMRK(r *Record) string {
	return "=LDR  " + r.Leader + "\n" + outcome{records: []*Record{r}}.String() + "\n\n"
}
