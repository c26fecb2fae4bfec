package parand

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// The layout of saved state is in docs/values.md.
const (
	stateTag     = "parand"
	stateVersion = 1
	engineName   = "philox4x32-10"
)

// MarshalBinary saves the engine, seed, stream and position. Every later release
// loads the result, on any machine.
func (g *Generator) MarshalBinary() ([]byte, error) {
	state := append([]byte(stateTag), stateVersion, byte(len(engineName)))
	state = append(state, engineName...)
	for _, field := range []uint64{g.sequence.seed, g.sequence.stream, g.position} {
		state = binary.LittleEndian.AppendUint64(state, field)
	}
	return binary.LittleEndian.AppendUint32(state, crc32.ChecksumIEEE(state)), nil
}

// UnmarshalBinary loads what [Generator.MarshalBinary] saved. g keeps its limit
// on threads, and on an error everything else.
func (g *Generator) UnmarshalBinary(state []byte) error {
	rest, tagged := bytes.CutPrefix(state, []byte(stateTag))
	if !tagged || len(rest) == 0 {
		return errors.New("parand: not the saved state of a generator")
	}
	if rest[0] != stateVersion {
		return fmt.Errorf("parand: saved state has version %d, and this release reads version %d", rest[0], stateVersion)
	}
	const fieldBytes, checkBytes = 3 * 8, 4
	checked := len(state) - checkBytes
	if len(rest) < 2 || len(rest) != 2+int(rest[1])+fieldBytes+checkBytes ||
		crc32.ChecksumIEEE(state[:checked]) != binary.LittleEndian.Uint32(state[checked:]) {
		return errors.New("parand: saved state is damaged: its length or checksum is wrong")
	}
	engine, fields := rest[2:2+int(rest[1])], state[checked-fieldBytes:]
	if string(engine) != engineName {
		return fmt.Errorf("parand: saved state is for engine %q, which this release lacks", engine)
	}
	g.sequence = sequence{binary.LittleEndian.Uint64(fields), binary.LittleEndian.Uint64(fields[8:])}
	g.cache.length = 0
	g.Seek(binary.LittleEndian.Uint64(fields[16:]))
	return nil
}
