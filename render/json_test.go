package render

import (
	"encoding/json"
	"io"
	"reflect"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify/report"
)

// fillJSONFields sets every field that encoding/json would write, including any that a cable gains later.
func fillJSONFields(t *testing.T, v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
	case reflect.Int:
		v.SetInt(7)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillJSONFields(t, v.Elem(), text)
	case reflect.Struct:
		if at, ok := v.Addr().Interface().(*time.Time); ok {
			*at = time.Date(2026, 3, 4, 10, 0, 0, 5000, time.FixedZone("", 8*3600))
			return
		}
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
				fillJSONFields(t, v.Field(i), text+field.Name)
			}
		}
	default:
		t.Fatalf("teach appendCable and this test about %s", v.Type())
	}
}

func decodedJSON(t *testing.T, data []byte) (value map[string]any) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func TestAppendCableAgreesWithEncodingJSON(t *testing.T) {
	cables := []report.Cable{{}, {Link: &plan.Link{}}, {Link: &plan.Link{Source: plan.Source{Row: 3}}}}
	for _, text := range []string{"", scene.HostileName("x"), "端口\x7f\xff"} {
		c := report.Cable{Link: &plan.Link{Label: text}, Detail: message.New("report.rack", "rack", text)}
		fillJSONFields(t, reflect.ValueOf(&c).Elem(), text)
		fillJSONFields(t, reflect.ValueOf(&c.Link.Source).Elem(), text)
		cables = append(cables, c)
	}
	for _, c := range cables {
		shape := struct {
			report.Cable
			Detail string      `json:"detail,omitempty"`
			Label  string      `json:"label,omitempty"`
			Source plan.Source `json:"source,omitzero"`
		}{Cable: c, Detail: c.Detail.In("zh")}
		if c.Link != nil {
			shape.Label, shape.Source = c.Link.Label, c.Link.Source
		}
		want, err := json.Marshal(shape)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(decodedJSON(t, want), decodedJSON(t, appendCable(nil, &c, "zh"))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestJSONHasEveryFieldOfAReportAndNoNull(t *testing.T) {
	r := &report.Report{Time: time.Unix(1, 0), Drift: &report.Period{}}
	fields, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	got := decodedJSON(t, []byte(scene.Written(t, JSON, r, Options{})))
	for key := range decodedJSON(t, fields) {
		if got[key] == nil {
			t.Errorf("%q is missing or null", key)
		}
	}
}

func TestJSONDiffersByLanguageInWordsAlone(t *testing.T) {
	s := scene.Small(t, scene.HostileName)
	r := judged(t, s)
	english := decodedJSON(t, []byte(scene.Written(t, JSON, r, Options{})))
	chinese := decodedJSON(t, []byte(scene.Written(t, JSON, r, Options{Lang: "zh"})))
	words := cmp.FilterPath(func(p cmp.Path) bool {
		step, ok := p.Last().(cmp.MapIndex)
		return ok && map[string]bool{"message": true, "why": true, "detail": true, "title": true, "covers": true}[step.Key().String()]
	}, cmp.Ignore())
	if diff := cmp.Diff(english, chinese, words); diff != "" || cmp.Equal(english, chinese) {
		t.Errorf("want other words and nothing else:\n%s", diff)
	}
	first := english["cables"].([]any)[0].(map[string]any)
	if name := first["a"].(map[string]any)["device"]; name != s.Plan.Links[0].A.Device || english["format"] != "railcheck-report/1" {
		t.Errorf("the format is %q, and the first device %q", english["format"], name)
	}
}

func TestOutputsReportAFailedWrite(t *testing.T) {
	r := judged(t, scene.Small(t, nil))
	_, closed := io.Pipe()
	_ = closed.Close()
	for name, write := range map[string]func(io.Writer, *report.Report, Options) error{
		"text": Terminal, "JSON": JSON, "CSV": CSV, "JUnit": JUnit, "Prometheus": Prometheus,
	} {
		if write(closed, r, Options{}) == nil {
			t.Errorf("%s hid the error", name)
		}
	}
}
