package textfile

import (
	"bytes"
	"io"
	"os"
)

// ReadAtMost returns a file's bytes undecoded, or tooLarge if there are more than limit.
// It also counts what it reads, because a pipe or a device states no size.
func ReadAtMost(path string, limit int64, tooLarge error) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > limit {
			return nil, tooLarge
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, limit+1))
	if int64(data.Len()) > limit {
		return nil, tooLarge
	}
	return data.Bytes(), err
}
