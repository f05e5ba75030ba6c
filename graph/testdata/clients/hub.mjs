import assert from "node:assert/strict"

export const api = process.env.API
export const editor = {Authorization: `Bearer ${process.env.TOKEN}`}

export async function ask(query, variables) {
  const response = await fetch(api, {method: "POST", headers: {...editor, "Content-Type": "application/json"}, body: JSON.stringify({query, variables})})
  const {data, errors} = await response.json()
  assert.equal(errors, undefined)
  return data
}

export async function save(article) {
  return (await ask(`mutation($input: [NodeInput!]!) { saveNodes(input: $input) { id } }`, {input: [{article}]})).saveNodes[0].id
}

export async function head() {
  return (await ask(`{ changes(first: 0) { head { cursor } } }`)).changes.head.cursor
}
