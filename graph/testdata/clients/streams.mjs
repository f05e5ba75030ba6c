import assert from "node:assert/strict"
import {test} from "node:test"
import * as events from "graphql-sse"
import * as sockets from "graphql-ws"
import WebSocket from "ws"
import {api, editor, head, save} from "./hub.mjs"

const clients = {
  "graphql-sse": headers => events.createClient({url: api, headers, retryAttempts: 0}),
  "graphql-ws": connectionParams => sockets.createClient({url: api.replace("http", "ws"), webSocketImpl: WebSocket, connectionParams, retryAttempts: 0}),
}
const query = `subscription($after: String) { nodeChanges(after: $after) { cursor change { node { title } } } }`

for (const [name, connect] of Object.entries(clients)) {
  test(`${name} listens with a token, stops and resumes`, async t => {
    const client = connect(editor)
    t.after(() => client.dispose())
    let after = await head()
    for (const titles of [["One", "Two"], ["Three"]]) {
      const heard = client.iterate({query, variables: {after}})
      for (const title of titles) {
        await save({title, status: false})
        const event = (await heard.next()).value.data.nodeChanges
        assert.equal(event.change.node.title, title)
        after = event.cursor
      }
      await heard.return()
    }
  })

  test(`${name} gets a query's answer and its end`, async t => {
    const client = connect({})
    t.after(() => client.dispose())
    const answers = []
    for await (const answer of client.iterate({query: `{ info { name } }`})) answers.push(answer.data.info.name)
    assert.deepEqual(answers, ["The Hub"])
  })

  test(`${name} is told what is wrong with a subscription`, async t => {
    const client = connect({})
    t.after(() => client.dispose())
    for (const [request, words] of [[{query, variables: {after: "no cursor"}}, /cursor/], [{query: `subscription { nodeChange }`}, /Did you mean/]]) {
      const errors = await client.iterate(request).next().then(first => first.value.errors, errors => errors)
      assert.match(errors[0].message, words)
    }
  })
}
