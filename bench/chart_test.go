package main

import (
	"bytes"
	"os"
	"testing"
)

func TestTheChartShowsThePagesFigures(t *testing.T) {
	page, err := os.ReadFile("../" + pagePath)
	if err != nil {
		t.Fatal(err)
	}
	want, err := drawChart(string(page))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../" + chartPath); !bytes.Equal(got, want) {
		t.Errorf("%s is stale: run go run ./bench chart", chartPath)
	}
}

func TestAHeadlinesRatioIsAboveOneWhereShelfwireDoesBetter(t *testing.T) {
	for figures, want := range map[string]string{
		"12,000 a second | Peer | 2,000 a second": "6.0×",
		"0.5 ms | Peer | 2 ms":                    "4.0×",
		"200 MB | Peer | 100 MB":                  "0.5×",
		"1 s | Peer | 2.99 s":                     "2.9×",
		"1 s | Peer | 900 ms":                     "",
		"fast | Peer | 2 s":                       "",
	} {
		h, err := readHeadline("| Work | `name` | " + figures + " | 3× |")
		if (err != nil) != (want == "") || err == nil && h.Label() != want {
			t.Errorf("%s gave %s and %v, want %q", figures, h.Label(), err, want)
		}
	}
}
