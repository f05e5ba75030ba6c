package blob

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"
)

// An orientation is Exif's note of how a photograph is stored. Zero and one are upright.
type orientation uint16

// upright gives the upright size of a stored one, and the other way round.
func (o orientation) upright(size image.Point) image.Point {
	if 5 <= o && o <= 8 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// apply gives the picture upright.
func (o orientation) apply(stored *image.RGBA) *image.RGBA {
	if o < 2 || o > 8 {
		return stored
	}
	size := stored.Rect.Size()
	upright := image.NewRGBA(image.Rectangle{Max: o.upright(size)})
	fromRight, fromBottom := o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7
	for y := range size.Y {
		for x := range size.X {
			at := image.Pt(x, y)
			if fromRight {
				at.X = size.X - 1 - x
			}
			if fromBottom {
				at.Y = size.Y - 1 - y
			}
			at = o.upright(at)
			upright.SetRGBA(at.X, at.Y, stored.RGBAAt(x, y))
		}
	}
	return upright
}

// JPEG's markers.
const (
	baselineFrame    = 0xC0
	extendedFrame    = 0xC1
	progressiveFrame = 0xC2
	startOfImage     = 0xD8
	exifSegment      = 0xE1
	adobeSegment     = 0xEE
)

// readJPEGHeader finds the orientation and the memory, neither of which package jpeg tells.
func (s *source) readJPEGHeader(r *bufio.Reader) error {
	isRGB := false
	for {
		marker, segment, err := nextSegment(r)
		if err != nil {
			return err
		}
		switch marker {
		case exifSegment:
			if tiff, isExif := bytes.CutPrefix(segment, []byte("Exif\x00\x00")); isExif {
				s.orientation = orientationIn(tiff)
			}
		case adobeSegment:
			const transformAt = 11
			isRGB = len(segment) > transformAt && segment[transformAt] == 0
		case baselineFrame, extendedFrame, progressiveFrame:
			const componentsAt = 6
			s.memory = jpegMemory(area(s.size), segment[min(componentsAt, len(segment)):], marker == progressiveFrame, isRGB)
			return nil
		}
	}
}

func nextSegment(r *bufio.Reader) (marker byte, segment []byte, err error) {
	for previous := byte(0); previous != 0xFF || marker == 0xFF || marker == 0 || marker == startOfImage; {
		previous = marker
		if marker, err = r.ReadByte(); err != nil {
			return 0, nil, err
		}
	}
	var length uint16
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return 0, nil, err
	}
	segment = make([]byte, max(length, 2)-2)
	_, err = io.ReadFull(r, segment)
	return marker, segment, err
}

// jpegMemory takes a frame's components: for each an id, its sampling and a table.
func jpegMemory(pixels int64, components []byte, isProgressive, isRGB bool) int64 {
	var samples, most int64 = 0, 1
	for component := range slices.Chunk(components[:len(components)/3*3], 3) {
		sampling := int64(component[1]>>4) * int64(component[1]&0xF)
		samples, most = samples+sampling, max(most, sampling)
	}
	memory := pixels * samples / most
	if isProgressive {
		memory *= 5 // four more bytes for each coefficient
	}
	if isRGB || len(components) > 9 || bytes.HasPrefix(components, []byte("R")) {
		memory += 4 * pixels // RGB and CMYK are copied once more
	}
	return memory
}

func orientationIn(tiff []byte) orientation {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return orientation(order.Uint16(entries[8:]))
		}
		entries = entries[entrySize:]
	}
	return 0
}
