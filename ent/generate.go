// Package ent is the generated model of the database. Its source is in schema/.
package ent

//go:generate go run entc.go
