package store

import (
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/setting"
)

// A SettingName names a value that all processes on the database share.
type SettingName string

// The settings.
const (
	// PublicURL is the address under which a server last ran, for commands that print links.
	PublicURL SettingName = "public_url"
	// Imports is how a server last handled uploads, for workers and commands to do likewise.
	Imports SettingName = "imports"
	// ArgotProfile is the digest of the profile that all stored Argot is to follow.
	ArgotProfile SettingName = "argot_profile"
	// Storage is the URL of the bucket that holds the files, or empty if the data folder does.
	Storage SettingName = "storage"
	// StorageKey is what the bucket says while this database owns it.
	StorageKey SettingName = "storage_key"
	// ProxiedURL is a PublicURL without https under which requests have come through a proxy with TLS.
	ProxiedURL SettingName = "proxied_url"
	// BNFPassword is the one that a BNF network shares. It is not hashed, since the hub must send it too.
	BNFPassword SettingName = "bnf_password"
	// ServerSettings and Logo are what an administrator has saved, as JSON.
	ServerSettings SettingName = "server_settings"
	Logo           SettingName = "logo"
	// Backups is how the scheduled backups have gone, as JSON.
	Backups SettingName = "backups"
	// Certificate is how the server's own stands, as JSON; empty without one.
	Certificate SettingName = "certificate"

	lastFreeze SettingName = "last_freeze"
	lastCheck  SettingName = "last_check"
)

// ProviderGrant names what the provider of single sign-on has last said of a user, as JSON.
func ProviderGrant(userID uuid.UUID) SettingName {
	return SettingName("provider_grant " + userID.String())
}

// SettingValue gives "" for a setting that has no value.
func (r *Reader) SettingValue(ctx context.Context, name SettingName) (string, error) {
	row, err := r.Setting.Get(ctx, string(name))
	if err != nil {
		return "", ent.MaskNotFound(err)
	}
	return row.Value, nil
}

// Settings gives every setting that has a value.
func (r *Reader) Settings(ctx context.Context) (map[SettingName]string, error) {
	rows, err := r.Setting.Query().All(ctx)
	settings := make(map[SettingName]string, len(rows))
	for _, row := range rows {
		settings[SettingName(row.ID)] = row.Value
	}
	return settings, err
}

// SaveSetting gives a setting its value, within a write.
func (r *Reader) SaveSetting(ctx context.Context, name SettingName, value string) error {
	return r.Upsert(ctx, setting.Table, Key(setting.FieldID, string(name)), Set(setting.FieldValue, value))
}

// CheckWritable commits a write that changes nothing of use.
func (s *Store) CheckWritable(ctx context.Context) error {
	return s.WriteAside(ctx, func(w *Reader) error { return w.SaveSetting(ctx, lastCheck, Now().String()) })
}
