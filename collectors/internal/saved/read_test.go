package saved

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/internal/facttest"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

type files map[string]string

func lldp(peer string) string {
	return "lldp.swp1.via=LLDP\nlldp.swp1.chassis.name=" + peer + "\nlldp.swp1.port.ifname=rail0\n"
}

func (tree files) write(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "hall")
	for name, content := range tree {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Nothing fails in writing an archive to memory.
func (tree files) zip() string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		member, _ := w.Create(name)
		_, _ = io.WriteString(member, tree[name])
	}
	_ = w.Close()
	return out.String()
}

func (tree files) tar() string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(tree[name])), ModTime: time.Unix(1e9, 0)})
		_, _ = io.WriteString(w, tree[name])
	}
	_ = w.Close()
	return out.String()
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func read(t *testing.T, path string, opts Options) Result {
	t.Helper()
	opts.Limits = DefaultLimits
	results, err := Read(t.Context(), []string{path}, opts)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// want takes "filed as/own name>peer" for each reading, and words of each warning.
func want(t *testing.T, got Result, readings string, warnings ...string) {
	t.Helper()
	var seen []string
	for _, r := range got.Readings {
		text := r.FiledAs + "/" + r.Name
		for _, n := range r.Neighbors {
			text += ">" + n.SystemName
		}
		seen = append(seen, text)
	}
	if strings.Join(seen, " ") != readings || len(got.Warnings) != len(warnings) {
		t.Fatalf("got %q, warnings %v\nwant %q, warnings %q", seen, got.Warnings, readings, warnings)
	}
	for i, words := range warnings {
		if !strings.Contains(got.Warnings[i].String(), words) {
			t.Errorf("warning %q, want %q", got.Warnings[i], words)
		}
	}
}

func TestFoldersAndArchivesAreFiledAlike(t *testing.T) {
	tree := files{
		"leaf01/lldp/out.txt": lldp("a"), "leaf02.lldp.txt": lldp("b"),
		"leaf03.txt.gz": gzipped(lldp("c")), ".git/x": "x", "__MACOSX/y": "y",
	}
	const all = "leaf01/>a leaf02/>b leaf03/>c"
	want(t, read(t, tree.write(t), Options{}), all)
	for _, archive := range []string{tree.zip(), tree.tar(), gzipped(tree.tar()), files{"inner.tgz": gzipped(tree.tar())}.zip()} {
		want(t, read(t, files{"attachment": archive}.write(t), Options{}), all)
	}
}

func TestTheFlagThenTheInventoryNameAPiece(t *testing.T) {
	folder := files{"192.0.2.7.txt": lldp("a")}.write(t)
	inventory := map[string]Row{"192.0.2.7": {Device: "leaf07"}}
	want(t, read(t, folder, Options{Inventory: inventory}), "leaf07/>a")
	want(t, read(t, folder, Options{Inventory: inventory, Device: "leaf09"}), "leaf09/>a")
}

func TestBadFilesAreNamedAndTheRestIsRead(t *testing.T) {
	got := read(t, files{
		"a1.lldp.txt": "", "b1.lldp.txt": "bash: lldpctl: command not found\n",
		"c1.txt": "Dear team,\n", "d1.png": "\x89PNG\x00\x00\x01\x02\x03\x04",
		"e1.xlsx": files{"[Content_Types].xml": ""}.zip(), "f1.zip": files{"x": lldp("x")}.zip()[:60], "g1.txt": lldp("g"),
		"h1.json": `{"format":"railcheck-snapshot/2"}`,
	}.write(t), Options{})
	want(t, got, "a1/ b1/ / g1/>g /", "a1.lldp.txt: it is empty", "b1.lldp.txt: this is an error message", "c1.txt: railcheck does not recognise",
		"d1.png: this is not text", "e1.xlsx: this is an Office", "f1.zip: the archive is cut short",
		"h1.json: the snapshot has format version 2")
	facttest.Check(t, got.Readings[1], "tables.neighbors.state=failed; tables.neighbors.failure.cause=unavailable")
}

func TestTerminalLogs(t *testing.T) {
	run := func(host, peer string) string {
		return "ops@" + host + ":~$ lldpctl -f keyvalue\n" + lldp(peer) + "ops@" + host + ":~$ \n"
	}
	for name, c := range map[string]struct {
		log, readings string
		warnings      []string
	}{
		"several devices": {run("leaf01", "a") + run("leaf02", "b"), "/leaf01>a /leaf02>b", nil},
		"one, unnamed":    {run("cumulus", "a"), "rack7/cumulus>a", nil},
		"asked again":     {run("leaf01", "a") + run("leaf02", "b") + run("leaf01", "c"), "/leaf01>c /leaf02>b", nil},
		"dialled":         {"ops@jump:~$ ssh leaf03\n" + run("cumulus", "a"), "leaf03/cumulus>a", nil},
		"two unnamed": {
			run("cumulus", "a") + "ops@cumulus:~$ exit\n" + run("cumulus", "b"), "/cumulus>a /cumulus>b", []string{
				"factory name", "factory name",
			},
		},
		"refused": {
			run("leaf01", "a") + "ops@leaf02:~$ lldpctl\nPermission denied\nops@leaf02:~$ ", "/leaf01>a /leaf02", []string{
				`line 6, "lldpctl"`,
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			want(t, read(t, files{"rack7.log": c.log}.write(t), Options{}), c.readings, c.warnings...)
		})
	}
}

func TestOutputCopiedFromAChat(t *testing.T) {
	want(t, read(t, files{"leaf01.txt": "```text\n" + lldp("a") + "```"}.write(t), Options{}), "leaf01/>a")
}

func TestTheContentsTimeGoesBeforeTheFiles(t *testing.T) {
	got := read(t, files{"x.tar": files{
		"a1.txt": lldp("a"), "b1.txt": "Script started on 2025-03-01 10:00:00+00:00\n" + lldp("b"),
	}.tar()}.write(t), Options{})
	facttest.Check(t, got.Readings[0], "time=2001-09-09T01:46:40Z; clock=file")
	facttest.Check(t, got.Readings[1], "time=2025-03-01T10:00:00Z; clock=content")
}

func TestASuppliedTable(t *testing.T) {
	got := read(t, files{
		"a.csv": "sep=;\r\nHall 2\r\n\r\nDevice;Local Port;Remote_System;Remote_Port\r\nleaf01;swp1;gpu01;0200.0000.0101\r\n",
		"b.csv": "device,port,oper,speed_mbps,crc_errors\nleaf01,swp1,UP,400000,\"1,204\"\n",
		"c.csv": "A title\ndevice,port,oper\nleaf01,swp1,up\nleaf01,swp2,sideways\n",
	}.write(t), Options{})
	want(t, got, "leaf01/>gpu01 leaf01/ /", `c.csv: row 4: "sideways"`)
	facttest.Check(t, got.Readings[0], "source.kind=user; tables.neighbors.state=partial\nswp1< port_id=02:00:00:00:01:01")
	facttest.Check(t, got.Readings[1], "swp1> oper=up; speed_mbps=400000; counters.crc_errors.value=1204; counters.rx_errors=")
}

func TestASuppliedTableKeepsWhatShowWrote(t *testing.T) {
	got := read(t, files{
		"a.csv": "device,local_port,remote_system,remote_port,remote_address,age_seconds,cut_off\n" +
			"leaf01,swp1,gpu0,rail0,,,TRUE\nleaf01,swp2,gpu02,rail0,192.0.2.2,40,\n",
	}.write(t), Options{})
	facttest.Check(t, got.Readings[0], "swp1< cut_off=true; age_seconds=\nswp2< cut_off=; address=192.0.2.2; age_seconds=40")
}

func TestAFoldersChecksumIsThatOfItsListing(t *testing.T) {
	listing := fmt.Sprintf("%x  leaf01/lldp.txt\n", sha256.Sum256([]byte(lldp("a"))))
	got := read(t, files{"leaf01/lldp.txt": lldp("a")}.write(t), Options{Checksums: true}).SHA256
	if got != fmt.Sprintf("%x", sha256.Sum256([]byte(listing))) {
		t.Error(got)
	}
}

func TestAMembersNameWritesNothingAndReachesNoTerminal(t *testing.T) {
	tree := files{"../../escaped1.txt": lldp("a"), "/abs\x1b[2J.txt": "x"}
	for _, archive := range []string{tree.zip(), tree.tar()} {
		folder := files{"x": archive}.write(t)
		want(t, read(t, folder, Options{}), "escaped1/>a", `abs\x1b[2J.txt`)
		if beside, _ := filepath.Glob(filepath.Join(folder, "..", "*")); len(beside) != 1 {
			t.Errorf("found %q", beside)
		}
	}
}

func TestALinkToAFolderIsNotFollowed(t *testing.T) {
	folder := files{"leaf01.txt": lldp("a")}.write(t)
	link := filepath.Join(folder, "loop")
	_ = os.Symlink(folder, link) // Wine reports success, and makes nothing
	if _, err := os.Lstat(link); err != nil {
		t.Skip("this system makes no links:", err)
	}
	want(t, read(t, folder, Options{}), "leaf01/>a", "loop: this is a pipe, a device or a link")
}

func TestPastALimitComesARefusalThatCostsLittle(t *testing.T) {
	limits := Limits{FileBytes: 1 << 20, UnpackedBytes: 4 << 20, Files: 50, Nesting: 3}
	mebibyte := gzipped(strings.Repeat("a", 1<<20))
	many, heavy := files{}, files{}
	for i := range 60 {
		many[fmt.Sprint(i)], heavy[fmt.Sprint(i%10)] = "x", mebibyte
	}
	for _, c := range []struct{ content, words string }{
		{strings.Repeat("a", 1<<20+1), "limit of 1 MiB for one file"},
		{strings.Repeat(mebibyte, 4096), "limit of 1 MiB for one file"},
		{heavy.zip(), "unpack to more than the limit of 4 MiB"},
		{many.tar(), "limit of 50 files"},
		{gzipped(gzipped(gzipped(gzipped(lldp("a"))))), "limit of 3 layers"},
	} {
		path := filepath.Join(files{"big": c.content}.write(t), "big")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(t.Context(), []string{path}, Options{Limits: limits})
		runtime.ReadMemStats(&after)
		spent := (after.TotalAlloc - before.TotalAlloc) >> 20
		if err == nil || !strings.Contains(err.Error(), c.words) || spent > 128 {
			t.Errorf("got %v after allocating %d MiB, want %q", err, spent, c.words)
		}
	}
}

func TestASmallArchiveCannotUnpackToMuch(t *testing.T) {
	text := strings.Repeat("a", 24<<20)
	for _, archive := range []string{gzipped(text), files{"a": text}.zip(), files{"a.gz": gzipped(text)}.tar()} {
		_, err := Read(t.Context(), []string{files{"small": archive}.write(t)}, Options{Limits: DefaultLimits})
		if err == nil || !strings.Contains(err.Error(), "200 times its size") {
			t.Errorf("%d bytes give %v", len(archive), err)
		}
	}
}

// FuzzContent covers archives, logs and tables, and the way from any text to every platform's parser.
func FuzzContent(f *testing.F) {
	tree := files{"leaf01/lldp.txt": lldp("a")}
	for _, seed := range []string{
		tree.zip(), gzipped(tree.tar()), "ops@leaf01:~$ lldpctl\n" + lldp("a") + "ops@leaf01:~$ ",
		"device,local_port,remote_system,remote_port\nleaf01,swp1,gpu01,rail0\n",
		"device,port,oper,mtu,pre_fec_ber\nleaf01,swp1,up,9000,1e-9\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		r := &reader{ctx: t.Context(), formats: layouts()}
		r.Limits = Limits{FileBytes: 1 << 20, UnpackedBytes: 4 << 20, Files: 100, Nesting: 3}
		var root node
		r.content(&root, strings.NewReader(content), file{location: "leaf01.txt", name: "leaf01.txt"})
		_ = r.work.Wait()
		var got Result
		root.gather(&got)
		if said := fmt.Sprint(got.Warnings); strings.Contains(said, "a bug worth reporting") {
			t.Error(said)
		}
		if err := (&snapshot.Snapshot{Readings: got.Readings}).Write(io.Discard); err != nil {
			t.Error(err)
		}
	})
}
