package auth

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/shelfwire/shelfwire/ent"
	"github.com/shelfwire/shelfwire/ent/credential"
	"github.com/shelfwire/shelfwire/ent/user"
	"github.com/shelfwire/shelfwire/internal/platform/fault"
	"github.com/shelfwire/shelfwire/internal/store"
)

var (
	errWrongPassword   = fault.New(fault.Unauthenticated, "The name or the password is wrong.")
	errSlowedDown      = fault.New(fault.LimitExceeded, "The name or the password is wrong, as many from this address have been. They are now checked a second apart.")
	errTooManyAttempts = fault.New(fault.LimitExceeded, "There have been too many attempts to sign in. Wait a minute and try again.")
	errNoPasswords     = fault.New(fault.Forbidden, "Passwords are switched off on this server.")
)

// The ways of signing in, as the audit trail has them.
const (
	byPassword     = "password"
	byCode         = "code"
	byRecoveryCode = "recovery_code"
	byLink         = "link"
	byProvider     = "provider"
)

// An Admission is how far a sign-in has come. One of its secrets is set.
type Admission struct {
	Session string
	// SecondStep is to be given to FinishSignIn, with a code.
	SecondStep string
}

// SignIn checks a password. Failures are limited for each name and for each client address.
func (a *Accounts) SignIn(ctx context.Context, name, password string) (admission Admission, _ error) {
	if !a.TakesPasswords() {
		return admission, errNoPasswords
	}
	if err := a.beginAttempt(ctx, name); err != nil {
		return admission, err
	}
	row, err := store.View(ctx, a.store, func(r *store.Reader) (*ent.User, error) {
		return r.User.Query().Where(user.FoldedName(store.Fold(name))).Only(ctx)
	})
	if ent.IsNotFound(err) {
		row = &ent.User{} // what was typed stays out of the trail, since it may be a password
	} else if err != nil {
		return admission, err
	}
	if !passwordMatches(row.PasswordHash, password) {
		return admission, cmp.Or[error](a.auditFailure(ctx, row.ID, row.Name, byPassword), errWrongPassword)
	}
	err = a.store.WriteAside(ctx, func(w *store.Reader) (err error) {
		if err := a.countAttempt(ctx, w, name, -1); err != nil {
			return err
		}
		admission, err = admit(ctx, w, row, byPassword)
		return err
	})
	return admission, err
}

func (a *Accounts) auditFailure(ctx context.Context, id uuid.UUID, name, way string) error {
	// A guesser who hangs up is recorded too.
	return AuditAccess(As(context.WithoutCancel(ctx), Caller{}), a.store, "sign_in.failed", id, name, way)
}

// admit starts a session, unless the user has a second factor to give first.
func admit(ctx context.Context, w *store.Reader, row *ent.User, way string) (admission Admission, err error) {
	if hasSecondFactor(row) {
		admission.SecondStep, _, err = issue(ctx, w.Credential.Create().SetUser(row), credential.KindSecondStep, secondStepLifetime)
	} else {
		admission.Session, err = startSession(ctx, w, row, way)
	}
	return admission, err
}

// FinishSignIn takes a code from the user's app, or a recovery code, and returns the secret of a new session.
func (a *Accounts) FinishSignIn(ctx context.Context, secondStep, code string) (session string, _ error) {
	step, err := a.peek(ctx, secondStep, credential.KindSecondStep)
	if fault.CodeOf(err) == fault.NotFound {
		return "", fault.New(fault.NotFound, "The sign-in has taken too long. Begin again.")
	} else if err != nil {
		return "", err
	}
	row := step.Edges.User
	err = a.withCode(ctx, row, code, func(w *store.Reader, way string) (err error) {
		if err := w.Credential.DeleteOne(step).Exec(ctx); err != nil {
			return cmp.Or[error](ent.MaskNotFound(err), errDeadLink)
		}
		session, err = startSession(ctx, w, row, way)
		return err
	})
	if fault.CodeOf(err) == fault.Unauthenticated {
		return "", cmp.Or(a.auditFailure(ctx, row.ID, row.Name, byCode), err)
	}
	return session, err
}

// Complete gives an admission's session, for a program that sends its code with the first step.
func (a *Accounts) Complete(ctx context.Context, admission Admission, code string) (string, error) {
	switch {
	case admission.Session != "":
		return admission.Session, nil
	case code == "":
		return "", fault.New(fault.Unauthenticated, "This user has a second factor. Send its code too.")
	}
	return a.FinishSignIn(ctx, admission.SecondStep, code)
}

// SignOut ends the session with that secret, if there is one.
func (a *Accounts) SignOut(ctx context.Context, secret string) error {
	return a.store.WriteAside(ctx, func(w *store.Reader) error {
		_, err := w.Credential.Delete().Where(credential.Hash(hashSecret(secret)), credential.KindEQ(credential.KindSession)).Exec(ctx)
		return err
	})
}
