package expansion

import (
	"archive/zip"
	"io"
	"strings"
	"testing"
)

func TestAZipIsRefusedByItsOwnSize(t *testing.T) {
	archive := new(zip.Reader)
	for range 4 {
		archive.File = append(archive.File, &zip.File{FileHeader: zip.FileHeader{UncompressedSize64: 5 << 30}})
	}
	if err := CheckZip(archive, 200<<20); err != nil {
		t.Errorf("a large hall is refused: %v", err)
	}
	if CheckZip(archive, 20<<20) == nil {
		t.Error("a file that unpacks to 1,000 times its size is let through")
	}
}

func TestJSONIsRefusedIfItsItemsAreEmpty(t *testing.T) {
	for item, refused := range map[string]bool{`{},`: true, "null\n,": true, `{"name":"swp1","mac":null},`: false, `0,`: false} {
		_, err := io.ReadAll(JSON(strings.NewReader("[" + strings.Repeat(item, 10_000))))
		if (err != nil) != refused {
			t.Errorf("%q gives %v", item, err)
		}
	}
}
