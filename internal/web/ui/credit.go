package ui

import "github.com/shelfwire/shelfwire/internal/web/lang"

// CreditRoles names each of content.CreditRoles.
var CreditRoles = map[string]lang.Text{
	"director": "Director", "actor": "Cast", "writer": "Writer", "adapter": "Adaptation", "producer": "Producer",
	"composer": "Composer", "editor": "Editing by", "presenter": "Presenter", "commentator": "Commentator", "guest": "Guest",
}
