package content

// Unsupported is the placeholder for a paragraph whose type a site's release does not know.
type Unsupported struct {
	Identity
	MissingType string `json:"missingType" search:"-"` // The type that is not known.
}
