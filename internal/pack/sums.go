package pack

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/google/renameio/v2/maybe"
)

// sums maps files' names to their SHA-256. Its text is that of sha256sum.
type sums map[string]string

func sum(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

// sumsOf sums every file in files.
func sumsOf(files fs.FS) (sums, error) {
	s := sums{}
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		s[name] = sum(data)
		return err
	})
	return s, err
}

// readSums reads a list of sums. A missing file is an empty list.
func readSums(files fs.FS, name string) (sums, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	s := sums{}
	for line := range strings.Lines(string(data)) {
		if digest, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			s[name] = digest
		}
	}
	return s, nil
}

func (s sums) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(&b, "%s  %s\n", s[name], name)
	}
	return b.String()
}

func (s sums) write(path string) error {
	return maybe.WriteFile(path, []byte(s.String()), 0o644)
}
