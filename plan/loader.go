package plan

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan/internal/heading"
	"github.com/railcheck/railcheck/plan/internal/netbox"
)

// loader gathers the rows of every format into one plan.
type loader struct {
	Plan
	named    *heading.Named // what --columns says
	encoding textfile.Encoding
	headings heading.Reader
	index    map[string]int32  // of Devices, by name
	words    map[string]string // see keep
	// contradicted holds the device and field of each contradiction that has been reported.
	contradicted map[deviceFact]bool
	// secretTitles holds the titles of the columns that have been left out.
	secretTitles map[string]bool
	// faces marks, by index of Links, the ends that are ports of a patch panel.
	faces map[int][2]face
	// rears gives the rear port that each front port of a panel leads to.
	rears map[panelPort]rearPort
	// hasTables is set once a link has come from a sheet, whose columns may have been misread.
	hasTables bool
	// linksFromRanges counts the links that ranges of names stand for.
	linksFromRanges int
	// domains holds the values of a column of domains that names no end.
	domains []rowDomain
	// netBox holds NetBox's replies, which give links only once all have been read.
	netBox *netbox.Records
	// inFolder lets a file hold devices alone.
	inFolder bool

	linkFields   []field[Link]
	endFields    []field[End]
	deviceFields []field[Device]
}

func newLoader(opts LoadOptions) (*loader, error) {
	named, err := heading.ParseNamed(opts.Columns)
	if err != nil {
		return nil, err
	}
	encoding, err := textfile.ParseEncoding(opts.Encoding)
	if err != nil {
		return nil, err
	}
	return &loader{
		named:        named,
		encoding:     encoding,
		index:        map[string]int32{},
		words:        map[string]string{},
		contradicted: map[deviceFact]bool{},
		secretTitles: map[string]bool{},
		faces:        map[int][2]face{},
		rears:        map[panelPort]rearPort{},
		netBox:       netbox.NewRecords(),
		linkFields:   linkFields(),
		endFields:    endFields(),
		deviceFields: deviceFields(),
	}, nil
}

type deviceFact struct{ device, field string }

// full reports whether the plan has passed a limit, after which nothing more is added.
func (l *loader) full() bool {
	return len(l.Links) > maxRows || len(l.Problems) > maxRows || len(l.Devices) > maxRows || l.linksFromRanges > maxRanged
}

// keep copies a text out of its row, so that the row can be freed. The values that repeat are held once.
func (l *loader) keep(s string) string {
	const mostWords = 1 << 15
	kept, ok := l.words[s]
	if !ok {
		kept = strings.Clone(s)
		if len(l.words) < mostWords {
			l.words[kept] = kept
		}
	}
	return kept
}

func (l *loader) note(kind ProblemKind, reason string, source Source, text Text) {
	if !l.full() {
		l.Problems = append(l.Problems, Problem{Kind: kind, Reason: reason, Source: source, Message: text})
	}
}

func (l *loader) skip(reason string, source Source) {
	l.note(Skipped, reason, source, message.New("plan.skip-"+reason))
}

// device finds or adds a device. The pointer is good until the next call.
func (l *loader) device(name string) *Device {
	i, ok := l.index[name]
	if !ok {
		i = int32(len(l.Devices))
		name = strings.Clone(name)
		if len(l.Devices) == cap(l.Devices) {
			l.Devices = slices.Grow(l.Devices, len(l.Devices)) // append grows a long list by only a quarter
		}
		l.index[name] = i
		l.Devices = append(l.Devices, Device{Name: name})
	}
	return &l.Devices[i]
}

// describe sets a fact of a device, which many rows may state. It reports whether the text could be read.
func (l *loader) describe(d *Device, f *field[Device], text string, source Source) bool {
	held := f.get(d)
	if held == "" {
		return f.set(d, l.keep(text))
	}
	if held == text {
		return true
	}
	var other Device
	if !f.set(&other, text) {
		return false
	}
	// A row may give the unit of the port, which in a tall device is not the lowest.
	within := f.name == "u" && other.U > d.U && other.U < d.U+d.Height
	fact := deviceFact{d.Name, f.name}
	if within || strings.EqualFold(f.get(&other), held) || l.contradicted[fact] {
		return true
	}
	l.contradicted[fact] = true
	l.note(Conflict, "device-differs", source,
		message.New("plan.device-differs", "device", d.Name, "field", f.name, "first", held, "second", text))
	return true
}

// keepExtra stores the value of an unknown column. The first value of a key stays.
func (l *loader) keepExtra(extra *map[string]string, key, value string) {
	if *extra == nil {
		*extra = map[string]string{}
	}
	if _, held := (*extra)[key]; !held {
		(*extra)[key] = l.keep(value)
	}
}

// endColumns are the four columns that every link has. Lists of four names are in this order.
var endColumns = [4]string{"a_device", "a_port", "z_device", "z_port"}

func (l *Link) names() [4]string { return [4]string{l.A.Device, l.A.Port, l.Z.Device, l.Z.Port} }

// add appends a row's link, or one for each name of its ranges, and returns them. For a row that it refuses it returns none.
func (l *loader) add(link *Link) []Link {
	for side := range sides {
		end := link.end(side)
		end.Device, end.Port = sheet.Narrow(end.Device), sheet.Narrow(end.Port)
	}
	ranges, count, ok := l.expandRanges(link)
	if !ok {
		return nil
	}
	names, first := link.names(), len(l.Links)
	l.linksFromRanges += count
	for i := 0; i < max(count, 1) && !l.full(); i++ {
		for column, list := range ranges {
			if list != nil {
				names[column] = list[i%len(list)]
			}
		}
		for side := range sides {
			end := link.end(side)
			end.Device = l.device(names[2*side]).Name
			end.Port = l.keep(names[2*side+1])
		}
		l.Links = append(l.Links, *link)
	}
	return l.Links[first:]
}

// dropDevices removes the devices that drop picks.
func (l *loader) dropDevices(drop func(Device) bool) {
	l.Devices = slices.DeleteFunc(l.Devices, drop)
	clear(l.index)
	for i := range l.Devices {
		l.index[l.Devices[i].Name] = int32(i)
	}
}

// merge adds what one place says of a device to what is known of it.
func (l *loader) merge(given *Device, source Source) {
	d := l.device(given.Name)
	for i, f := range l.deviceFields {
		if text := f.get(given); text != "" {
			l.describe(d, &l.deviceFields[i], text, source)
		}
	}
	for key, value := range given.Extra {
		l.keepExtra(&d.Extra, key, value)
	}
}
