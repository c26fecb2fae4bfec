package lanelayout

import (
	"reflect"
	"unsafe"

	"github.com/parand-go/parand/curand/internal/conversions"
	"github.com/parand-go/parand/dist"
	"github.com/parand-go/parand/internal/backend/device"
	"github.com/parand-go/parand/internal/backend/driver"
	"github.com/parand-go/parand/internal/backend/fillcode"
	"github.com/parand-go/parand/internal/sequence/prng"
)

// Device is the lanes' states in a device's memory.
type Device struct {
	memory device.Region
	// When several threads share a lane, they read one copy and write the other.
	states, spare driver.Pointer
	argument      reflect.Value
	last          *device.Queue // that used them
}

// SeedMTOnHost is for tests whose device is a host, on which its kernel would take hours.
var SeedMTOnHost bool

// Set makes the states for a position, on a queue. It keeps its memory if that is enough,
// since freeing it would wait for the whole context.
func (d *Device) Set(l *Layout, p *Position, q *device.Queue) (err error) {
	var image []byte
	var argument any = new(uint64) // for a kernel that needs none
	size, copies := 0, 1
	switch l.Engine {
	case XORWOW:
		image, argument, copies = device.BytesOf(l.xorwowStates(p)), prng.XORWOWLeaps(), 2
	case MRG32k3a:
		image, argument, copies = device.BytesOf(l.mrgStates(p)), prng.MRG32k3aLeaps(), 2
	case Philox:
		image, copies = device.BytesOf(l.philoxStates(p)), 2
	case MTGP32:
		states := l.mtgpStates(p)
		for i := range states {
			image = append(image, device.BytesOf(states[i].Window())...)
		}
		argument = &prng.MTGPLanes{Sets: l.Sets}
	case MT19937:
		if size = 4 * mtWords * l.Lanes; SeedMTOnHost {
			states := l.mtStates(p)
			for i := range states {
				image = append(image, device.BytesOf(states[i].words[:])...)
			}
		}
	}
	size = max(size, len(image))
	if d.memory.Length < copies*size {
		if err := d.Close(); err != nil {
			return err
		}
		if d.memory, err = q.Device.Alloc("allocate a generator's state", copies*size, 1); err != nil {
			d.memory = device.Region{}
			return err
		}
	}
	return q.Do("set a generator's state", func(s device.Session) error {
		if err := s.After(d.last); err != nil {
			return err
		}
		d.states, d.spare, d.argument, d.last = d.memory.Start, d.memory.Start+driver.Pointer(size), reflect.ValueOf(argument).Elem(), q
		if image != nil {
			return s.CopyToDevice(d.states, image)
		}
		launch := fillcode.FindEngine(string(MT19937)).Untempered(uint64(d.states), uint64(l.Lanes), mtWords)
		return s.Run(launch, reflect.ValueOf(l.mtOrigin(p, 0).SubsequenceJob()).Elem())
	}, d.memory.Memory)
}

// Close waits for queued work and frees the states.
func (d *Device) Close() error {
	if d == nil {
		return nil
	}
	return d.memory.Memory.Close()
}

// Queue queues on a device what [Host.Fill] does on the host.
func Queue[T dist.Number](l *Layout, p *Position, d *Device, dst device.Region, m conversions.Map[T]) error {
	return dst.Do("generate", func(s device.Session) error {
		if dst.Length == 0 {
			return nil
		}
		if err := s.After(d.last); err != nil {
			return err
		}
		d.last = dst.Queue
		c := l.cell(m.Words, m.Values)
		if p.hasSpare(c) { // any conversion moves a lane by its words
			drop := fillcode.LaneJob{FirstLane: uint64(p.lane), Skip: 1, End: 1}
			for range p.begun.words {
				if err := launch(s, l, d, drop, conversions.Words()); err != nil {
					return err
				}
			}
			p.advance(l, p.begun, 2)
		}
		for rest := dst; rest.Length > 0; {
			n := s.Part(uint64(rest.Length), 1)
			job := fillcode.LaneJob{
				Out: uint64(rest.Start), FirstLane: uint64(p.lane), Skip: uint64(p.within), End: uint64(p.within) + n,
				Row: p.leastWords() % mtWords / 8,
			}
			if err := launch(s, l, d, job, m); err != nil {
				return err
			}
			p.advance(l, c, job.End)
			rest = rest.Slice(int(n), rest.Length)
		}
		return nil
	}, d.memory.Memory)
}

func launch[T dist.Number](s device.Session, l *Layout, d *Device, job fillcode.LaneJob, m conversions.Map[T]) error {
	job.Lanes, job.Seed, job.States, job.NextStates = uint64(l.Lanes), l.Seed, uint64(d.states), uint64(d.spare)
	sampler := m.Value()
	id := fillcode.LanesID(string(l.Engine), sampler.Type().Name(), int(unsafe.Sizeof(T(0))))
	planned, swaps := job.Plan(id, uint64(l.cell(m.Words, m.Values).values))
	if err := s.Run(planned, sampler, d.argument); err != nil {
		return err
	}
	if swaps {
		d.states, d.spare = d.spare, d.states
	}
	return nil
}
