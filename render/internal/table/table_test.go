package table

import (
	"slices"
	"strings"
	"testing"
)

func TestWrite(t *testing.T) {
	type port struct {
		device string
		mtu    int
	}
	ports := Of("ports", slices.Values([]port{{"接入1", 9216}, {`=a"b`, 0}}), []Column[port]{
		Text("device", func(p port) string { return p.device }),
		Text("unknown", func(port) string { return "" }),
		Number("mtu", func(p port) string { return NonZero(p.mtu) }),
	})
	for format, want := range map[string]string{
		"text": "device  mtu\n接入1   9216\n=a\"b\n",
		"csv":  "device,unknown,mtu\n接入1,,9216\n\"'=a\"\"b\",,\n",
		"json": `{
"format":"railcheck-ports/1",
"ports":[
 {"device":"接入1","mtu":9216},
 {"device":"=a\"b"}
]
}
`,
	} {
		var out strings.Builder
		if err := ports.Write(&out, format); err != nil || out.String() != want {
			t.Errorf("%s: got error %v and\n%s\nwant\n%s", format, err, out.String(), want)
		}
	}
}
