package argot

import "strings"

// rulesVersion stands for the code and the built-in tables that make Argot. A new one has
// stored records converted again. A test gives the next value when either has changed.
const rulesVersion = "1dc9e04711b7"

// defaultIdentity is that of no profile.
const defaultIdentity = "default"

// Digest changes with the profile's files and with the rules, and so tells when
// stored records need converting again.
func (p *Profile) Digest() string { return p.identity + "." + rulesVersion }

// IsDefault reports whether this is the profile of no library.
func (p *Profile) IsDefault() bool { return p.identity == defaultIdentity }

// firstDefaultDigest is the default profile's in the first stored format, whose digests
// mix the profile with the rules.
const firstDefaultDigest = "9fb55e679fda020c021d2ac7ebf50f1e1802e027e346e418cc2fe2f12abb62a5"

// Matches reports whether a digest is this profile's, under any version of the rules.
// Without a digest, and of a library's in the first stored format, that cannot be known.
func (p *Profile) Matches(digest string) (matches, known bool) {
	switch digest {
	case "":
		return false, false
	case firstDefaultDigest:
		return p.IsDefault(), true
	}
	identity, _, hasIdentity := strings.Cut(digest, ".")
	return identity == p.identity, hasIdentity || p.IsDefault()
}
