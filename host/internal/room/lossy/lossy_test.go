package lossy

import (
	"net"
	"slices"
	"testing"
	"time"
)

// survivors sends numbered packets through a link, and returns the numbers that come out, in order of number.
func survivors(t *testing.T, conditions Conditions) (numbers []byte) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	server, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(err)
	defer func() { _ = server.Close() }()
	link, err := Open(server.LocalAddr().String(), conditions)
	must(err)
	defer link.Close()
	player, err := net.Dial("udp", link.Address())
	must(err)
	defer func() { _ = player.Close() }()
	const sent = 100
	for number := range byte(sent) {
		_, err := player.Write([]byte{number})
		must(err)
	}
	for began := time.Now(); link.Carried.Load()+link.Lost.Load() < sent && time.Since(began) < time.Minute; {
		time.Sleep(time.Millisecond)
	}
	must(server.SetReadDeadline(time.Now().Add(time.Minute)))
	for range link.Carried.Load() {
		var number [1]byte
		_, err := server.Read(number[:])
		must(err)
		numbers = append(numbers, number[0])
	}
	slices.Sort(numbers)
	return numbers
}

func TestTheSeedDecidesWhichPacketsAreLost(t *testing.T) {
	conditions := Conditions{Delay: 10 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.3, Seed: 1}
	first, again := survivors(t, conditions), survivors(t, conditions)
	conditions.Seed++
	if other := survivors(t, conditions); len(first) < 55 || len(first) > 85 || !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("one seed let through %v and %v, and another %v", first, again, other)
	}
}
