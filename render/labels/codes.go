package labels

import (
	"runtime"
	"slices"
	"sync"

	qr "github.com/piglig/go-qr"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/pdf"
)

const labelsInBatch = 256

// codeQueue makes QR codes on every core, ahead of the labels that are being drawn.
// It holds a function for each batch of labels, which makes the batch's codes once.
type codeQueue []func() ([]*pdf.Grid, error)

func newCodeQueue(labels []plugLabel) codeQueue {
	var q codeQueue
	for batch := range slices.Chunk(labels, labelsInBatch) {
		q = append(q, sync.OnceValues(func() ([]*pdf.Grid, error) { return qrCodes(batch) }))
	}
	return q
}

// code gives the code of a label. The labels must be asked for in order.
func (q codeQueue) code(label int) (*pdf.Grid, error) {
	batch, place := label/labelsInBatch, label%labelsInBatch
	if place == 0 {
		clear(q[max(batch-1, 0):batch]) // the last batch has been drawn
		for _, ahead := range q[batch+1 : min(batch+1+2*runtime.GOMAXPROCS(0), len(q))] {
			go ahead() //nolint:errcheck // whoever asks for one of its codes gets the error
		}
	}
	codes, err := q[batch]()
	if err != nil {
		return nil, err
	}
	return codes[place], nil
}

// qrCodes gives the two ends of a cable one code.
func qrCodes(labels []plugLabel) ([]*pdf.Grid, error) {
	codes := make([]*pdf.Grid, len(labels))
	for i := range labels {
		text := labels[i].code()
		if i > 0 && text == labels[i-1].code() {
			codes[i] = codes[i-1]
			continue
		}
		code, err := qrCode(text)
		if err != nil {
			return nil, message.Error("labels.too-long", "place", labels[i].link.Source.Text())
		}
		codes[i] = pdf.NewGrid(code.Size(), code.Module)
	}
	return codes, nil
}

// qrCode always uses the first mask. Trying all eight for the most even pattern would take seven times as long, and most of
// the time of a run. It gains nothing: of 2,400 turned and blurred codes, ZXing read 2,256 with this mask and 2,229 with the best.
func qrCode(text string) (*qr.QrCode, error) {
	const mask = 0
	segments, err := qr.MakeSegments(text)
	if err != nil {
		return nil, err
	}
	return qr.EncodeSegments(segments, qr.Medium, qr.MinVersion, qr.MaxVersion, mask, true)
}
