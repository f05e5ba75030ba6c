package marc

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

// The structure of ISO 2709.
const (
	recordTerminator  = 0x1D
	fieldTerminator   = "\x1e"
	subfieldDelimiter = 0x1F

	leaderSize = 24
	entrySize  = 12 // a tag, four digits of length and five of offset
)

// padding is what editors and tape drives leave between records.
const padding = " \t\r\n\x00\x19\x1a" + source.ByteOrderMark

var (
	errDirectory = errors.New("the record has no MARC leader and directory")

	recordStart = regexp.MustCompile(`^[0-9 ]{5}[^\x1d\x1e]{18,20}[\w ]{3}[0-9]{9}`)
	// MAB2 has the leader and the terminators but no directory. It is recognised to be refused by name.
	mabStart = regexp.MustCompile(`^[0-9]{5}.M2\.0`)
)

// IsBinary reports whether a file that starts so is ISO 2709. One damaged
// record may come first.
func IsBinary(head source.Head) bool {
	first, rest, _ := bytes.Cut(head.Bytes, []byte{recordTerminator})
	return startsRecord(first) || startsRecord(rest) || mabStart.Match(first)
}

func startsRecord(b []byte) bool {
	return recordStart.Match(bytes.TrimLeft(b, padding)) && bytes.Contains(b, []byte(fieldTerminator))
}

// Binary reads ISO 2709. The zero value tells each record's encoding from its bytes.
type Binary struct {
	// Encoding, if set, is that of every record.
	Encoding source.Encoding
	// Guessed, if set, is told the number of each record whose encoding had to be guessed.
	Guessed func(record int, guess source.Encoding)
}

// Read yields the records of a file. It goes by the terminators, since the stated lengths are often wrong.
func (b Binary) Read(ctx context.Context, r io.Reader) iter.Seq2[*Record, error] {
	return joinParts(b.readParts(ctx, r))
}

func (b Binary) readParts(ctx context.Context, r io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 128<<10), source.MaxRecordSize)
		parser := binaryParser{encodings: encodingJudge{named: b.Encoding}}
		scanner.Split(sampleFirst(parser.encodings.sample, splitRecords()))
		number := 0
		for ctx.Err() == nil && scanner.Scan() {
			for raw := string(bytes.TrimLeft(scanner.Bytes(), padding)); raw != ""; {
				number++
				record, rest, err := parser.parse(raw)
				if err != nil {
					err = source.Skip(0, number, err)
				} else if parser.guess != "" && b.Guessed != nil {
					b.Guessed(number, parser.guess)
				}
				if !yield(record, err) {
					return
				}
				raw = rest
			}
		}
		err := cmp.Or(ctx.Err(), scanner.Err())
		if errors.Is(err, bufio.ErrTooLong) {
			err = source.ErrRecordSize
		}
		if err != nil {
			yield(nil, source.Stop(0, number+1, err))
		}
	}
}

// sampleFirst shows look the start of the input before split takes any of it.
func sampleFirst(look func(string), split bufio.SplitFunc) bufio.SplitFunc {
	const size = 64 << 10
	sampled := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !sampled {
			sampled = atEOF || len(data) >= size
			if !sampled {
				return 0, nil, nil
			}
			look(string(data[:min(size, len(data))]))
		}
		return split(data, atEOF)
	}
}

func splitRecords() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexByte(data[searched:], recordTerminator); i >= 0 {
			end := searched + i
			searched = 0
			return end + 1, data[:end], nil
		}
		searched = len(data)
		last := bytes.TrimRight(data, padding)
		if !atEOF || len(last) == 0 {
			return 0, nil, nil
		}
		// A record that lacks only its terminator is whole.
		last = bytes.TrimLeft(last, padding)
		if len(last) > leaderSize && digits(string(last[:5])) == len(last)+1 {
			return 0, last, bufio.ErrFinalToken
		}
		return 0, nil, source.ErrCutOff
	}
}

type binaryParser struct {
	builder
	bodies    []string
	encodings encodingJudge
	// guess is the encoding of the last record, if that was guessed.
	guess source.Encoding
}

