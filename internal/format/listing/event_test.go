package listing_test

import (
	"testing"

	"github.com/shelfwire/shelfwire/internal/format/listing"
)

func TestPricesAreReadAsSourcesWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "50": "50 DKK", "49,50 kr.": "49.5 DKK", "Kr. 1.250,-": "1250 DKK", "€12.50": "12.5 EUR", "12 USD": "12 USD", "Gratis": "0 DKK",
		"Adults: 50 kr; Children under 12: free": "Adults: 50 DKK; Children under 12: 0 DKK", "Voksne 75 kr.": "Voksne: 75 DKK",
		"ask at the desk": "refused", "50-100 kr": "refused", "Adults 50, children 25": "refused",
	} {
		prices, err := listing.ParsePrices(text, "DKK")
		got := listing.PriceList(prices)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
	if _, err := listing.ParsePrices("50 kr.", ""); err == nil {
		t.Error("the currency of crowns was guessed")
	}
}
