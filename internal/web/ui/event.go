package ui

import (
	"context"
	"math"

	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/web/lang"
)

// Audiences names each audience.
var Audiences = map[content.Audience]lang.Text{
	"CHILDREN": "Children", "YOUNG_PEOPLE": "Young people", "FAMILIES": "Families", "ADULTS": "Adults", "SENIORS": "Seniors",
}

// Price spells a price, after whom it is for.
func Price(ctx context.Context, p *content.Price) string {
	text := lang.T(ctx, "Free")
	if p.Amount > 0 {
		decimals := 2
		if p.Amount == math.Trunc(p.Amount) {
			decimals = 0
		}
		text = message.NewPrinter(lang.From(ctx).Tag).Sprint(number.Decimal(p.Amount, number.Scale(decimals))) + " " + p.Currency
	}
	if p.Name == nil {
		return text
	}
	return *p.Name + ": " + text
}
