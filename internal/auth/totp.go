package auth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base32"
	"strings"
	"time"
	"unicode"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

const (
	codePeriod    = 30 * time.Second
	recoveryCodes = 10
)

var (
	errWrongCode      = fault.New(fault.Unauthenticated, "The code is wrong, or has been used. Try the next one that your app shows.")
	errNoSecondFactor = fault.New(fault.Conflict, "You have no second factor.")
)

// A secret is only offered until the first code has been taken.
func hasSecondFactor(row *ent.User) bool { return row.TotpStep > 0 }

var unpadded = base32.StdEncoding.WithPadding(base32.NoPadding)

// OfferSecondFactor gives the key for the caller's authenticator app, under a server's name.
// It is the same one each time, until TurnOnSecondFactor takes a code for it.
func (a *Accounts) OfferSecondFactor(ctx context.Context, server string) (*otp.Key, error) {
	row, err := a.self(ctx)
	switch {
	case err != nil:
		return nil, err
	case row.ProviderID != nil:
		return nil, fault.New(fault.Conflict, "You sign in through your organisation, which decides on a second factor.")
	case hasSecondFactor(row):
		return nil, fault.New(fault.Conflict, "You have a second factor already.")
	}
	err = a.store.WriteAside(ctx, func(w *store.Reader) (err error) {
		secret := make([]byte, 20)
		_, _ = rand.Read(secret) // it never fails
		if err := w.User.Update().Where(user.ID(row.ID), user.TotpSecret("")).SetTotpSecret(unpadded.EncodeToString(secret)).Exec(ctx); err != nil {
			return err
		}
		row, err = w.User.Get(ctx, row.ID)
		return err
	})
	if err != nil {
		return nil, err
	}
	secret, err := unpadded.DecodeString(row.TotpSecret)
	if err != nil {
		return nil, err
	}
	// Apps part the two names at a colon.
	label := strings.NewReplacer(":", " ")
	return totp.Generate(totp.GenerateOpts{Issuer: label.Replace(server), AccountName: label.Replace(row.Name), Secret: secret})
}

// TurnOnSecondFactor takes a code for the offered key, ends the caller's other sessions, and gives recovery codes.
func (a *Accounts) TurnOnSecondFactor(ctx context.Context, password, code string) ([]string, error) {
	row, err := a.confirmedSelf(ctx, password)
	if err != nil {
		return nil, err
	}
	if hasSecondFactor(row) {
		return nil, fault.New(fault.Conflict, "You have a second factor already.")
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) ([]string, error) {
		if err := takeCode(ctx, &tx.Reader, row, bare(code)); fault.CodeOf(err) == fault.Unauthenticated {
			return nil, fault.New(fault.BadInput, "The code is wrong. Check that the clock of your phone is right, and try the next one.")
		} else if err != nil {
			return nil, err
		}
		if _, err := otherSessions(ctx, tx).Exec(ctx); err != nil {
			return nil, err
		}
		Audit(ctx, tx, "user.second_factor_on", row.ID, row.Name)
		return replaceRecoveryCodes(ctx, tx, row, recoveryCodes)
	})
}

// RenewRecoveryCodes gives the caller new ones in place of the old.
func (a *Accounts) RenewRecoveryCodes(ctx context.Context, password string) ([]string, error) {
	row, err := a.confirmedSelf(ctx, password)
	if err != nil {
		return nil, err
	}
	if !hasSecondFactor(row) {
		return nil, errNoSecondFactor
	}
	return store.Update(ctx, a.store, func(tx *store.Tx) ([]string, error) {
		Audit(ctx, tx, "user.recovery_codes_renewed", row.ID, row.Name)
		return replaceRecoveryCodes(ctx, tx, row, recoveryCodes)
	})
}

// TurnOffSecondFactor lets the caller sign in with a password alone.
func (a *Accounts) TurnOffSecondFactor(ctx context.Context, password string) error {
	row, err := a.confirmedSelf(ctx, password)
	if err != nil || !hasSecondFactor(row) {
		return err
	}
	return a.store.InTx(ctx, func(tx *store.Tx) error {
		Audit(ctx, tx, "user.second_factor_off", row.ID, row.Name)
		return removeSecondFactor(ctx, tx, row)
	})
}

