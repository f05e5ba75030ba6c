package backup_test

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"filippo.io/age"

	"github.com/shelfwire/shelfwire/internal/app"
	"github.com/shelfwire/shelfwire/internal/app/config"
	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/operations/backup"
	"github.com/shelfwire/shelfwire/internal/platform/mail"
	"github.com/shelfwire/shelfwire/internal/queue"
	"github.com/shelfwire/shelfwire/internal/store"
	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
	"github.com/shelfwire/shelfwire/internal/testkit/mailtest"
	"github.com/shelfwire/shelfwire/internal/testkit/servicetest"
)

// workBackups does what a worker does at its start, and gives the name of the last backup.
func workBackups(t *testing.T, hub *hubtest.Server) string {
	t.Helper()
	hubtest.Must(t, hub.Upkeep.Backups.Schedule(t.Context()))
	hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID(backup.Queue)))
	status, err := hub.Upkeep.BackupStatus(hubtest.Operator(t))
	hubtest.Must(t, err)
	return status.Name
}

// backDate makes the last backup a week old.
func backDate(t *testing.T, hub *hubtest.Server) {
	t.Helper()
	status := `{"last":"` + time.Now().AddDate(0, 0, -7).Format(time.RFC3339) + `"}`
	hubtest.Must(t, hub.Store.InTx(t.Context(), func(tx *store.Tx) error { return tx.SaveSetting(t.Context(), store.Backups, status) }))
}

func verify(t *testing.T, address string, key backup.Key) error {
	t.Helper()
	in, err := backup.Open(address)
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = backup.Verify(t.Context(), in, key, t.TempDir(), nil)
	return err
}

func TestScheduledBackupsAreEncryptedAndRotated(t *testing.T) {
	t.Parallel()
	for name, place := range map[string]func(*testing.T) string{
		"folder": func(t *testing.T) string { return filepath.Join(t.TempDir(), "new") },
		"bucket": func(t *testing.T) string { return servicetest.NewStorage(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			to := place(t)
			identity, err := age.GenerateX25519Identity()
			hubtest.Must(t, err)
			key := backup.Key{File: filepath.Join(t.TempDir(), "backup.key")}
			hubtest.Must(t, os.WriteFile(key.File, []byte(identity.String()), 0o600))
			hub := hubtest.NewHub(t, func(o *app.Options) {
				o.Config.Backups = backup.Settings{To: to, Keep: new(2), Encryption: backup.Encryption{Recipients: yamlfile.List{identity.Recipient().String()}}}
			})
			publishPicture(t, hub, 1)
			taken := []string{workBackups(t, hub)}
			_, err = app.Backup(t.Context(), hub.Options, to+"/by-hand.tar.gz.age")
			hubtest.Must(t, err)
			for range 2 {
				time.Sleep(time.Second) // names are in seconds
				if name := workBackups(t, hub); !slices.Contains(taken, name) {
					t.Fatalf("a restart took %s before it was due", name)
				}
				backDate(t, hub)
				taken = append(taken, workBackups(t, hub))
			}

			if err := verify(t, to+"/"+taken[0], key); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("the oldest gives %v", err)
			}
			for _, name := range []string{taken[1], taken[2], "by-hand.tar.gz.age"} {
				hubtest.Must(t, verify(t, to+"/"+name, key))
			}
			if verify(t, to+"/"+taken[2], backup.Key{}) == nil {
				t.Error("it opens without the key")
			}
			hub.Page(t, "/admin/settings/queues").Want(t, http.StatusOK, taken[2], "No job is failing.")
		})
	}
}

func TestABackupThatFailsOrIsLateRaisesAnAlert(t *testing.T) {
	t.Parallel()
	var inbox mailtest.Inbox
	obstacle := filepath.Join(t.TempDir(), "backups")
	hubtest.Must(t, os.WriteFile(obstacle, nil, 0o600))
	hub := hubtest.NewHub(t, func(o *app.Options) {
		o.Config.Backups.To = obstacle
		o.Config.Alerts.Email = config.AlertEmail{Settings: mail.Settings{Server: mailtest.Serve(t, &inbox), From: "hub@example.org"}, To: []string{"it@example.org"}}
	})
	wantAlert := func(want string) {
		t.Helper()
		hubtest.Must(t, hub.Upkeep.Schedule(t.Context()))
		hubtest.Must(t, hub.Queues.WorkNow(t.Context(), queue.FixedID("alert_email")))
		if got := strings.Join(inbox.Take(), ""); !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Fatalf("the alert is %q, want %q", got, want)
		}
	}
	workBackups(t, hub)
	wantAlert("The last backup failed")
	hub.Page(t, "/admin/settings/queues").Want(t, http.StatusOK, "not a directory").WantNone(t, "No job is failing")

	hubtest.Must(t, os.Remove(obstacle))
	workBackups(t, hub)
	wantAlert("")
	backDate(t, hub)
	wantAlert("has not been taken")
}

func TestVerifyFindsDamageAndMissingFiles(t *testing.T) {
	t.Parallel()
	hub := hubtest.NewHub(t)
	hash := strings.TrimPrefix(publishPicture(t, hub, 1), "/files/")
	for _, passphrase := range []string{"", "a passphrase"} {
		hub.Options.Config.Backups.Passphrase = yamlfile.Text(passphrase)
		var whole bytes.Buffer
		_, err := app.StreamBackup(t.Context(), hub.Options, &whole)
		hubtest.Must(t, err)
		flipped := bytes.Clone(whole.Bytes())
		flipped[len(flipped)/2] ^= 1
		for _, bad := range [][]byte{flipped, whole.Bytes()[:whole.Len()-1], whole.Bytes()[:100]} {
			if _, err := backup.Verify(t.Context(), bytes.NewReader(bad), backup.Key{Passphrase: passphrase}, t.TempDir(), nil); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Errorf("%d bytes with the passphrase %q gave %v", len(bad), passphrase, err)
			}
		}
	}

	hub.Options.Config.Backups.Passphrase = ""
	hubtest.Must(t, os.WriteFile(filepath.Join(hub.Options.DataDir, "files", hash[:2], hash), hubtest.PNG(2), 0o600))
	if err := verify(t, hub.Backup(t), backup.Key{}); err == nil || !strings.Contains(err.Error(), hash) {
		t.Errorf("a backup of a damaged file gave %v", err)
	}
	hub.WantTrail(t, "export", slices.Repeat([]string{"command line export.backup"}, 3)...)
}
