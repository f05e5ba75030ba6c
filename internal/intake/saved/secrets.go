package saved

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/platform/fetch"
	"github.com/shelfwire/shelfwire/internal/platform/secret"
)

// A Peer is a server that settings name: an importer, or a mapping with a url, beside which stand the secrets for it.
type Peer struct {
	// Keys lead to it from the top of the settings.
	Keys []string
	*yamlfile.Tree
}

// Peers finds the servers in a source's settings.
func Peers(settings *yamlfile.Tree) []Peer { return peersBelow(settings, nil) }

func peersBelow(t *yamlfile.Tree, keys []string) (peers []Peer) {
	if p := (Peer{keys, t}); len(p.Addresses()) > 0 || p.At("format") != nil {
		return []Peer{p}
	}
	for key, member := range t.All() {
		peers = append(peers, peersBelow(member, append(slices.Clip(keys), key))...)
	}
	return peers
}

// Addresses gives the values that hold the peer's addresses.
func (p Peer) Addresses() []*yamlfile.Tree {
	addresses := slices.Concat(p.At("url").Values(), p.At("urls").Values())
	for _, option := range p.At("options").All() {
		if strings.Contains(option.Text(), "://") { // a plugin may fetch it
			addresses = append(addresses, option)
		}
	}
	return slices.DeleteFunc(addresses, func(address *yamlfile.Tree) bool { return address.Text() == "" })
}

// role tells a peer from the others of its source, wherever in a list it is moved.
func (p Peer) role() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(p.Keys), func(key string) bool { return strings.Trim(key, "0123456789") == "" }), ".")
}

// origin gives the server of an address. One with a placeholder in its host depends on the channels too.
func (p Peer) origin(value *yamlfile.Tree) string {
	origin := Origin(value.Text())
	if u, err := url.Parse(origin); err == nil && u.Host != "" {
		return fetch.Origin(u)
	}
	return origin + p.At("channels").YAML()
}

// isWithin reports whether all of the peer's servers are among another's.
func (p Peer) isWithin(other Peer) bool {
	return p.role() == other.role() && !slices.ContainsFunc(p.Addresses(), func(address *yamlfile.Tree) bool {
		return !slices.ContainsFunc(other.Addresses(), func(known *yamlfile.Tree) bool { return other.origin(known) == p.origin(address) })
	})
}

var (
	secretKey = regexp.MustCompile(`(?i)pass|token|secret|(?:^|_|api)key$`)
	// openHeader matches the few that hold no credentials.
	openHeader = regexp.MustCompile(`(?i)^(?:accept.*|user-agent)$`)
	// variableOnly matches what names a secret in the configuration file without showing it.
	variableOnly = regexp.MustCompile(`^(?:\w+ )?\$\{\w+\}$`)
)

// secretKeys gives the keys of the peer's secrets, other than those within its addresses.
func (p Peer) secretKeys() (found [][]string) {
	for _, within := range [][]string{nil, {"options"}, {"headers"}} {
		for key, value := range p.At(within...).All() {
			isSecret := secretKey.MatchString(key) || slices.Contains(within, "headers") && !openHeader.MatchString(key)
			if isSecret && value.Text() != "" {
				found = append(found, append(slices.Clip(within), key))
			}
		}
	}
	return found
}

// replaceSecrets gives a copy of settings in which each secret is what replace gives for it.
func replaceSecrets(settings *yamlfile.Tree, replace func(value string) string) *yamlfile.Tree {
	settings = settings.Clone()
	for _, p := range Peers(settings) {
		for _, keys := range p.secretKeys() {
			p.At(keys...).SetText(replace(p.Text(keys...)))
		}
		for _, value := range p.Addresses() {
			a := splitAddress(value.Text())
			for _, part := range a.secrets() {
				*part = replace(*part)
			}
			value.SetText(a.String())
		}
	}
	return settings
}

// maskPaths hides the keys in the paths of addresses. They are only guessed at, so they are not
// among the secrets that are taken out of what a source sends, where they may be the ids in its links.
func maskPaths(settings *yamlfile.Tree) *yamlfile.Tree {
	for _, p := range Peers(settings) {
		for _, value := range p.Addresses() {
			a := splitAddress(value.Text())
			a.path = secret.MaskPath(a.path)
			value.SetText(a.String())
		}
	}
	return settings
}

// Masked gives settings with secret.Mask for each secret.
func Masked(settings *yamlfile.Tree) *yamlfile.Tree {
	return maskPaths(replaceSecrets(settings, func(string) string { return secret.Mask }))
}

// MaskedFile is Masked for a part of the configuration file, where the name of a variable may be shown.
func MaskedFile(settings *yamlfile.Tree) *yamlfile.Tree {
	return maskPaths(replaceSecrets(settings, func(value string) string {
		if variableOnly.MatchString(value) {
			return value
		}
		return secret.Mask
	}))
}

// HideSecrets adds those of some settings to a set, since servers repeat what they are asked with.
func HideSecrets(settings *yamlfile.Tree, set *secret.Set) {
	replaceSecrets(settings, func(value string) string {
		unescaped, _ := url.QueryUnescape(value)
		_, credentials, _ := strings.Cut(value, " ") // as after Bearer
		for _, spelling := range []string{value, unescaped, credentials} {
			if len(spelling) >= secret.Shortest {
				set.Add(spelling, secret.Mask)
			}
		}
		return value
	})
}

// Unmask puts the former secrets in the place of their masks. A mask for which that server had no
// secret is removed, so that a secret never follows an address to another. It names those that were.
func Unmask(settings, former *yamlfile.Tree) (cleared []string) {
	for _, p := range Peers(settings) {
		known := p.formerSelf(former)
		name := func(keys ...string) string { return strings.Join(slices.Concat(p.Keys, keys), ".") }
		for _, keys := range p.secretKeys() {
			switch kept := known.At(keys...); {
			case p.Text(keys...) != secret.Mask:
			case kept != nil:
				p.Set(kept.Clone(), keys...)
			default:
				p.Delete(keys...)
				cleared = append(cleared, name(keys...))
			}
		}
		for _, value := range p.Addresses() {
			a := splitAddress(value.Text())
			cleared = append(cleared, a.unmask(p.formerAddresses(value, former))...)
			value.SetText(a.String())
		}
	}
	return cleared
}

// formerSelf gives the peer that has the same servers, and of several the one with the same addresses.
// Its Tree is nil if there is none.
func (p Peer) formerSelf(former *yamlfile.Tree) (found Peer) {
	masked := func(p Peer) string { return splitAddress(cmp.Or(p.Addresses()...).Text()).masked() }
	for _, other := range Peers(former) {
		if p.isWithin(other) && (found.Tree == nil || masked(other) == masked(p)) {
			found = other
		}
	}
	return found
}

// formerAddresses gives those at the same origin as one. The one that it was shown as comes first.
func (p Peer) formerAddresses(value, former *yamlfile.Tree) (found []address) {
	for _, other := range Peers(former) {
		for _, known := range other.Addresses() {
			switch a := splitAddress(known.Text()); {
			case other.role() != p.role() || other.origin(known) != p.origin(value):
			case a.masked() == value.Text():
				found = slices.Insert(found, 0, a)
			default:
				found = append(found, a)
			}
		}
	}
	return found
}
