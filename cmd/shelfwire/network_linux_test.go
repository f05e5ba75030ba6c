package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/shelfwire/shelfwire/internal/testkit/hubtest"
)

// A weather is what a wire does to the frames that go one way. Uneven delays also reorder them.
type weather struct {
	loss      float64
	mostDelay time.Duration
}

var (
	fair   = &weather{}
	foul   = &weather{loss: 0.1, mostDelay: 60 * time.Millisecond}
	parted = &weather{loss: 1}
)

// A wire carries frames between two veth pairs. It does the work of netem, which many kernels lack.
type wire struct {
	toHub, toSite atomic.Pointer[weather]
	dropped       atomic.Int64
}

func (w *wire) set(toHub, toSite *weather) {
	w.toHub.Store(toHub)
	w.toSite.Store(toSite)
}

func (w *wire) carry(from, to *os.File, now *atomic.Pointer[weather], random *rand.Rand) {
	buffer := make([]byte, 1<<17)
	for {
		size, err := from.Read(buffer)
		if err != nil {
			return
		}
		frame, weather := slices.Clone(buffer[:size]), now.Load()
		switch {
		case random.Float64() < weather.loss:
			w.dropped.Add(1)
		case weather.mostDelay == 0:
			_, _ = to.Write(frame) // a failure is one more loss
		default:
			time.AfterFunc(time.Duration(random.Int64N(int64(weather.mostDelay))), func() { _, _ = to.Write(frame) })
		}
	}
}

// openDevice reads and writes the frames of one of the test's own devices.
func openDevice(t *testing.T, name string) *os.File {
	device, err := net.InterfaceByName(name)
	hubtest.Must(t, err)
	socket, err := unix.Socket(unix.AF_PACKET, unix.SOCK_RAW|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	hubtest.Must(t, err)
	// A veth leaves checksums undone, and this header carries the note of that.
	hubtest.Must(t, unix.SetsockoptInt(socket, unix.SOL_PACKET, unix.PACKET_VNET_HDR, 1))
	everyProtocol := binary.NativeEndian.Uint16([]byte{0, unix.ETH_P_ALL})
	hubtest.Must(t, unix.Bind(socket, &unix.SockaddrLinklayer{Protocol: everyProtocol, Ifindex: device.Index}))
	file := os.NewFile(uintptr(socket), name)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// hubAddress is in the test's own namespace, which has no way out.
const hubAddress = "10.0.0.1"

// startFarSite starts a site in a namespace of its own. It reaches the hub by a wire, and the test reaches it by a plain veth.
func startFarSite(t *testing.T, number int) (*process, *wire) {
	numbered := strings.NewReplacer("#", fmt.Sprint(number), "HUB", hubAddress).Replace
	for line := range strings.Lines(numbered(`netns add site#
		link add hub# type veth peer name hub#-wire
		link add site#-wire type veth peer name uplink netns site#
		link add control# type veth peer name control netns site#
		link set hub#-wire arp off up
		link set site#-wire arp off up
		address add 10.1.#.1/24 dev hub#
		address add 10.2.#.1/24 dev control#
		link set hub# up
		link set control# up
		-n site# address add 10.1.#.2/24 dev uplink
		-n site# address add 10.2.#.2/24 dev control
		-n site# link set uplink up
		-n site# link set control up
		-n site# route add HUB via 10.1.#.1`)) {
		commandOf(t, "ip", strings.Fields(line)...)
	}
	w := &wire{}
	w.set(fair, fair)
	hubEnd, siteEnd := openDevice(t, numbered("hub#-wire")), openDevice(t, numbered("site#-wire"))
	go w.carry(hubEnd, siteEnd, &w.toSite, rand.New(rand.NewPCG(*faultSeed, uint64(2*number))))
	go w.carry(siteEnd, hubEnd, &w.toHub, rand.New(rand.NewPCG(*faultSeed, uint64(2*number+1))))

	site := newServer(t, "shelfwire", numbered("10.2.#.2:8080"), newData(t, ""))
	site.within = []string{"ip", "netns", "exec", numbered("site#")}
	site.start(t)
	site.awaitReady(t)
	return site, w
}

func TestSitesConvergeAcrossABadNetwork(t *testing.T) {
	isolate(t, syscall.CLONE_NEWNET, []string{"ip"}, func() {
		// This keeps the names of the namespaces from the rest of the machine.
		hubtest.Must(t, unix.Mount("tmpfs", "/run", "tmpfs", 0, ""))
		commandOf(t, "ip", "link", "set", "lo", "up")
		commandOf(t, "ip", "address", "add", hubAddress, "dev", "lo")
		w := newWorkload(t, t.TempDir())
		hub := newServer(t, "shelfwire", hubAddress+":8080", newData(t, ""), "--config", w.config)
		hub.restartAs(t, "shelfwire")
		first, firstWire := startFarSite(t, 1)
		second, secondWire := startFarSite(t, 2)
		w.prepare(hub, first, second)
		w.begin()

		// Each wire in turn parts both ways or one way, while the other is foul.
		wires, sites := []*wire{firstWire, secondWire}, []*process{first, second}
		random := rand.New(rand.NewPCG(*faultSeed, 0))
		for i := range *faults {
			wires[(i+1)%2].set(foul, foul)
			ways := [][2]*weather{{parted, parted}, {foul, parted}, {parted, foul}}[i%3]
			wires[i%2].set(ways[0], ways[1])
			site := sites[i%2]
			submitted := M{"id": site.Publish(t, "From a site")}
			// Its editor gives up waiting, and asks again later.
			waiting, cancel := context.WithTimeout(t.Context(), time.Second)
			site.acknowledges(waiting, submitNode, submitted)
			cancel()
			w.from.publish()
			w.awaitSteps(20 + random.IntN(60))
			wires[i%2].set(foul, foul)
			hubtest.Eventually(t, "the site takes the submission", func() bool { return site.acknowledges(t.Context(), submitNode, submitted) })
			site.Update(t, submitted["id"].(string), M{"status": false})
		}
		for i, wire := range wires {
			wire.set(fair, fair)
			t.Logf("wire %d dropped %d frames", i+1, wire.dropped.Load())
			if wire.dropped.Load() == 0 {
				t.Error("nothing went by the wire")
			}
		}
		w.finish()
		hubtest.Eventually(t, "each submission has come once", func() bool {
			return hub.Do(t, `{ submissions(first: 500) { nodes { id } } }`, nil).Get("submissions.nodes.#").Int() == int64(*faults)
		})
	})
}

const submitNode = `mutation($id: ID!) { submitNode(id: $id) { state } }`
