package format

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"math"
	"path"

	"github.com/shelfwire/shelfwire/internal/format/source"
)

func (u *unpacker) tar(name string, r io.Reader, depth int) error {
	const blockSize = 512
	counted := &io.LimitedReader{R: r, N: math.MaxInt64}
	archive := tar.NewReader(counted)
	for {
		if _, err := io.Copy(io.Discard, archive); err != nil {
			return cutOff(err)
		}
		before := counted.N
		member, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF) && before-counted.N < blockSize:
			return fmt.Errorf("%w: the tar has no closing block", source.ErrCutOff)
		case errors.Is(err, io.EOF):
			// The checksum of a gzip around the archive comes after its end.
			_, err = io.Copy(io.Discard, r)
			return err
		case err != nil:
			return cutOff(err)
		case member.Size > u.limit:
			return u.errSize()
		case member.Typeflag == tar.TypeReg && !isHidden(member.Name):
			if err := u.walk(path.Join(name, member.Name), archive, depth); err != nil {
				return err
			}
		}
	}
}
