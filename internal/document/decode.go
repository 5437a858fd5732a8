package document

import (
	"cmp"
	"encoding"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// Decode fills what into points to, and refuses a key that it has no field for. A field's key is its "yaml" tag,
// else its "json" tag, else its name in lower case; an embedded struct with no key adds its own fields.
// A null leaves a field as it is. Every error is an *Error, and none quotes a value, which may be a secret.
//
// The YAML library's decoder is not used, because its errors name Go types, quote values and are only in English.
func (n *Node) Decode(into any) error { return n.decode("", reflect.ValueOf(into).Elem()) }

func (n *Node) decode(key string, into reflect.Value) error {
	if n.Null {
		return nil
	}
	if into.Kind() == reflect.Pointer {
		if into.IsNil() {
			into.Set(reflect.New(into.Type().Elem()))
		}
		return n.decode(key, into.Elem())
	}
	if _, isText := into.Addr().Interface().(encoding.TextUnmarshaler); isText {
		return n.decodeScalar(key, into)
	}
	switch into.Kind() {
	case reflect.Struct:
		return n.decodeStruct(into)
	case reflect.Map:
		return n.decodeMap(into)
	case reflect.Slice:
		return n.decodeList(key, into)
	default:
		return n.decodeScalar(key, into)
	}
}

func (n *Node) decodeStruct(into reflect.Value) error {
	if n.Kind != Map {
		return &Error{n.Line, message.New("document.not-map")}
	}
	known, fields := fieldsOf(into.Type())
	for i, key := range n.Keys {
		index, found := fields[key]
		if !found {
			return &Error{n.Items[i].KeyLine(), message.New("document.unknown-key", "key", key, "known", known)}
		}
		if err := n.Items[i].decode(key, into.FieldByIndex(index)); err != nil {
			return err
		}
	}
	return nil
}

// fieldsOf lists a struct's keys in order, and gives the index of each one's field.
func fieldsOf(t reflect.Type) (keys []string, fields map[string][]int) {
	fields = map[string][]int{}
	for _, field := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(cmp.Or(field.Tag.Get("yaml"), field.Tag.Get("json")), ",")
		isInline := field.Anonymous && key == "" // VisibleFields lists its fields too
		if key == "-" || !field.IsExported() || isInline {
			continue
		}
		key = cmp.Or(key, strings.ToLower(field.Name))
		keys = append(keys, key)
		fields[key] = field.Index
	}
	return keys, fields
}

func (n *Node) decodeMap(into reflect.Value) error {
	if n.Kind != Map {
		return &Error{n.Line, message.New("document.not-map")}
	}
	into.Set(reflect.MakeMapWithSize(into.Type(), len(n.Keys)))
	for i, key := range n.Keys {
		value := reflect.New(into.Type().Elem()).Elem()
		if err := n.Items[i].decode(key, value); err != nil {
			return err
		}
		into.SetMapIndex(reflect.ValueOf(key).Convert(into.Type().Key()), value)
	}
	return nil
}

func (n *Node) decodeList(key string, into reflect.Value) error {
	if n.Kind == Scalar && into.Type().Elem().Kind() == reflect.String {
		n = &Node{Kind: List, Items: []*Node{n}} // one text stands for a list of one
	}
	if n.Kind != List {
		return &Error{n.KeyLine(), message.New("document.not-list", "key", key)}
	}
	into.Set(reflect.MakeSlice(into.Type(), len(n.Items), len(n.Items)))
	for i, item := range n.Items {
		if err := item.decode(key, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) decodeScalar(key string, into reflect.Value) error {
	if n.Kind != Scalar {
		return &Error{n.KeyLine(), message.New("document.not-scalar", "key", key)}
	}
	if wanted := setScalar(into, n.Text); wanted != "" {
		return &Error{n.Line, message.New("document.needs-"+wanted, "key", key)}
	}
	return nil
}

// setScalar returns "" if the text suits the field, else the kind of value that the field needs.
func setScalar(into reflect.Value, text string) (wanted string) {
	switch target := into.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		if target.UnmarshalText([]byte(text)) != nil {
			return "other"
		}
		return ""
	case *time.Duration:
		duration, err := time.ParseDuration(text)
		if err != nil {
			return "duration"
		}
		*target = duration
		return ""
	}
	switch into.Kind() {
	case reflect.String:
		into.SetString(text)
	case reflect.Bool:
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return "bool"
		}
		into.SetBool(strings.EqualFold(text, "true"))
	default:
		return setNumber(into, text)
	}
	return ""
}

// parseNumber reads YAML's spellings of a number, except that a leading zero does not mean octal: 010 is ten.
func parseNumber(text string) (number float64, ok bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	switch {
	case text == ".inf":
		return math.Inf(1), true
	case strings.HasPrefix(text, "0x"), strings.HasPrefix(text, "0o"), strings.HasPrefix(text, "0b"):
		whole, err := strconv.ParseUint(text, 0, 64)
		return float64(whole), err == nil
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func setNumber(into reflect.Value, text string) (wanted string) {
	const largestExact = 1 << 53
	number, ok := parseNumber(text)
	if !ok {
		return "number"
	}
	// 1.000 is a thousand in much of Europe.
	isWhole := number == math.Trunc(number) && !strings.HasSuffix(text, ".000") && math.Abs(number) <= largestExact
	switch {
	case into.CanFloat():
		into.SetFloat(number)
	case !isWhole:
		return "whole-number"
	case into.CanInt() && !into.OverflowInt(int64(number)):
		into.SetInt(int64(number))
	case into.CanUint() && number >= 0 && !into.OverflowUint(uint64(number)):
		into.SetUint(uint64(number))
	default:
		return "other"
	}
	return ""
}
