//go:build !linux

package index

func (*segment) release(span) {}
