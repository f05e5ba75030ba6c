import assert from "node:assert/strict"
import {execFileSync} from "node:child_process"
import {mkdirSync, writeFileSync} from "node:fs"
import {createRequire} from "node:module"
import {test} from "node:test"
import {ask, save} from "./hub.mjs"

const paginated = (name, call) => `graphql\`
  fragment ${name}_list on Query @refetchable(queryName: "${name}Query") @argumentDefinitions(count: {type: "Int", defaultValue: 2}, cursor: {type: "String"}) {
    ${call}first: $count, after: $cursor) @connection(key: "${name}_${call.split("(")[0]}") { edges { node { id } } }
  }
\``

test("Relay's compiler accepts paginated fragments, and the hub runs the queries that it writes", async () => {
  const lists = {Nodes: "nodes(", Records: `records(search: "emma", `, Terms: "termsConnection(", Collections: "collectionsConnection(", Tickets: "tickets("}
  mkdirSync("src")
  for (const [name, call] of Object.entries(lists)) writeFileSync(`src/${name}.js`, paginated(name, call))
  writeFileSync("relay.config.json", JSON.stringify({src: "src", schema: "schema.graphql", language: "javascript", eagerEsModules: false}))
  execFileSync("node_modules/.bin/relay-compiler", ["--noWatchman"], {stdio: "inherit"})

  const compiled = name => createRequire(import.meta.url)(`./src/__generated__/${name}Query.graphql.js`).params.text
  for (const name of Object.keys(lists)) await ask(compiled(name))
  for (const title of ["A", "B", "C"]) await save({title, status: true})
  const {pageInfo} = (await ask(compiled("Nodes"))).nodes
  const last = (await ask(compiled("Nodes"), {cursor: pageInfo.endCursor})).nodes
  assert.deepEqual([pageInfo.hasNextPage, last.edges.length, last.pageInfo.hasNextPage], [true, 1, false])
})
