// Command loadgen draws requests for a key-value store on many goroutines: Zipf keys, with
// payloads of random bytes. The store grows as it runs. One seed gives the same requests
// whatever the number of goroutines.
package main

import (
	"crypto/sha256"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/dist"
)

// A workload has a fixed number of clients, which any number of goroutines can play.
type workload struct {
	seed                       uint64
	clients, rounds, perRound  int
	firstKeys, newKeysPerRound int64
}

// keysIn returns the law of a round. Building it takes constant time. The seed is also the key
// of the scramble, so all clients share their hot keys. Those stay nearly all in place as
// the store grows, until it passes a power of two.
func (w workload) keysIn(round int) (*dist.ZipfKeys[int64], error) {
	return dist.NewZipfKeys(w.firstKeys+int64(round)*w.newKeysPerRound, 0.99, 0, w.seed)
}

// play sends one client's requests. Each thing that it draws has a child generator of its own,
// so that a change to the payloads would leave the keys as they are.
func (w workload) play(client int, send func(round int, key int64, payload []byte)) error {
	own := parand.New(w.seed).Split(uint64(client))
	forKeys, bytes := own.Split(0), own.Split(1).Reader()
	lengths, err := dist.NewGeometric[int](1.0 / 100)
	if err != nil {
		return err
	}
	length, payload := parand.NewSampler(own.Split(2), lengths), make([]byte, 1024)
	for round := range w.rounds {
		keys, err := w.keysIn(round)
		if err != nil {
			return err
		}
		key := parand.NewSampler(forKeys, keys)
		for range w.perRound {
			filled := payload[:min(length.Next(), len(payload))]
			if _, err := io.ReadFull(bytes, filled); err != nil {
				return err
			}
			send(round, key.Next(), filled)
		}
	}
	return nil
}

// digest plays every client, and returns a hash of all that they send.
func (w workload) digest(goroutines int) (string, error) {
	var group errgroup.Group
	group.SetLimit(goroutines)
	all := make([]byte, sha256.Size*w.clients)
	for client := range w.clients {
		group.Go(func() error {
			hash, header := sha256.New(), make([]byte, 8)
			err := w.play(client, func(_ int, key int64, payload []byte) {
				binary.LittleEndian.PutUint64(header, uint64(key))
				hash.Write(header)
				hash.Write(payload)
			})
			copy(all[sha256.Size*client:], hash.Sum(nil))
			return err
		})
	}
	err := group.Wait()
	return fmt.Sprintf("%x", sha256.Sum256(all)), err
}

func main() {
	seed := flag.Uint64("seed", 42, "the seed")
	goroutines := flag.Int("goroutines", runtime.GOMAXPROCS(0), "how many play the clients")
	flag.Parse()
	w := workload{seed: *seed, clients: 64, rounds: 10, perRound: 10_000, firstKeys: 600_000, newKeysPerRound: 40_000}
	digest, err := w.digest(max(*goroutines, 1))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d requests, SHA-256 %s\n", w.clients*w.rounds*w.perRound, digest)
}
