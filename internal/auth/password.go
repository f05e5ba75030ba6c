package auth

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/trustelem/zxcvbn/frequency"
	"golang.org/x/crypto/bcrypt"

	"github.com/shelfwire/shelfwire/internal/platform/fault"
)

// The lengths of a password, in characters.
const (
	MinPasswordLength = 10
	maxPasswordLength = 256
)

// hashPassword checks a new password for the user with a name.
func hashPassword(password, name string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > maxPasswordLength {
		return "", fault.New(fault.BadInput, "Choose a password of %d to %d characters.", MinPasswordLength, maxPasswordLength)
	}
	if isCommon(strings.ToLower(password), strings.ToLower(name)) {
		return "", fault.New(fault.BadInput, "That password is among the first that others would guess. Choose another, such as a few unrelated words.")
	}
	hash, err := bcrypt.GenerateFromPassword(bcryptInput(password), bcrypt.DefaultCost)
	return string(hash), err
}

// bcryptInput shortens a password that is longer than bcrypt reads, so that all of it counts.
func bcryptInput(password string) []byte {
	const bcryptLimit = 72
	if len(password) <= bcryptLimit {
		return []byte(password)
	}
	sum := sha256.Sum256([]byte(password))
	return base64.StdEncoding.AppendEncode(nil, sum[:])
}

// decoyHash makes a user without a password take as long to refuse as a wrong one.
var decoyHash = sync.OnceValue(func() string {
	hash, _ := hashPassword(rand.Text(), "")
	return hash
})

func passwordMatches(hash, password string) bool {
	if hash == "" {
		hash = decoyHash()
	}
	return bcrypt.CompareHashAndPassword([]byte(hash), bcryptInput(password)) == nil
}

// ownWords are the obvious ones in a library, and in Danish, that zxcvbn's 30,000 leaked passwords lack.
var ownWords = strings.Fields(`shelfwire library librarian admin administrator changeme
	bibliotek biblioteket bibliotekar adgangskode kodeord velkommen sommer vinter forår efterår danmark`)

const runs = "abcdefghijklmnopqrstuvwxyz 01234567890123456789"

// padding is what people add to a word to make it long enough.
var padding = regexp.MustCompile(`[^\pL]{1,6}$`)

func isCommon(password, name string) bool {
	letters := []rune(password)
	slices.Sort(letters)
	isMonotonous := len(letters) < 2*MinPasswordLength && len(slices.Compact(letters)) < 4
	stems := []string{password, padding.ReplaceAllString(password, "")}
	if half := password[:len(password)/2]; half+half == password {
		stems = append(stems, half)
	}
	return isMonotonous || strings.Contains(runs, password) ||
		slices.ContainsFunc(stems, func(stem string) bool {
			return stem == name || slices.Contains(ownWords, stem) || slices.Contains(frequency.FrequencyLists["passwords"], stem)
		})
}
