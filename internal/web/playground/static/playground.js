const root = document.getElementById("playground")

// The browser sends the session's cookie, so requests have the visitor's rights.
async function* answers(request, typedHeaders, signal) {
  // Just after a change of tab, GraphiQL still names the last tab's operation.
  const names = Array.from(request.query.matchAll(/\b(?:query|mutation|subscription)\s+(?=(\w+))/g), match => match[1])
  if (!names.includes(request.operationName)) delete request.operationName

  const headers = new Headers(typedHeaders ?? {})
  headers.set("Content-Type", "application/json")
  headers.set("Accept", "application/json, text/event-stream")
  const response = await fetch("/graphql", {method: "POST", headers, body: JSON.stringify(request), signal})
  if (!response.headers.get("Content-Type").startsWith("text/event-stream")) {
    yield await response.json()
    return
  }
  yield {listening: "Each event shows here as it comes."}
  const text = response.body.pipeThrough(new TextDecoderStream()).getReader()
  for (let part, rest = ""; !(part = await text.read()).done;) {
    const lines = (rest + part.value).split("\n")
    rest = lines.pop()
    yield* lines.filter(line => line.startsWith("data: {")).map(line => JSON.parse(line.slice("data: ".length)))
  }
}

// GraphiQL reads the schema from a promise. Of an observable it shows each value, until it is stopped.
function fetcher(request, options) {
  const stop = new AbortController()
  const all = answers(request, options?.headers, stop.signal)
  if (request.operationName === "IntrospectionQuery") return all.next().then(first => first.value)
  return {
    subscribe(observer) {
      (async () => { for await (const answer of all) observer.next(answer) })()
        .then(() => observer.complete(), error => stop.signal.aborted || observer.error(error))
      return {unsubscribe: () => stop.abort()}
    },
  }
}

ReactDOM.createRoot(root).render(React.createElement(GraphiQL, {
  fetcher,
  defaultTabs: JSON.parse(root.dataset.examples).map(query => ({query})),
}))

// GraphiQL leaves its editors unnamed, and nests buttons in its tabs, where screen readers miss them.
new MutationObserver(() => {
  for (const field of root.querySelectorAll(".CodeMirror textarea:not([aria-label])")) {
    field.ariaLabel = field.closest("section[aria-label]")?.ariaLabel ?? "Editor"
    field.closest(".CodeMirror").querySelector(".CodeMirror-scroll").tabIndex = 0
  }
  for (const tab of root.querySelectorAll("[role=tablist], [role=tab], [aria-selected]")) tab.role = tab.ariaSelected = null
}).observe(root, {subtree: true, childList: true, attributeFilter: ["aria-selected"]})
