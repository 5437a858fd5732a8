package ssh

import (
	"io"
	"net"
	"os"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/railcheck/railcheck/internal/pace"
)

// agentTimeout leaves time to touch a hardware key.
const agentTimeout = 20 * time.Second

// keyAgent is one connection to the user's agent, made when it is first needed.
type keyAgent struct {
	signers func() []ssh.Signer
	socket  net.Conn
	clock   *pace.Clock

	mu sync.Mutex
	// pending counts the requests that have no answer yet. While there is one, silence is running.
	pending int
	silence *pace.Timer
}

func newAgent() *keyAgent {
	a := &keyAgent{clock: pace.Process}
	a.signers = sync.OnceValue(func() []ssh.Signer {
		path := os.Getenv("SSH_AUTH_SOCK")
		if path == "" {
			return nil
		}
		socket, err := net.DialTimeout("unix", path, agentTimeout)
		if err != nil {
			return nil // a variable left over from an earlier login is common, and other keys may do
		}
		return a.listKeys(socket)
	})
	return a
}

func (a *keyAgent) listKeys(socket net.Conn) []ssh.Signer {
	a.socket = socket
	a.addPending(1)
	defer a.addPending(-1)
	signers, _ := agent.NewClient(socket).Signers()
	for i, signer := range signers {
		signers[i] = agentKey{signer.(ssh.AlgorithmSigner), a}
	}
	return signers
}

// addPending gives up for good on an agent that has stopped answering, as a forwarded one does when its link drops.
// An agent that is asked nothing may be silent for any time.
func (a *keyAgent) addPending(count int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.silence != nil {
		a.silence.Stop()
	}
	a.pending += count
	if a.pending > 0 {
		a.silence = a.clock.AfterFunc(agentTimeout, a.close)
	}
}

func (a *keyAgent) holding(key ssh.PublicKey) ssh.Signer {
	if key == nil {
		return nil
	}
	for _, signer := range a.signers() {
		if sameKey(signer.PublicKey(), key) {
			return signer
		}
	}
	return nil
}

func (a *keyAgent) close() {
	if a.socket != nil {
		_ = a.socket.Close() // nothing is left to read
	}
}

// agentKey is a key that the agent signs with.
type agentKey struct {
	ssh.AlgorithmSigner
	agent *keyAgent
}

// SignWithAlgorithm is the method that a login calls.
func (k agentKey) SignWithAlgorithm(random io.Reader, data []byte, algorithm string) (*ssh.Signature, error) {
	k.agent.addPending(1)
	defer k.agent.addPending(-1)
	return k.AlgorithmSigner.SignWithAlgorithm(random, data, algorithm)
}
