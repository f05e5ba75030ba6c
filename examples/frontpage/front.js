// A library's front page, with no framework. docs/front-page.md explains it.
const api = document.querySelector("meta[name=shelfwire]").content
const $ = selector => document.querySelector(selector)

const address = (query, variables) => `${api}?${new URLSearchParams({query, variables: JSON.stringify(variables)})}`

async function ask(query, variables) {
  const {data, errors} = await (await fetch(address(query, variables))).json()
  $("[role=alert]").textContent = errors?.[0].message ?? ""
  if (errors) throw new Error(errors[0].message)
  return data
}

// Texts are added as text, so that nothing in a title is taken for HTML.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children.filter(Boolean))
  return made
}
const link = item => element("a", {href: item.url}, item.title)

const frontPage = `
query FrontPage($now: Time!) {
  info { name }
  news: nodes(types: [NodeArticle], first: 6) {
    nodes {
      title url
      ... on NodeArticle {
        teaserText
        teaserImage { ... on MediaImage { mediaImage { alt width height srcset src: scaledUrl(width: 640) } } }
      }
    }
  }
  events: nodes(eventFrom: $now, order: SOONEST, first: 5) {
    nodes { title url ... on NodeEvent { start { timestamp } location } }
  }
}`

async function showFrontPage(version) {
  // A whole hour gives all visitors one address, which a CDN can keep.
  const now = new Date(Date.now() - Date.now() % 3_600_000)
  const {info, news, events} = await ask(frontPage, {now, version})
  document.title = $("h1").textContent = info.name
  $("#news").replaceChildren(...news.nodes.map(article => element("article", {},
    article.teaserImage && element("img", {sizes: "20rem", ...article.teaserImage.mediaImage, alt: article.teaserImage.mediaImage.alt ?? ""}),
    element("h3", {}, link(article)),
    element("p", {}, article.teaserText),
  )))
  $("#events").replaceChildren(...events.nodes.map(event => element("li", {},
    link(event), ` ${new Date(event.start.timestamp * 1000).toLocaleString()} `, event.location,
  )))
}

const findBooks = `
query FindBooks($words: String!) {
  records(search: $words, first: 10) {
    nodes { title url year authors { name } availability }
  }
}`

$("form").addEventListener("submit", async event => {
  event.preventDefault()
  const {records} = await ask(findBooks, {words: event.target.words.value})
  $("#books").replaceChildren(...records.nodes.map(book => element("li", {},
    link(book), ` ${book.authors.map(author => author.name).join("; ")} `, book.year, book.availability === "AVAILABLE" && " (available)",
  )))
})

// The browser connects again by itself, and the page is shown afresh each time.
const changes = new EventSource(address(`subscription { nodeChanges { cursor } }`, {}))
let pending
changes.addEventListener("open", () => showFrontPage())
changes.addEventListener("next", event => {
  clearTimeout(pending) // an import changes many nodes at once
  pending = setTimeout(showFrontPage, 500, JSON.parse(event.data).data?.nodeChanges.cursor)
})
showFrontPage()
