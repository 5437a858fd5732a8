package snmp

import (
	"errors"
	"net"
	"os"
	"time"

	"github.com/gosnmp/gosnmp"

	"github.com/railcheck/railcheck/internal/pace"
)

// socket measures gosnmp's wait for each reply by the paced clock. By the wall clock, a busy machine would use up
// the retries while the reply lay in the socket.
type socket struct {
	*net.UDPConn
	agent *gosnmp.GoSNMP
	wait  *pace.Timer
}

// paceSocket replaces the socket of an agent that has connected.
func paceSocket(agent *gosnmp.GoSNMP) *socket {
	s := &socket{agent.Conn.(*net.UDPConn), agent, pace.Process.AfterFunc(agent.Timeout, func() {})}
	agent.Conn = s
	return s
}

// SetDeadline is called before each try. No try is shorter than the first, even if its deadline got here late.
func (s *socket) SetDeadline(deadline time.Time) error {
	s.wait.Reset(max(s.agent.Timeout, time.Until(deadline)))
	return nil
}

func (s *socket) ReadFrom(p []byte) (int, net.Addr, error) {
	const shortestWait = 5 * time.Millisecond
	for {
		if err := s.SetReadDeadline(time.Now().Add(max(s.wait.Left(), shortestWait))); err != nil {
			return 0, nil, err
		}
		n, from, err := s.UDPConn.ReadFrom(p)
		if s.wait.Left() == 0 || !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, from, err
		}
	}
}

func (s *socket) Close() error {
	s.wait.Stop()
	return s.UDPConn.Close()
}
