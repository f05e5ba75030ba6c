package upload

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfwire/shelfwire/internal/format"
	"github.com/shelfwire/shelfwire/internal/format/bibjson"
	"github.com/shelfwire/shelfwire/internal/format/idlist"
	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/intake/plugin"
	"github.com/shelfwire/shelfwire/internal/intake/ticket"
	"github.com/shelfwire/shelfwire/internal/platform/blob"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/records"
	"github.com/shelfwire/shelfwire/internal/store"
)

// maxBibJSONSize leaves room for MARC, which is several times as large in JSON.
const maxBibJSONSize = 4 * format.MaxUnpackedSize

// A parseStep turns a ticket's data into its BibJSON. Nothing is stored before it has
// ended, so a file that turns out to be broken changes no collection.
type parseStep struct {
	*job
	// problems wait to be reported.
	problems []ticket.Problem
	count    int
	cutOff   bool
	readAs   []string
	feedback string
	metadata json.RawMessage
	versions []version
	volumes  volumes
	// mayBeCut says that some of the data has no closing mark.
	mayBeCut bool
}

// A version is a record that a later one with the same key replaces.
type version struct {
	key    uint64
	number int64
}

func (j *job) parse(ctx context.Context) error {
	err := j.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
		t.Begin(ticket.Parsing, t.DataSize)
		return t.ForgetProblems(ctx, tx) // those of an attempt that was killed
	})
	if err != nil {
		return err
	}
	data, err := j.openData(ctx)
	if err != nil {
		return err
	}
	defer data.Close()

	p := &parseStep{job: j}
	result, failure := j.cache.Write("", maxBibJSONSize, func(w io.Writer) error { return p.stage(ctx, data, newStagedWriter(w)) })
	if failure == nil && p.volumes.waiting != nil {
		first := result.Hash
		result, failure = j.cache.Write("", maxBibJSONSize, func(w io.Writer) error { return p.joinVolumes(ctx, first, newStagedWriter(w)) })
	}
	if errors.Is(failure, blob.ErrTooLarge) {
		failure = fault.New(fault.LimitExceeded, "As BibJSON the records are larger than %d GB. Split the file.", maxBibJSONSize>>30)
	}
	if fault.CodeOf(failure) == fault.Internal {
		return failure
	}
	err = j.commit(ctx, func(tx *store.Tx, t *ticket.Ticket) error {
		t.Report(p.problems...)
		t.Parsed = p.count
		t.ReadAs = strings.Join(p.readAs, ", ")
		t.Feedback = p.feedback
		if failure != nil {
			return nil //nolint:nilerr // the problems are committed, and the failure is returned after that
		}
		t.State = ticket.Parsed
		t.Progress = t.DataSize
		t.BibjsonHash, t.CutOff = result.Hash, p.cutOff
		if g := t.Guard; g != nil && g.OfUpload && g.Confirmed == 0 && !p.mayBeCut {
			t.Guard = nil
		}
		t.Description = cmp.Or(t.Description, p.described("description"))
		t.License = cmp.Or(t.License, p.described("license"))
		if t.OnlyParse {
			t.Finish(ticket.Done)
			return nil
		}
		return t.AddToTally(ctx, tx, ticket.Superseded, p.superseded())
	})
	return cmp.Or(err, failure)
}

func (j *job) openData(ctx context.Context) (io.ReadCloser, error) {
	if j.ticket.Origin == ticket.FromScraper {
		return io.NopCloser(strings.NewReader(j.address())), nil
	}
	file, err := j.open(j.ticket.DataHash)
	if err != nil {
		return nil, err
	}
	var data io.Reader = j.watch(ctx, file, j.ticket.DataSize)
	if j.ticket.DataCutOff {
		data = io.MultiReader(data, brokenDownload{})
	}
	return struct {
		io.Reader
		io.Closer
	}{data, file}, nil
}

// brokenDownload keeps a parser from taking the last bytes that came for the end of the file.
type brokenDownload struct{}

func (brokenDownload) Read([]byte) (int, error) {
	return 0, fmt.Errorf("%w: the download ended early", source.ErrCutOff)
}

func (p *parseStep) stage(ctx context.Context, data io.Reader, out *stagedWriter) error {
	parsed, err := p.read(ctx, data)
	if err != nil {
		return err
	}
	var record bibjson.Record // one variable for all, since its address escapes
	var document []byte
	for record, err = range parsed {
		if err != nil && !source.IsSkipped(err) {
			break
		}
		if located, _ := errors.AsType[*source.Error](err); located == nil || located.Line+located.Record > 0 {
			out.number++ // a member of an archive is no record
		}
		if err == nil {
			if document, err = records.Stage(document[:0], &record); err != nil {
				err = source.Skip(0, out.number, err)
			}
		}
		if err := p.take(ctx, out, &record, document, err); err != nil {
			return err
		}
		err = nil
	}
	if err := cmp.Or(ctx.Err(), p.end(err)); err != nil {
		return err
	}
	return out.close(p.metadata)
}

