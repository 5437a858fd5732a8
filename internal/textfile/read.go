package textfile

import (
	"io"
	"os"
)

// ReadAtMost returns a file's bytes undecoded, or tooLarge if there are more than limit.
// It counts what it reads, because a pipe or a device states no size.
func ReadAtMost(path string, limit int64, tooLarge error) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, tooLarge
	}
	return data, err
}
