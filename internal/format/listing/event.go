package listing

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/internal/platform/optional"
)

// PriceList spells prices on one line, as ParsePrices reads them.
func PriceList(prices []*content.Price) string {
	parts := make([]string, len(prices))
	for i, p := range prices {
		parts[i] = strconv.FormatFloat(p.Amount, 'f', -1, 64) + " " + p.Currency
		if p.Name != nil {
			parts[i] = *p.Name + ": " + parts[i]
		}
	}
	return strings.Join(parts, "; ")
}

const currency = `([A-Z]{3}|[€£]|(?i:kr)\.?)`

var (
	price = regexp.MustCompile(`^(?:([^:]+): |(\D+?) )??` + currency + `? ?(\d{1,3}(?:[., ]\d{3})+|\d+)(?:[.,](\d{1,2}|-))? ?` + currency + `?$`)
	free  = regexp.MustCompile(`(?i)^(?:(.+): )?(?:free(?: admission| entry)?|gratis(?: adgang)?|fri (?:entré|adgang)|kostenlos|gratuit)\.?$`)
)

// ParsePrices reads such as "Adults: 50 kr.; Children: free". usual is the currency of an amount that
// names none, or only crowns. It may be empty, and such an amount is then refused unless it is zero.
func ParsePrices(text, usual string) (prices []*content.Price, _ error) {
	for part := range strings.SplitSeq(OneLine(text), ";") {
		part = strings.TrimSpace(part)
		if match := free.FindStringSubmatch(part); match != nil {
			part = strings.TrimPrefix(match[1]+": 0", ": ")
		}
		if part == "" {
			continue
		}
		match := price.FindStringSubmatch(part)
		if match == nil {
			return nil, fmt.Errorf("%.40q is not a price", part)
		}
		whole := strings.NewReplacer(".", "", ",", "", " ", "").Replace(match[4])
		amount, err := strconv.ParseFloat(whole+"."+strings.Trim(match[5], "-"), 64)
		code := cmp.Or(match[3], match[6])
		if len(code) != 3 || code != strings.ToUpper(code) || code == "€" || code == "KR." {
			code = cmp.Or(map[string]string{"€": "EUR", "£": "GBP"}[code], usual)
		}
		if err != nil || code == "" && amount > 0 {
			return nil, fmt.Errorf("the price %.40q names no currency; map the field currency", part)
		}
		prices = append(prices, &content.Price{Name: optional.Of(match[1] + match[2]), Amount: amount, Currency: cmp.Or(code, noCurrency)})
	}
	return prices, nil
}

// noCurrency is ISO 4217's code for none.
const noCurrency = "XXX"

var audienceWords = map[content.Audience]*regexp.Regexp{
	"CHILDREN":     regexp.MustCompile(`(?i)^(?:for )?(?:child(?:ren)?|kids?|børn|barn|kinder)$`),
	"YOUNG_PEOPLE": regexp.MustCompile(`(?i)^(?:for )?(?:young[ _](?:people|adults?)|youth|teens?|teenagers?|unge?|ungdom)$`),
	"FAMILIES":     regexp.MustCompile(`(?i)^(?:for )?famil(?:y|ies|ier?|ien|j|jer)$`),
	"ADULTS":       regexp.MustCompile(`(?i)^(?:for )?(?:adults?|voksne|voksen|vuxna|erwachsene)$`),
	"SENIORS":      regexp.MustCompile(`(?i)^(?:for )?(?:seniors?|seniorer|senioren|ældre)$`),
}

// AudienceOf knows the usual words for each audience. It gives none for any other, such as "everyone".
func AudienceOf(word string) content.Audience {
	for audience, words := range audienceWords {
		if words.MatchString(word) {
			return audience
		}
	}
	return ""
}
