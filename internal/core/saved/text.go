package saved

import (
	"encoding"
	"encoding/base64"
)

// Text returns the saved state of m in base64. Methods that save take their receiver by value,
// since JSON would write {} for a field that is no pointer.
func Text(m encoding.BinaryMarshaler) ([]byte, error) {
	state, err := m.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, state), err
}

// FromText undoes Text.
func FromText(u encoding.BinaryUnmarshaler, text []byte) error {
	state, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return ErrDamaged
	}
	return u.UnmarshalBinary(state)
}
