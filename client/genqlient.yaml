schema: ../graph/schema/*.graphqls
operations: operations/*.graphql
generated: generated.go
package: client
optional: pointer

bindings:
  ID: {type: github.com/google/uuid.UUID}
  Time: {type: time.Time}
  Position: {type: int64}
  JSON: {type: encoding/json.RawMessage}
  Int: {type: int32}
  # One Go type for each value, wherever it is selected. See values.go.
  DateTime: {type: github.com/shelfwire/shelfwire/client.DateTime}
  Credit: {type: github.com/shelfwire/shelfwire/client.Credit}
  Place: {type: github.com/shelfwire/shelfwire/client.Place}
  Price: {type: github.com/shelfwire/shelfwire/client.Price}
  EventSeries: {type: github.com/shelfwire/shelfwire/client.Series}
  Audience: {type: string}
  Text: {type: github.com/shelfwire/shelfwire/client.Text}
  Link: {type: github.com/shelfwire/shelfwire/client.Link}
  Image: {type: github.com/shelfwire/shelfwire/client.Image}
  File: {type: github.com/shelfwire/shelfwire/client.File}
  WorkId: {type: github.com/shelfwire/shelfwire/client.WorkID}
  CQLSearch: {type: github.com/shelfwire/shelfwire/client.CQLSearch}
  Term: {type: github.com/shelfwire/shelfwire/client.Term}
  FeedMark: {type: github.com/shelfwire/shelfwire/client.Mark}
