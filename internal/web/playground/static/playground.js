const root = document.getElementById("playground")

// The browser sends the session's cookie, so requests have the visitor's rights.
async function fetcher(request, options) {
  // Just after a change of tab, GraphiQL still names the last tab's operation.
  const names = Array.from(request.query.matchAll(/\b(?:query|mutation)\s+(?=(\w+))/g), match => match[1])
  if (!names.includes(request.operationName)) delete request.operationName

  const response = await fetch("/graphql", {
    method: "POST",
    headers: {"content-type": "application/json", accept: "application/json", ...options?.headers},
    body: JSON.stringify(request),
  })
  return response.json()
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
