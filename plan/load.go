package plan

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/railcheck/railcheck/internal/document"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan/internal/dot"
	"github.com/railcheck/railcheck/plan/internal/netbox"
)

// The limits on a plan. That of a million GPUs in three tiers has three million rows and is about 600 MiB as CSV.
const (
	maxFileBytes = 1 << 30
	maxRows      = 4_000_000
	maxNameBytes = 255
	maxRange     = 4096    // names in one range, such as gpu[01-16]
	maxRanged    = 500_000 // links that all ranges stand for
	// sniffBytes is how much of a text decides its format.
	sniffBytes = 64 << 10
)

// LoadOptions are the options of Load. The zero value suits any file that can be recognised.
type LoadOptions struct {
	// Columns names the columns of a sheet that cannot be recognised, as in "a_device=From,a_port=Slot+Port".
	Columns string
	// Encoding names the encoding of any file that has no byte order mark and is not UTF-8, such as "windows-1252".
	// The default is GB18030.
	Encoding string
	// NetBoxToken is sent to the server, where the plan is one.
	NetBoxToken string
}

// Load reads a plan from a file, from all the plans in a folder, or from a server (see IsServer).
// It tells a file's format by the content. A row that it cannot use is listed in the plan's Problems;
// a plan without any cable is an error.
func Load(path string, opts LoadOptions) (*Plan, error) {
	l, err := newLoader(opts)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	l.inFolder = err == nil && info.IsDir()
	switch {
	case IsServer(path):
		l.Files = []string{path}
		err = l.netBox.Fetch(path, opts.NetBoxToken)
	case strings.HasPrefix(path, "https://"), strings.HasPrefix(path, "http://"):
		err = message.Error("netbox.bad-address")
	case l.inFolder:
		err = l.readFolder(path)
	default:
		err = l.readFile(path)
	}
	if err != nil {
		return nil, err
	}
	return l.finish(path)
}

// fault is what makes a whole file unreadable.
type fault struct {
	source Source
	cause  Text
	// notAPlan marks a file that is no plan at all, as opposed to a broken one.
	notAPlan bool
}

func (f *fault) Error() string { return f.worded().Error() }

func (f *fault) worded() error {
	return message.Error("plan.at", "place", f.source.Text(), "cause", f.cause)
}

func faultOf(path string, err error) *fault {
	if f, ok := errors.AsType[*fault](err); ok {
		return f
	}
	if bad, ok := errors.AsType[*document.Error](err); ok {
		return &fault{source: Source{File: path, Row: bad.Line}, cause: bad.Cause}
	}
	return &fault{source: Source{File: path}, cause: message.Of(err)}
}

func (l *loader) readFile(path string) error {
	if err := l.read(path); err != nil {
		return faultOf(path, err).worded()
	}
	return nil
}

func (l *loader) read(path string) error {
	data, err := textfile.ReadAtMost(path, maxFileBytes, message.Error("plan.too-large", "limit", maxFileBytes>>20))
	if err == nil {
		err = l.readBytes(path, data)
	}
	if err == nil {
		l.Files = append(l.Files, path)
	}
	return err
}

func (l *loader) readBytes(path string, data []byte) error {
	err := l.readByContent(path, data)
	return cmp.Or(l.passedLimit(), err)
}

func (l *loader) passedLimit() error {
	switch {
	case l.linksFromRanges > maxRanged:
		return message.Error("plan.too-many-ranged", "limit", maxRanged)
	case l.full():
		return message.Error("plan.too-many-rows", "limit", maxRows)
	}
	return nil
}

// readByContent picks the reader for a file. A new format is one more case here.
func (l *loader) readByContent(path string, data []byte) error {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return l.readSheets(path, func(each func(sheet.Sheet) error) error { return sheet.Workbook(data, each) })
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return message.Error("plan.old-workbook")
	}
	data, recoded := l.encoding.Decode(data)
	if recoded {
		l.Recoded = append(l.Recoded, path)
	}
	head := data[:min(len(data), sniffBytes)]
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return &fault{source: Source{File: path}, cause: message.New("plan.empty"), notAPlan: true}
	case netbox.Is(head) && !hasOurKeys.Match(head):
		return l.readNetBox(path, data)
	case looksLikeJSON.Match(head):
		return l.readDocument(path, data, document.VisitJSON)
	case dot.Is(string(head)):
		return l.readDOT(path, string(data))
	case looksLikeYAML.Match(head):
		return l.readDocument(path, data, document.VisitYAML)
	case looksLikeIBDM.Match(head):
		l.readIBDM(path, string(data))
		return nil
	}
	return l.readSheets(path, func(each func(sheet.Sheet) error) error { return each(sheet.Text(data, l.headerTest())) })
}
