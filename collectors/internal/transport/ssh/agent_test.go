package ssh

import (
	"crypto/ed25519"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/railcheck/railcheck/internal/pace"
)

// hangingAgent signs once for each value that it is sent.
type hangingAgent struct {
	agent.Agent
	turns chan bool
}

func (a hangingAgent) Sign(key ssh.PublicKey, data []byte) (*ssh.Signature, error) {
	<-a.turns
	return a.Agent.Sign(key, data)
}

func TestAnIdleAgentIsKeptAndAHungOneIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Second) // for the clock to stop
		users := hangingAgent{agent.NewKeyring(), make(chan bool, 1)}
		defer close(users.turns)
		if err := users.Add(agent.AddedKey{PrivateKey: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}); err != nil {
			t.Fatal(err)
		}
		near, far := net.Pipe()
		go func() { _ = agent.ServeAgent(users, far) }()
		a := &keyAgent{clock: pace.NewClock(func() {})}
		key := a.listKeys(near)[0].(ssh.AlgorithmSigner)

		time.Sleep(10 * agentTimeout)
		users.turns <- true
		if _, err := key.SignWithAlgorithm(nil, []byte("login"), ssh.KeyAlgoED25519); err != nil {
			t.Errorf("after a pause between logins: %v", err)
		}
		start := time.Now()
		_, err := key.SignWithAlgorithm(nil, []byte("login"), ssh.KeyAlgoED25519)
		if waited := time.Since(start); err == nil || waited.Round(time.Second) != agentTimeout {
			t.Errorf("a hung agent gave %v after %v", err, waited)
		}
	})
}
