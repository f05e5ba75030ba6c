// Command headlines prints what a shelfwire server has published: each node's title,
// and the headings of its fold-outs.
//
//	go run ./examples/headlines https://hub.example
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/shelfwire/shelfwire/client"
	"github.com/shelfwire/shelfwire/content"
	"github.com/shelfwire/shelfwire/mappers"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: headlines URL")
	}
	if err := run(context.Background(), client.New(os.Args[1], "", http.DefaultClient)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, hub *client.Client) error {
	registry := mappers.Default()
	// A mapper of our own is used wherever its type stands, however deep.
	mappers.Register(registry, func(_ *mappers.Mapping, text *client.Text) *content.Text {
		return &content.Text{Value: strings.ReplaceAll(text.Value, "...", "…"), Format: text.Format}
	})

	var after *string
	for {
		page, err := client.Nodes(ctx, hub, nil, 50, after)
		if err != nil {
			return err
		}
		for _, remote := range page.Nodes.Nodes {
			node, err := registry.Node(remote)
			if err != nil {
				return fmt.Errorf("node %s: %w", remote.GetId(), err)
			}
			show(node)
		}
		if !page.Nodes.PageInfo.HasNextPage {
			return nil
		}
		after = page.Nodes.PageInfo.EndCursor
	}
}

func show(node *content.Node) {
	fmt.Println(node.Title)
	for accordion := range content.All[*content.Accordion](&node.Document) {
		fmt.Println("  " + accordion.AccordionTitle.Value)
	}
}
