package upkeep

// Settings are what upkeep needs to know of a server's configuration.
type Settings struct {
	PublicURL string
	// BehindProxy is set if any proxy is trusted.
	BehindProxy bool
	// Importers and Catalogs are names, in order. All of a server's processes should have the same.
	Importers, Catalogs []string
}
