package app

import "github.com/shelfwire/shelfwire/internal/intake/catalog"

func (a *App) wireCatalogs(options catalog.Options) (err error) {
	a.Catalogs, err = catalog.New(a.Config, a.Store, a.Search, a.Queues, a.fetcher, a.Log, options)
	a.Upkeep.Catalogs = a.Catalogs
	return err
}
