package blob

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
)

// A small PNG can hold a very large picture, and package png decodes only whole ones. So a large
// one is cut into bands, each of which is handed to it as a PNG of its own and then narrowed.

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// largePNG is the number of pixels past which that is done.
	largePNG   = 8_000_000
	bandPixels = 500_000
)

// A pngHeader is the chunk IHDR.
type pngHeader struct {
	Width, Height                                     uint32
	Depth, ColourType, Compression, Filter, Interlace uint8
}

func (h pngHeader) bitsPerPixel() int {
	channels := map[uint8]int{0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
	return int(h.Depth) * channels[h.ColourType]
}

func readIHDR(r io.Reader) (pngHeader, error) {
	var start struct {
		_      [len(pngSignature) + 8]byte
		Header pngHeader
	}
	err := binary.Read(r, binary.BigEndian, &start)
	return start.Header, err
}

func (s *source) readPNGHeader(r io.Reader, width int) error {
	h, err := readIHDR(r)
	if err != nil {
		return err
	}
	if h.Depth <= 8 {
		s.memory /= 2
	}
	switch {
	case h.Interlace != 0:
		s.memory *= 2 // its passes are decoded apart
	case area(s.size) > largePNG && s.size.X <= bandPixels:
		// The bands are only narrowed, which leaves no seams between them.
		s.memory = 0 // the picture that they make is the one that resizing begins with
		s.decode = func(r io.Reader) (image.Image, error) { return decodeNarrowed(bufio.NewReader(r), h, width) }
	}
	return nil
}

func decodeNarrowed(r *bufio.Reader, h pngHeader, width int) (image.Image, error) {
	if _, err := r.Discard(len(pngSignature)); err != nil {
		return nil, err
	}
	chunks := &pngChunks{r: r}
	data, err := zlib.NewReader(chunks)
	if err != nil {
		return nil, err
	}
	narrowed := image.NewRGBA(image.Rect(0, 0, width, int(h.Height)))
	rowSize := 1 + (int(h.Width)*h.bitsPerPixel()+7)/8
	bandHeight := bandPixels / int(h.Width)
	rows, above := make([]byte, bandHeight*rowSize), make([]byte, rowSize)
	for top := 0; top < int(h.Height); top += bandHeight {
		height := min(bandHeight, int(h.Height)-top)
		if _, err := io.ReadFull(data, rows[:height*rowSize]); err != nil {
			return nil, err
		}
		for row := range slices.Chunk(rows[:height*rowSize], rowSize) {
			unfilter(row, above, max(1, h.bitsPerPixel()/8))
			copy(above, row)
		}
		band, err := decodeBand(h, height, chunks.colours, rows[:height*rowSize])
		if err != nil {
			return nil, err
		}
		copy(narrowed.Pix[top*narrowed.Stride:], narrow(band, width).Pix)
	}
	return narrowed, nil
}

// unfilter makes a row independent of the one above. Its first byte names its filter, and one that is unknown stays.
func unfilter(row, above []byte, pixelSize int) {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	filter := row[0]
	if filter == none || filter > paeth {
		return
	}
	row[0] = none
	for i := 1; i < len(row); i++ {
		var left, corner int
		if i > pixelSize {
			left, corner = int(row[i-pixelSize]), int(above[i-pixelSize])
		}
		switch over := int(above[i]); filter {
		case sub:
			row[i] += byte(left)
		case up:
			row[i] += byte(over)
		case average:
			row[i] += byte((left + over) / 2)
		case paeth:
			row[i] += byte(nearest(left+over-corner, left, over, corner))
		}
	}
}

// nearest gives the first of three values that is closest to a guess.
func nearest(guess, a, b, c int) int {
	distance := func(n int) int { return max(n-guess, guess-n) }
	switch {
	case distance(a) <= min(distance(b), distance(c)):
		return a
	case distance(b) <= distance(c):
		return b
	}
	return c
}

func decodeBand(h pngHeader, height int, colours, rows []byte) (image.Image, error) {
	h.Height = uint32(height)
	header, _ := binary.Append(nil, binary.BigEndian, h) // it has a fixed size
	data := bytes.NewBuffer(make([]byte, 0, len(rows)+len(rows)/100))
	stored, _ := zlib.NewWriterLevel(data, zlib.NoCompression) // the level is valid
	_, _ = stored.Write(rows)                                  // a buffer takes all
	_ = stored.Close()
	file := append(appendChunk([]byte(pngSignature), "IHDR", header), colours...)
	file = appendChunk(appendChunk(file, "IDAT", data.Bytes()), "IEND", nil)
	return png.Decode(bytes.NewReader(file))
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// pngChunks reads as the content of the IDAT chunks, end to end.
type pngChunks struct {
	r *bufio.Reader
	// colours are the chunks PLTE and tRNS, which come before those.
	colours []byte
	// left counts the unread bytes of an IDAT, and skip those to pass over before the next chunk.
	left, skip int
}

func (c *pngChunks) Read(p []byte) (int, error) {
	for c.left == 0 {
		if err := c.next(); err != nil {
			return 0, err
		}
	}
	n, err := c.r.Read(p[:min(len(p), c.left)])
	c.left -= n
	return n, err
}

func (c *pngChunks) next() error {
	const checksumSize, mostColours = 4, 2048
	var chunk struct {
		Size uint32
		Kind [4]byte
	}
	if _, err := c.r.Discard(c.skip); err != nil {
		return err
	}
	if err := binary.Read(c.r, binary.BigEndian, &chunk); err != nil {
		return err
	}
	size := int(chunk.Size)
	c.skip = size + checksumSize
	switch kind := string(chunk.Kind[:]); {
	case kind == "IDAT":
		c.left, c.skip = size, checksumSize
	case (kind == "PLTE" || kind == "tRNS") && len(c.colours)+size <= mostColours:
		data, err := c.r.Peek(size)
		c.colours = appendChunk(c.colours, kind, data)
		return err
	}
	return nil
}
