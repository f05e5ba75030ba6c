package format

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/shelfwire/shelfwire/internal/format/source"
	"github.com/shelfwire/shelfwire/internal/format/xlsx"
)

const zipSignature = "PK\x03\x04"

func (u *unpacker) zip(name string, r io.Reader, depth int) error {
	// A zip's directory is at its end.
	spool := source.NewSpool(r)
	defer spool.Close()
	size, err := spool.Size()
	if err != nil {
		return err
	}
	archive, err := zip.NewReader(spool, size)
	if err != nil {
		return u.salvageZip(name, bufio.NewReader(spool.Open()), depth)
	}
	if xlsx.IsWorkbook(archive) {
		return u.visit(name, []byte(xlsx.Signature), spool.Open())
	}
	if slices.ContainsFunc(archive.File, func(f *zip.File) bool { return isOfficePart(f.Name) }) {
		// The visitor gets no more than the signature, and names the cause.
		return u.visit(name, []byte(officeSignature), strings.NewReader(""))
	}
	members := slices.DeleteFunc(archive.File, func(f *zip.File) bool { return !f.Mode().IsRegular() || isHidden(f.Name) })
	room := uint64(u.limit - u.unpacked)
	for _, member := range members {
		if member.UncompressedSize64 > room {
			return u.errSize()
		}
		room -= member.UncompressedSize64
	}
	for _, member := range members {
		if err := u.zipMember(path.Join(name, member.Name), member, depth); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) zipMember(name string, member *zip.File, depth int) error {
	const encrypted = 1
	if member.Flags&encrypted != 0 {
		return inFile(name, errors.New("the zip is protected by a password"))
	}
	content, err := member.Open()
	if err != nil {
		return inFile(name, err)
	}
	defer content.Close()
	return u.walk(name, &guard{u: u, r: content, counts: true}, depth)
}

func isOfficePart(name string) bool {
	return name == "[Content_Types].xml" || name == "META-INF/manifest.xml" || name == "_rels/.rels" || name == "docProps/app.xml" ||
		strings.HasPrefix(name, "xl/")
}

// A zipHeader stands before each member's name and data.
type zipHeader struct {
	Signature                        [4]byte
	Version, Flags, Method           uint16
	Time, Checksum, Packed, Unpacked uint32
	NameLength, ExtraLength          uint16
}

// salvageZip reads the members of a zip that has lost its directory.
func (u *unpacker) salvageZip(name string, r *bufio.Reader, depth int) error {
	errCutOff := fmt.Errorf("%w: the zip has no directory", source.ErrCutOff)
	for {
		// A member may be followed by up to 24 bytes of sizes.
		ahead, _ := r.Peek(24 + len(zipSignature))
		start := bytes.Index(ahead, []byte(zipSignature))
		var header zipHeader
		if _, err := r.Discard(start); err != nil || binary.Read(r, binary.LittleEndian, &header) != nil {
			return errCutOff
		}
		names := make([]byte, int(header.NameLength)+int(header.ExtraLength))
		if _, err := io.ReadFull(r, names); err != nil {
			return errCutOff
		}
		content := &guard{u: u, r: flate.NewReader(r), counts: true}
		if header.Method != zip.Deflate {
			// A stored member does not mark its end, so none of it is taken for whole.
			content.r = io.MultiReader(io.LimitReader(r, int64(header.Packed)), &guard{u: u, err: errCutOff})
		}
		member := string(names[:header.NameLength])
		if isOfficePart(member) {
			return fmt.Errorf("%w: it is the start of a workbook or another office document", source.ErrCutOff)
		}
		if !isHidden(member) && !strings.HasSuffix(member, "/") {
			if err := u.walk(path.Join(name, member), content, depth); err != nil {
				return err
			}
		}
		if _, err := io.Copy(io.Discard, content); err != nil && !errors.Is(err, source.ErrCutOff) {
			return err
		}
	}
}
