package local

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/railcheck/railcheck/collectors/internal/parse/lldp"
)

// tap is a packet socket that is only ever read.
type tap struct{ *os.File }

// openTap takes every protocol and filters in the kernel, as tcpdump does. A socket for LLDP alone
// would miss the frames of a port that belongs to a bond or a virtual switch.
func openTap(interfaces []int) (tap, error) {
	fd, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return tap{}, err
	}
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_H | unix.BPF_ABS, K: 12},
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: lldp.EtherType, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: largestFrame},
		{Code: unix.BPF_RET | unix.BPF_K},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	err = unix.SetsockoptSockFprog(fd, unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &program)
	if err == nil {
		err = unix.Bind(fd, &unix.SockaddrLinklayer{Protocol: binary.NativeEndian.Uint16([]byte{0, unix.ETH_P_ALL})})
	}
	if err != nil {
		return tap{}, errors.Join(err, unix.Close(fd))
	}
	for _, index := range interfaces {
		// A NIC drops the frames of a group that nobody has joined. Closing the socket leaves the group.
		group := unix.PacketMreq{Ifindex: int32(index), Type: unix.PACKET_MR_MULTICAST, Alen: uint16(len(lldp.NearestBridge))}
		copy(group.Address[:], lldp.NearestBridge)
		_ = unix.SetsockoptPacketMreq(fd, unix.SOL_PACKET, unix.PACKET_ADD_MEMBERSHIP, &group) // such a port is reported as silent
	}
	return tap{os.NewFile(uintptr(fd), "lldp")}, nil
}

const largestFrame = 9216

// listen hands over each frame that arrives, with its interface's index, until the time is up or ctx ends.
func (t tap) listen(ctx context.Context, period time.Duration, each func(index int, frame []byte)) error {
	conn, err := t.SyscallConn()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, period)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = t.SetReadDeadline(time.Now()) }) // fails only once the socket is closed
	frame := make([]byte, largestFrame)
	for {
		var (
			size    int
			from    unix.Sockaddr
			failure error
		)
		err := conn.Read(func(fd uintptr) bool {
			size, from, failure = unix.Recvfrom(int(fd), frame, 0)
			return !errors.Is(failure, unix.EAGAIN)
		})
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return nil
		}
		if err := errors.Join(err, failure); err != nil {
			return err
		}
		if link, ok := from.(*unix.SockaddrLinklayer); ok && link.Pkttype != unix.PACKET_OUTGOING {
			each(link.Ifindex, frame[:size])
		}
	}
}
