package main

import (
	"bufio"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/railcheck/railcheck/internal/message"
)

func TestASlowStepIsShownOnATerminalAndThenErased(t *testing.T) {
	t.Setenv("TERM", "xterm")
	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("this machine gives no terminal: ", err)
	}
	defer screen.Close()
	if err := pty.Setsize(terminal, &pty.Winsize{Rows: 24, Cols: 80}); err != nil {
		t.Fatal(err)
	}
	a := &app{stderr: terminal, lang: message.Chinese}
	a.progress.showOn(terminal)
	a.startStep(message.New("progress.plan")).end()
	slow := a.startStep(message.New("progress.file", "file", "a\x1b[2J.pdf"))
	slow.advance(3, 4)

	shown := bufio.NewReader(screen)
	first, err := shown.ReadString('\n')
	if err != nil || !strings.Contains(first, `正在写入 a\x1b[2J.pdf 3 / 4 [===`) || strings.Contains(first, "规划") {
		t.Errorf("the first line is %q, %v", first, err)
	}
	a.tell(message.New("access.interrupted"))
	slow.end()
	if err := terminal.Close(); err != nil {
		t.Fatal(err)
	}
	rest, _ := io.ReadAll(shown) // a closed terminal ends with an error
	const erase = "\x1b[J"
	afterLastLine := string(rest[strings.LastIndex(string(rest), ".pdf")+1:])
	if strings.Count(string(rest), "已中断") != 1 || !strings.Contains(afterLastLine, erase) {
		t.Errorf("the remark is lost, or the line stays: %q", rest)
	}
}

func TestNoStepIsShownInAFile(t *testing.T) {
	t.Setenv("TERM", "xterm")
	log, err := os.CreateTemp(t.TempDir(), "log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	a := &app{stderr: log}
	a.progress.showOn(log)
	slow := a.startStep(message.New("progress.plan"))
	time.Sleep(progressDelay * 3 / 2)
	slow.end()
	if written, err := os.ReadFile(log.Name()); err != nil || len(written) > 0 {
		t.Errorf("got %q, %v", written, err)
	}
}
