package words

import "strings"

// lastLetters end the Danish and Norwegian alphabet. Each takes two bytes.
const lastLetters = "æøå"

// AppendSortKey is AppendFolded, but writes Æ, Ø and Å as the three bytes that follow z.
func AppendSortKey(dst []byte, text string) []byte {
	a, empty := common(), len(dst)
	var buffer [2 * maxLength]byte
	for word, _, at := a.next(buffer[:0], text, 0); len(word) > 0; word, _, at = a.next(buffer[:0], text, at) {
		if len(dst) > empty {
			dst = append(dst, ' ')
		}
		rest := string(word)
		for i := strings.IndexAny(rest, lastLetters); i >= 0; i = strings.IndexAny(rest, lastLetters) {
			place := strings.Index(lastLetters, rest[i:i+2]) / 2
			dst = append(a.appendKey(dst, rest[:i]), "{|}"[place])
			rest = rest[i+2:]
		}
		dst = a.appendKey(dst, rest)
	}
	return dst
}