func removeSecondFactor(ctx context.Context, tx *store.Tx, row *ent.User) error {
	if _, err := replaceRecoveryCodes(ctx, tx, row, 0); err != nil {
		return err
	}
	return tx.User.UpdateOne(row).SetTotpSecret("").SetTotpStep(0).Exec(ctx)
}

// replaceRecoveryCodes makes codes of 80 bits, in groups that can be copied by hand.
func replaceRecoveryCodes(ctx context.Context, tx *store.Tx, row *ent.User, count int) (codes []string, _ error) {
	if _, err := tx.Credential.Delete().Where(credential.UserID(row.ID), credential.KindEQ(credential.KindRecoveryCode)).Exec(ctx); err != nil {
		return nil, err
	}
	for range count {
		text := strings.ToLower(rand.Text())
		code := strings.Join([]string{text[:4], text[4:8], text[8:12], text[12:16]}, "-")
		if err := tx.Credential.Create().SetUser(row).SetKind(credential.KindRecoveryCode).SetHash(hashSecret(bare(code))).Exec(ctx); err != nil {
			return nil, err
		}
		codes = append(codes, code)
	}
	return codes, nil
}

// bare gives a code without its letter case, spaces and hyphens.
func bare(code string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, code)
}

// withCode uses up a code from the user's app or a recovery code, and runs then in the same write.
func (a *Accounts) withCode(ctx context.Context, row *ent.User, code string, then func(w *store.Reader, way string) error) error {
	// It is counted as wrong before it is checked, so that parallel guesses count too.
	guesses := slowCounterFor("code", row.ID.String())
	err := a.store.WriteAside(ctx, func(w *store.Reader) error {
		counted, err := a.count(ctx, w, guesses, 1)
		if err == nil && counted.Failures > wrongCodes {
			return fault.New(fault.LimitExceeded, "There have been too many wrong codes. Wait a quarter of an hour and try again.")
		}
		return err
	})
	if err != nil {
		return err
	}
	code = bare(code)
	pass := func(w *store.Reader, way string) error {
		if _, err := a.count(ctx, w, guesses, -1); err != nil {
			return err
		}
		return then(w, way)
	}
	if len(code) > otp.DigitsSix.Length() {
		return a.store.InTx(ctx, func(tx *store.Tx) error {
			if err := takeRecoveryCode(ctx, &tx.Reader, row, code); err != nil {
				return err
			}
			Audit(As(ctx, Caller{Name: row.Name}), tx, "user.recovery_code_used", row.ID, row.Name)
			return pass(&tx.Reader, byRecoveryCode)
		})
	}
	return a.store.WriteAside(ctx, func(w *store.Reader) error {
		if err := takeCode(ctx, w, row, code); err != nil {
			return err
		}
		return pass(w, byCode)
	})
}

// takeCode accepts the codes of the periods on either side too, for clocks that differ, and each code once.
func takeCode(ctx context.Context, w *store.Reader, row *ent.User, code string) error {
	now := time.Now()
	for _, at := range []time.Time{now.Add(-codePeriod), now, now.Add(codePeriod)} {
		want, err := totp.GenerateCode(row.TotpSecret, at)
		if err != nil {
			return err
		}
		if row.TotpSecret == "" || subtle.ConstantTimeCompare([]byte(want), []byte(code)) == 0 {
			continue
		}
		step := at.Unix() / int64(codePeriod.Seconds())
		taken, err := w.User.Update().Where(user.ID(row.ID), user.TotpSecret(row.TotpSecret), user.TotpStepLT(step)).SetTotpStep(step).Save(ctx)
		if taken > 0 || err != nil {
			return err
		}
	}
	return errWrongCode
}

func takeRecoveryCode(ctx context.Context, w *store.Reader, row *ent.User, code string) error {
	taken, err := w.Credential.Delete().
		Where(credential.UserID(row.ID), credential.KindEQ(credential.KindRecoveryCode), credential.Hash(hashSecret(code))).Exec(ctx)
	if taken == 0 && err == nil {
		return errWrongCode
	}
	return err
}