// parse reads the record at the start of raw. If its terminator was lost, rest
// holds the records that follow.
func (p *binaryParser) parse(raw string) (record *Record, rest string, err error) {
	header, data, _ := strings.Cut(raw, fieldTerminator)
	// The directory is measured from its end, since a leader may be a byte short or long.
	entries := max(0, len(header)-leaderSize+1) / entrySize
	leader, directory := header[:len(header)-entries*entrySize], header[len(header)-entries*entrySize:]
	if strings.Contains(header[:min(len(header), leaderSize)], "M2.0") {
		return nil, "", Dialect("MAB2").check()
	}
	if len(leader) < leaderSize-1 || len(leader) > leaderSize+1 || !isASCII(directory) {
		return nil, "", errDirectory
	}
	if p.followDirectory(directory, data) != len(data) {
		data, rest = cutAtNextRecord(data, entries)
		if p.followDirectory(directory, data) < 0 {
			p.followTerminators(directory, data)
		}
	}
	if len(p.bodies) < entries {
		return nil, "", fmt.Errorf("the record has %d of the %d fields that its directory lists", len(p.bodies), entries)
	}

	p.leader = strings.ToValidUTF8(leader, " ")
	for i, body := range p.bodies {
		if tag := directory[i*entrySize:][:3]; isControlField(tag, body, subfieldDelimiter) {
			p.control(tag, body)
		} else {
			p.delimited(tag, body, subfieldDelimiter)
		}
	}
	record, err = p.finish()
	if err == nil {
		p.guess = p.encodings.decode(record, data)
	}
	return record, rest, err
}

// cutAtNextRecord looks for a leader after a number of fields.
func cutAtNextRecord(data string, fields int) (own, next string) {
	rest := data
	for range fields {
		_, rest, _ = strings.Cut(rest, fieldTerminator)
	}
	next = strings.TrimLeft(rest, padding)
	if next != "" && recordStart.MatchString(next) {
		return data[:len(data)-len(rest)], next
	}
	return data, ""
}

// followDirectory finds the fields where the directory says they are. It
// gives their size, or -1 unless each entry marks exactly one.
func (p *binaryParser) followDirectory(directory, data string) (total int) {
	p.bodies = p.bodies[:0]
	for ; directory != ""; directory = directory[entrySize:] {
		size, start := digits(directory[3:7]), digits(directory[7:entrySize])
		total += size
		if size < 1 || start < 0 || start+size > len(data) || total > len(data) ||
			start > 0 && data[start-1] != fieldTerminator[0] ||
			strings.IndexByte(data[start:start+size], fieldTerminator[0]) != size-1 {
			return -1
		}
		p.bodies = append(p.bodies, data[start:start+size-1])
	}
	return total
}

// followTerminators takes the fields in the order of the data. If there are
// more than the directory lists, stray terminators have split some, and a field
// takes pieces until it has its stated length, in bytes or in characters.
func (p *binaryParser) followTerminators(directory, data string) {
	p.bodies = p.bodies[:0]
	pieces := strings.SplitAfter(strings.TrimRight(data, padding+fieldTerminator), fieldTerminator)
	for ; directory != "" && len(pieces) > 0; directory = directory[entrySize:] {
		var body strings.Builder
		stated, later := digits(directory[3:7]), len(directory)/entrySize-1
		for size, chars := 0, 0; ; {
			piece := pieces[0]
			pieces = pieces[1:]
			size, chars = size+len(piece), chars+utf8.RuneCountInString(piece)
			if body.Len() > 0 {
				piece = strings.TrimLeft(piece, " ")
			}
			body.WriteString(strings.TrimSuffix(piece, fieldTerminator))
			if len(pieces) <= later || later > 0 && (size == stated || chars >= stated) {
				break
			}
		}
		p.bodies = append(p.bodies, body.String())
	}
}

// digits returns the number that s spells, or -1.
func digits(s string) int {
	n := 0
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return -1
		}
		n = n*10 + int(s[i]-'0')
	}
	return n
}

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}