// take stages a record, or else notes why it was rejected.
func (p *parseStep) take(ctx context.Context, out *stagedWriter, record *bibjson.Record, document []byte, rejection error) error {
	if rejection != nil {
		p.problems = append(p.problems, ticket.ProblemOf(ticket.Rejected, rejection))
		if len(p.problems) < 10*store.BatchSize {
			return nil
		}
		err := p.update(ctx, func(t *ticket.Ticket) { t.Report(p.problems...) })
		p.problems = nil
		return err
	}
	if key := records.VersionKey(record); key != 0 {
		p.versions = append(p.versions, version{key, int64(out.number)})
	}
	p.volumes.note(record, out.number)
	p.count++
	return out.write(document)
}

// end judges how the reading ended: err is what stopped it, if anything did.
func (p *parseStep) end(err error) error {
	if err == nil && p.ticket.DataCutOff {
		_, err = brokenDownload{}.Read(nil) // the parser did not need the end
	}
	p.cutOff = errors.Is(err, source.ErrCutOff)
	switch {
	case p.cutOff && p.count > 0:
		p.problems = append(p.problems, ticket.ProblemOf(ticket.Rejected, err))
		if p.ticket.Replace {
			const warning = "The file's whole records are added. Since it is cut off, it does not replace the collection."
			p.problems = append(p.problems, ticket.Problem{Severity: ticket.Warning, Message: warning})
		}
		return nil
	case err != nil:
		p.problems = append(p.problems, ticket.ProblemOf(ticket.Fatal, err))
		return fault.Input(err)
	case p.count == 0:
		return fault.New(fault.BadInput, "No record could be read.")
	}
	return nil
}

// read gives a plugin that the ticket names the data as it is. Otherwise the data is
// unpacked, and each file goes to the parser or the plugin for its format.
func (p *parseStep) read(ctx context.Context, data io.Reader) (iter.Seq2[bibjson.Record, error], error) {
	named, err := p.LookupFormat(p.ticket.Format)
	if err != nil {
		return nil, err
	}
	plugins, err := p.plugins()
	if named.IsPlugin {
		return p.parserFor(plugins[named.Name]).Parse(ctx, data), nil
	}
	options := format.Options{
		Format: named.Name, Encoding: source.Encoding(p.ticket.Encoding), Columns: p.ticket.ColumnKeys,
		Metadata: p.noteMetadata, Warn: p.warn, Survey: p.warnOfColumns,
	}
	return format.Each(ctx, data, options, func(file format.File) iter.Seq2[bibjson.Record, error] {
		if replacement, ok := plugins[file.Format.Name]; ok && !replacement.Downloads {
			return p.parserFor(replacement).Parse(ctx, file.Raw)
		}
		p.noteFormat(file.Format.Name)
		p.mayBeCut = p.mayBeCut || !file.HasEnd
		parsed := file.Format.Parser.Parse(ctx, file.Content)
		if file.Format.Name == idlist.Name {
			return p.lookUp(ctx, parsed)
		}
		return withExportsNoted(parsed, file.Format.Name)
	}), err
}

func withExportsNoted(parsed iter.Seq2[bibjson.Record, error], formatName string) iter.Seq2[bibjson.Record, error] {
	return func(yield func(bibjson.Record, error) bool) {
		var record bibjson.Record // one variable for all, since its address escapes
		var err error
		for record, err = range parsed {
			format.NoteExport(&record, formatName)
			if !yield(record, err) {
				return
			}
		}
	}
}

func (p *parseStep) parserFor(found plugin.Plugin) plugin.Parser {
	name := found.Format + " (plugin)"
	if p.ticket.Encoding != "" && !slices.Contains(p.readAs, name) {
		p.warn(errors.New("the encoding that was named is not used, since a plugin gets the data as it came"))
	}
	p.noteFormat(name)
	p.mayBeCut = true // nothing is known of what a plugin reads
	return plugin.Parser{
		Plugin: found, Limits: p.settings.PluginLimits(),
		Metadata: p.noteMetadata,
		Feedback: func(text string) { p.feedback = cmp.Or(p.withoutSecrets(text), p.feedback) },
	}
}

func (p *parseStep) warn(warning error) {
	p.problems = append(p.problems, ticket.ProblemOf(ticket.Warning, warning))
}

func (p *parseStep) noteFormat(name string) {
	if !slices.Contains(p.readAs, name) {
		p.readAs = append(p.readAs, name)
	}
}

func (p *parseStep) noteMetadata(metadata json.RawMessage) {
	if p.metadata == nil {
		p.metadata = json.RawMessage(p.withoutSecrets(string(metadata)))
	}
}

// described gives a text from the file's metadata, where a licence may also be a list of objects.
func (p *parseStep) described(key string) string {
	value := gjson.GetBytes(p.metadata, key)
	return ticket.Storable(cmp.Or(value.Str, value.Get("0.url").Str, value.Get("0.type").Str), records.MaxTextLength)
}

// superseded lists the records that a later version replaces. Storing them first would
// make the same file change the collection each time.
func (p *parseStep) superseded() (numbers []int64) {
	slices.SortFunc(p.versions, func(a, b version) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.number, b.number)) })
	for i := 1; i < len(p.versions); i++ {
		if p.versions[i-1].key == p.versions[i].key {
			numbers = append(numbers, p.versions[i-1].number)
		}
	}
	return numbers
}
