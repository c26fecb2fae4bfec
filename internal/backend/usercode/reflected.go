package usercode

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
)

// Package compile works out the same two digests from the source, in its layout.go.

// Layout returns a digest of how a type lies in memory, as far as the kernel can
// tell: a struct counts with its size and the fields that the kernel uses.
func (k *Kernel) Layout(t reflect.Type) string { return Digest([]byte(k.describe(t, nil))) }

func (k *Kernel) describe(t reflect.Type, enclosing []reflect.Type) string {
	if slices.Contains(enclosing, t) {
		return "again"
	}
	switch enclosing = append(enclosing, t); t.Kind() {
	case reflect.Pointer:
		return "*" + k.describe(t.Elem(), enclosing)
	case reflect.Slice:
		return "[]" + k.describe(t.Elem(), enclosing)
	case reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), k.describe(t.Elem(), enclosing))
	case reflect.Struct:
		text := fmt.Sprint("{", t.Size())
		for field := range t.Fields() {
			if key := FieldKey(field.Name, field.Offset, t.Size()); k.Uses(key) {
				text += " " + key + ":" + k.describe(field.Type, enclosing)
			}
		}
		return text + "}"
	}
	if t.Kind() <= reflect.Float64 {
		return t.Kind().String()
	}
	return "other"
}

// TableDigest returns a digest of what the kernel can read of a package variable.
func (k *Kernel) TableDigest(variable reflect.Value) string {
	if err, isError := variable.Interface().(error); isError && variable.Kind() == reflect.Interface {
		return Digest([]byte(err.Error()))
	}
	return Digest(k.appendNumbers(nil, variable))
}

// appendNumbers gives each number 8 bytes. A slice starts with one more than its length, or 0 if it is nil.
func (k *Kernel) appendNumbers(to []byte, v reflect.Value) []byte {
	var number uint64
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			// Go does not store what a literal gives to a blank field.
			if field.Name != "_" && k.Uses(FieldKey(field.Name, field.Offset, v.Type().Size())) {
				to = k.appendNumbers(to, value)
			}
		}
		return to
	case kind == reflect.Array || kind == reflect.Slice && !v.IsNil():
		if kind == reflect.Slice {
			to = binary.LittleEndian.AppendUint64(to, uint64(v.Len())+1)
		}
		for i := range v.Len() {
			to = k.appendNumbers(to, v.Index(i))
		}
		return to
	case v.CanInt():
		number = uint64(v.Int())
	case v.CanUint():
		number = v.Uint()
	case v.CanFloat():
		number = math.Float64bits(v.Float())
	case (kind == reflect.Bool || kind == reflect.Pointer) && !v.IsZero():
		number = 1
	}
	return binary.LittleEndian.AppendUint64(to, number)
}
