package backup

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"filippo.io/age"

	"github.com/shelfwire/shelfwire/internal/format/yamlfile"
	"github.com/shelfwire/shelfwire/internal/store"
)

// Encryption says who can read a backup. The format is age's. The zero value is anyone.
type Encryption struct {
	// Recipients are public keys, so the server need hold no secret.
	Recipients yamlfile.List `yaml:"encrypt_to"`
	Passphrase yamlfile.Text `yaml:"passphrase"`
}

// IsOn reports whether backups are encrypted.
func (e Encryption) IsOn() bool { return len(e.Recipients) > 0 || e.Passphrase != "" }

const encryptedExtension = ".tar.gz.age"

// Extension ends the name of a backup.
func (e Encryption) Extension() string {
	if e.IsOn() {
		return encryptedExtension
	}
	return ".tar.gz"
}

var errMustEncrypt = errors.New("this server's backups are encrypted, so this one must be too: run shelfwire serve with its --config first")

// checkKept refuses a plain backup of a database whose last scheduled one was encrypted.
func (e Encryption) checkKept(settings map[store.SettingName]string) error {
	var status Status
	_ = json.Unmarshal([]byte(settings[store.Backups]), &status) // there may have been none
	if !e.IsOn() && strings.HasSuffix(status.Name, encryptedExtension) {
		return errMustEncrypt
	}
	return nil
}

func (e Encryption) recipients() ([]age.Recipient, error) {
	switch {
	case e.Passphrase == "":
		recipients, err := age.ParseRecipients(strings.NewReader(strings.Join(e.Recipients, "\n")))
		if err != nil {
			// The cause is left out, since it may quote a secret key that was given by mistake.
			return nil, errors.New("a backup is encrypted to public keys that begin with age1, as age-keygen prints them")
		}
		return recipients, nil
	case len(e.Recipients) > 0:
		return nil, errors.New("a backup is encrypted either to public keys or with a passphrase, not both")
	}
	recipient, err := age.NewScryptRecipient(string(e.Passphrase))
	if err != nil {
		return nil, err
	}
	// The default of 18 takes 256 MB, beside a server that is to fit in 1 GB.
	recipient.SetWorkFactor(16)
	return []age.Recipient{recipient}, nil
}

// Check finds a mistake before anything is written.
func (e Encryption) Check() (err error) {
	if e.IsOn() {
		_, err = e.recipients()
	}
	return err
}

type nopCloser struct{ io.Writer }

func (nopCloser) Close() error { return nil }

func (e Encryption) seal(w io.Writer) (io.WriteCloser, error) {
	if !e.IsOn() {
		return nopCloser{w}, nil
	}
	recipients, err := e.recipients()
	if err != nil {
		return nil, err
	}
	return age.Encrypt(w, recipients...)
}

// A Key opens an encrypted backup.
type Key struct {
	// File holds secret keys, as age-keygen writes them.
	File       string
	Passphrase string
}

func (k Key) identities() (identities []age.Identity, _ error) {
	if k.File != "" {
		text, err := os.ReadFile(k.File)
		if err != nil {
			return nil, err
		}
		if identities, err = age.ParseIdentities(strings.NewReader(string(text))); err != nil {
			return nil, fmt.Errorf("%s is not a file of secret keys, as age-keygen writes one", k.File)
		}
	}
	if k.Passphrase == "" {
		return identities, nil
	}
	identity, err := age.NewScryptIdentity(k.Passphrase)
	return append(identities, identity), err
}

// open gives a backup's plain bytes, whether or not it is encrypted.
func (k Key) open(in io.Reader) (io.Reader, error) {
	const mark = "age-encryption.org/"
	buffered := bufio.NewReaderSize(in, 1<<20)
	if start, _ := buffered.Peek(len(mark)); string(start) != mark { // the reader of a plain one tells of an error
		return buffered, nil
	}
	identities, err := k.identities()
	if err != nil {
		return nil, err
	}
	if identities == nil {
		return nil, errors.New("it is encrypted; give --key FILE, or the passphrase as SHELFWIRE_PASSPHRASE")
	}
	plain, err := age.Decrypt(buffered, identities...)
	if errors.As(err, new(*age.NoIdentityMatchError)) {
		return nil, errors.New("that is not the key or the passphrase that it was encrypted with")
	}
	if err != nil {
		return nil, damaged(err)
	}
	return plain, nil
}
