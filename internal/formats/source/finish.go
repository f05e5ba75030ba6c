package source

import "github.com/shelfwire/shelfwire/internal/bibjson"

// Finish returns what a parser yields for the record gathered in b.
func Finish(b *bibjson.Builder, line, number int) (bibjson.Record, error) {
	record, ok := b.Finish()
	if !ok {
		return bibjson.Record{}, Skip(line, number, ErrBlankRecord)
	}
	return record, nil
}
