package source

import "github.com/shelfwire/shelfwire/internal/format/bibjson"

// Finish returns what a parser yields for the record gathered in b.
func Finish(b *bibjson.Builder, line, number int) (bibjson.Record, error) {
	record, err := b.Finish()
	if err != nil {
		return bibjson.Record{}, Skip(line, number, err)
	}
	return record, nil
}
