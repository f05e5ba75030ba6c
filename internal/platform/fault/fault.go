// Package fault is for errors that users see. Each has a code that programs can
// rely on and a message that says what to do. Any other error is internal: it
// is logged, and users learn only that it happened.
//
// Messages are English. Each keeps its format and arguments, so that pages can translate it.
package fault

import (
	"errors"
	"fmt"
	"syscall"
)

// A Code classifies an error. Codes are part of the API.
type Code string

// The codes.
const (
	BadInput        Code = "BAD_INPUT"
	Unauthenticated Code = "UNAUTHENTICATED"
	Forbidden       Code = "FORBIDDEN"
	NotFound        Code = "NOT_FOUND"
	Conflict        Code = "CONFLICT"
	StaleRevision   Code = "STALE_REVISION"
	FollowsHub      Code = "FOLLOWS_HUB"
	CursorLost      Code = "CURSOR_LOST"
	LimitExceeded   Code = "LIMIT_EXCEEDED"
	NotPaired       Code = "NOT_PAIRED"
	HubFailed       Code = "HUB_FAILED"
	PeerFailed      Code = "PEER_FAILED"
	Internal        Code = "INTERNAL"
)

// An Error is safe to show to the caller.
type Error struct {
	Code    Code
	Message string
	// Cause is for logs and errors.Is; it may be nil.
	Cause error

	passing bool
	wording
}

// Error is the message, and for the log also the cause of an internal one.
func (e *Error) Error() string {
	if e.Code == Internal && e.Cause != nil {
		return fmt.Sprintf("%s (%v)", e.Message, e.Cause)
	}
	return e.Message
}

func (e *Error) Unwrap() error { return e.Cause }

// New makes an error with a formatted message.
func New(code Code, format string, args ...any) error {
	return Wrap(nil, code, format, args...)
}

// Wrap is New for an error with a cause, which is not shown.
func Wrap(cause error, code Code, format string, args ...any) error {
	f := phraseOf(format, args...)
	return &Error{Code: code, Message: f.english, Cause: cause, wording: f}
}

// Outage is the error for a database or a bucket that does not answer. Its code is
// Internal, so work that meets one is tried again.
func Outage(cause error, message Text) error {
	f := phraseOf("%s", message)
	return &Error{Code: Internal, Message: f.english, Cause: cause, passing: true, wording: f}
}

// Busy is the error for a request that is turned away until others have ended.
func Busy(message Text) error {
	f := phraseOf("%s", message)
	return &Error{Code: LimitExceeded, Message: f.english, passing: true, wording: f}
}

// IsPassing reports whether err is an Outage or Busy, so that the same request may soon succeed.
func IsPassing(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.passing
}

// CodeOf gives the code of err: Internal if it has none, and "" for nil.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	if err == nil {
		return ""
	}
	return Internal
}

const (
	diskFull    Text = "The server's disk is full or failing, so nothing was stored. Try again when that is mended."
	unexplained Text = "Something went wrong on this server. Its log has the cause."
)

// DiskFull words a database's failure to write as Message words the file system's.
func DiskFull(cause error) error { return Wrap(cause, Internal, "%s", diskFull) }

// Message is what a user may be told of err.
func Message(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Message
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return string(diskFull)
	}
	return string(unexplained)
}

// Message is the function Message in p's language.
func (p Printer) Message(err error) string {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.in(p)
	}
	return Text(Message(err)).in(p)
}

// Input turns the result of a check into a sentence with the code BadInput. nil stays nil.
func Input(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Code: BadInput, Message: capitalised(err.Error()) + ".", Cause: err, wording: sentence{err}}
}
