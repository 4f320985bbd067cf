package input

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"argocd-health/internal/yamlnode"
)

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	// encodings are by their byte order marks.
	encodings = map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
)

// spliced returns the file's bytes with splices made, in the encoding and with the line ends that it has on disk. The
// splices are in order, and their offsets are into Text.
func (f File) spliced(splices []yamlnode.Splice) ([]byte, error) {
	if info, err := os.Stat(f.Name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	data, err := os.ReadFile(f.Name)
	if err != nil {
		return nil, err
	}
	saved := encoding.Nop
	for mark, marked := range encodings {
		if bytes.HasPrefix(data, []byte(mark)) {
			saved = marked
		}
	}
	rest, err := saved.NewDecoder().String(string(data))
	if err != nil || lineEnds.Replace(rest) != f.Text {
		return nil, errors.New("it has changed since it was read")
	}

	newline, at := cmp.Or(lineEnd.FindString(rest), "\n"), 0
	takeUpTo := func(offset int) string {
		from := rest
		for ; at < offset; at++ {
			if strings.HasPrefix(rest, "\r\n") {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		return from[:len(from)-len(rest)]
	}
	var text []byte
	for _, splice := range splices {
		text = append(text, takeUpTo(splice.Start)+strings.ReplaceAll(splice.Text, "\n", newline)...)
		takeUpTo(splice.End)
	}
	return saved.NewEncoder().Bytes(append(text, rest...))
}
