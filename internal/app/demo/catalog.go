package demo

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/intake/catalog"
	"github.com/shelfwire/shelfwire/internal/intake/catalog/standin"
)

const catalogConfig = `catalogs:
  town-catalogue:
    oai: {url: "%[1]s/alma/oai", set: public}
    public: true
    primo: {dir: primo}
    availability: {summon: {url: "%[1]s/summon", client_key: %[2]s}, pace: 0s}
    publish:
      - dir: {path: published}
      - trln: {url: "%[1]s/trln", owner: town, email: systems@example.org, token: %[2]s}
`

var classics = []struct{ title, author, year, subject string }{
	{"Moby-Dick", "Melville, Herman", "1851", "Whaling"},
	{"Middlemarch", "Eliot, George", "1871", "City and town life"},
	{"Frankenstein", "Shelley, Mary Wollstonecraft", "1818", "Scientists"},
	{"Treasure Island", "Stevenson, Robert Louis", "1883", "Pirates"},
	{"Jane Eyre", "Brontë, Charlotte", "1847", "Governesses"},
	{"Niels Lyhne", "Jacobsen, J. P.", "1880", "Atheists"},
	{"The time machine", "Wells, H. G.", "1895", "Time travel"},
	{"Emma", "Austen, Jane", "1815", "Courtship"},
	{"Sult", "Hamsun, Knut", "1890", "Hunger"},
	{"Bleak House", "Dickens, Charles", "1853", "Inheritance and succession"},
	{"Ved vejen", "Bang, Herman", "1886", "Married women"},
	{"The awakening", "Chopin, Kate", "1899", "Self-realization"},
}

func mmsID(number int) string { return fmt.Sprintf("99%07d0001", number) }

func classic(number int) string {
	c := classics[number]
	return standin.Book(mmsID(number), c.title, "100 $a"+c.author, "260 $c"+c.year, "650 $a"+c.subject+"$vFiction")
}

// addCatalog sets up a catalogue whose source is empty until runCatalog.
func addCatalog(d *Demo) error {
	d.alma = &standin.Repository{PageSize: 5}
	shelves, path := &standin.Shelves{}, filepath.Join(d.dir, "catalogs.yaml")
	d.sources.Handle("GET /alma/oai", d.alma)
	d.sources.Handle("GET /summon/", shelves)
	d.sources.Handle("/trln/", http.StripPrefix("/trln", &standin.TRLN{}))
	var links []string
	for i := range classics {
		links = append(links, standin.PrimoMember("21"+mmsID(i)[2:], mmsID(i)))
	}
	shelves.Lend("21" + mmsID(1)[2:])
	if err := standin.WriteDrop(filepath.Join(d.dir, "primo", "IEP_1.tar.gz"), links...); err != nil {
		return err
	}
	if err := os.WriteFile(path, fmt.Appendf(nil, catalogConfig, d.sourcesURL, standin.Key), 0o600); err != nil {
		return err
	}
	c, err := config.Load(path)
	d.Hub.Options.Config.Catalogs = c.Catalogs
	return err
}

// runCatalog makes a few runs, with a record of each kind, and changes the source between them.
func runCatalog(ctx context.Context, d *Demo) error {
	for _, changes := range catalogChanges() {
		for _, number := range slices.Sorted(maps.Keys(changes)) {
			d.alma.Put(mmsID(number), changes[number], time.Now())
		}
		if _, err := d.Hub.Catalogs.Run(ctx, "town-catalogue", catalog.RunOptions{}, func(catalog.Step) {}); err != nil {
			return err
		}
	}
	return nil
}

// catalogChanges gives, for each run, what Alma has published by number.
func catalogChanges() []map[int]string {
	first := map[int]string{
		20: standin.MARC(mmsID(20), "The voyage of the Beagle", "100 $aDarwin, Charles", "943 $dhttps://example.org/beagle$sAvailable"),
		21: standin.MARC(mmsID(21), "Local newspapers online", "944 $aNewspapers"),
		22: standin.MARC(mmsID(22), "A book on order"),
		23: standin.MARC(mmsID(23), "", "943 $dhttps://example.org/untitled"),
	}
	for i := range 10 {
		first[i] = classic(i)
	}
	return []map[int]string{
		first,
		{10: classic(10), 4: standin.Suppress(classic(4))},
		{11: classic(11), 22: standin.MARC(mmsID(22), "Walden", "100 $aThoreau, Henry David", "943 $dhttps://example.org/walden"), 8: "",
			21: standin.MARC(mmsID(21), "Local newspapers online, 1850-1950", "944 $aNewspapers")},
	}
}
