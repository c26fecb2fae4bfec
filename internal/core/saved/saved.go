// Package saved is the one format of saved state. docs/values.md describes it.
package saved

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

const (
	tag        = "parand"
	version    = 1
	checkBytes = 4
)

// Marshal frames fields under a name that says what they mean.
func Marshal(name string, fields ...uint64) []byte {
	state := append(append([]byte(tag), version, byte(len(name))), name...)
	for _, field := range fields {
		state = binary.LittleEndian.AppendUint64(state, field)
	}
	return binary.LittleEndian.AppendUint32(state, crc32.ChecksumIEEE(state))
}

// Unmarshal undoes Marshal.
func Unmarshal(state []byte) (name string, fields []uint64, err error) {
	rest, tagged := bytes.CutPrefix(state, []byte(tag))
	if !tagged || len(rest) == 0 {
		return "", nil, errors.New("not the saved state of anything in parand")
	}
	if rest[0] != version {
		return "", nil, fmt.Errorf("saved state has version %d, and this release reads version %d", rest[0], version)
	}
	checked := len(state) - checkBytes
	if len(rest) < 2+checkBytes || crc32.ChecksumIEEE(state[:checked]) != binary.LittleEndian.Uint32(state[checked:]) {
		return "", nil, ErrDamaged
	}
	nameBytes, body := int(rest[1]), rest[2:len(rest)-checkBytes]
	if len(body) < nameBytes || (len(body)-nameBytes)%8 != 0 {
		return "", nil, ErrDamaged
	}
	for at := nameBytes; at < len(body); at += 8 {
		fields = append(fields, binary.LittleEndian.Uint64(body[at:]))
	}
	return string(body[:nameBytes]), fields, nil
}

// ErrDamaged reports state that Marshal cannot have written.
var ErrDamaged = errors.New("saved state is damaged: its length, checksum or content is wrong")

// Fields is Unmarshal for state that must have the given name.
func Fields(state []byte, want string) ([]uint64, error) {
	name, fields, err := Unmarshal(state)
	if err == nil && name != want {
		err = fmt.Errorf("saved state is of a %q, want a %q", name, want)
	}
	return fields, err
}
