import assert from "node:assert/strict"
import {createHash} from "node:crypto"
import {test} from "node:test"
import {ApolloClient, HttpLink, InMemoryCache, gql} from "@apollo/client"
import {PersistedQueryLink} from "@apollo/client/link/persisted-queries"
import {GraphQLWsLink} from "@apollo/client/link/subscriptions"
import {relayStylePagination} from "@apollo/client/utilities"
import {createClient} from "graphql-ws"
import {firstValueFrom} from "rxjs"
import WebSocket from "ws"
import {api, editor, head, save} from "./hub.mjs"

// This is the set-up that the manual gives.
const newCache = () => new InMemoryCache({
  typePolicies: {
    Link: {keyFields: false}, Identifier: {keyFields: false}, Change: {keyFields: false}, RecordChange: {keyFields: false},
    Query: {fields: {nodes: relayStylePagination(["termId", "types", "search", "order"])}},
  },
})
const list = gql`query($after: String) { nodes(first: 2, after: $after) { edges { cursor node { id title } } pageInfo { hasNextPage endCursor } } }`
const titles = data => data.nodes.edges.map(edge => edge.node.title)

test("pages are joined in the cache, where mutations and events change them", async t => {
  const ids = []
  for (const [day, title] of ["C", "B", "A"].entries()) ids.push(await save({title, status: true, publicationDate: {timestamp: day * 86400}}))
  const cache = newCache()
  const client = new ApolloClient({cache, link: new HttpLink({uri: api, headers: editor})})
  const watched = client.watchQuery({query: list})
  const first = await watched.refetch()
  await watched.fetchMore({variables: {after: first.data.nodes.pageInfo.endCursor}})
  assert.deepEqual(titles(cache.readQuery({query: list})), ["A", "B", "C"])

  await client.mutate({mutation: gql`mutation($id: ID!) { updateNodes(ids: [$id], set: {title: "B2"}) { id title } }`, variables: {id: ids[1]}})
  assert.deepEqual(titles(cache.readQuery({query: list})), ["A", "B2", "C"])

  const socket = createClient({url: api.replace("http", "ws"), webSocketImpl: WebSocket})
  t.after(() => socket.dispose())
  const after = await head()
  await save({id: ids[0], title: "C2"})
  await firstValueFrom(new ApolloClient({cache, link: new GraphQLWsLink(socket)}).subscribe({
    query: gql`subscription($after: String) { nodeChanges(after: $after) { change { id node { id title } } } }`, variables: {after},
  }))
  assert.deepEqual(titles(cache.readQuery({query: list})), ["A", "B2", "C2"])
})

test("a persisted query is sent once, and from then on is a GET that a CDN can keep", async () => {
  const requests = []
  const http = new HttpLink({
    uri: api,
    async fetch(url, options) {
      const response = await fetch(url, options)
      requests.push([options.method, response.headers.has("ETag")])
      return response
    },
  })
  const sha256 = query => createHash("sha256").update(query).digest("hex")
  const client = new ApolloClient({cache: newCache(), link: new PersistedQueryLink({sha256, useGETForHashedQueries: true}).concat(http)})
  for (let i = 0; i < 2; i++) {
    const {data} = await client.query({query: gql`{ info { name } }`, fetchPolicy: "network-only"})
    assert.equal(data.info.name, "The Hub")
  }
  assert.deepEqual(requests, [["GET", false], ["POST", false], ["GET", true]])
})
