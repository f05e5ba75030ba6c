// The node editor: its lists, its times and its saving.

const form = document.getElementById("editor")
const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone

// localise shows a time that has no zone of its own, and so is in UTC, on the editor's clock.
function localise(moment) {
  const [clock, zone] = moment.querySelectorAll("input")
  if (zone.value !== "UTC" || (clock.type === "date" && clock.value)) return
  if (clock.value) {
    const instant = new Date(`${clock.value}Z`)
    clock.value = new Date(instant - instant.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)
  }
  zone.value = browserZone
  moment.querySelector(".zone")?.replaceChildren(browserZone)
}

// An event that lasts all day has dates in place of times.
form.querySelector(".period [type=checkbox]")?.addEventListener("change", ({target: {checked}}) => {
  for (const [i, clock] of form.querySelectorAll(".period .moment .field input").entries()) {
    const [date, time = clock.dataset.time ?? ["00:00", "23:59"][i]] = clock.value.split("T")
    clock.dataset.time = date ? time : ["00:00", "23:59"][i]
    clock.value = ""
    clock.type = checked ? "date" : "datetime-local"
    if (date) clock.value = checked ? date : `${date}T${time}`
  }
})

function prepare(part) {
  part.querySelectorAll(".moment").forEach(localise)
  part.querySelectorAll("[data-rich]").forEach(enrich)
  part.querySelectorAll("[data-finds]").forEach(showFinds)
}

const listActions = {
  add(button) {
    const list = button.closest("[data-list]")
    const items = list.querySelector("ol")
    const key = `n${items.children.length}` // removed items stay, so this is new
    const name = list.dataset.list
    items.insertAdjacentHTML("beforeend", button.nextElementSibling.innerHTML.replaceAll(`${name}.*`, `${name}.${key}`))
    const item = items.lastElementChild
    item.querySelector("input").value = key
    prepare(item)
    button.closest(".adder")?.removeAttribute("open")
    item.querySelector(":scope > fieldset").querySelector("input:not([type=hidden], [hidden], :disabled), textarea:not([hidden]), [contenteditable=true], .actions button, .list > button")?.focus()
    item.scrollIntoView({block: "nearest"})
  },
  // The neighbour moves, so that the button keeps the focus.
  up(button) {
    const item = button.closest(".item")
    if (item.previousElementSibling) item.after(item.previousElementSibling)
    button.scrollIntoView({block: "nearest"})
  },
  down(button) {
    const item = button.closest(".item")
    if (item.nextElementSibling) item.before(item.nextElementSibling)
    button.scrollIntoView({block: "nearest"})
  },
  // A disabled item is not posted, and can be put back.
  remove(button) {
    button.closest(".item").querySelector("fieldset").toggleAttribute("disabled")
    const label = button.textContent
    button.textContent = button.dataset.other
    button.dataset.other = label
  },
}

document.addEventListener("click", event => {
  const button = event.target.closest("[data-do]")
  if (button) (listActions[button.dataset.do] ?? pickerActions[button.dataset.do])(button)
})

function typed(submitter) {
  for (const area of form.querySelectorAll("[data-rich]")) area.sync()
  return new URLSearchParams(new FormData(form, submitter))
}

function refuse(message, ...details) {
  const refusal = document.getElementById("refusal")
  refusal.replaceChildren(element("p", {className: "notice bad", role: "alert", textContent: message}), ...details)
  refusal.focus()
  refusal.scrollIntoView()
}

// save stays on the page unless it succeeds, so that no failure loses what was typed.
async function save(submitter) {
  await Promise.all(pastes.values())
  const body = typed(submitter)
  const response = await fetch(form.getAttribute("action"), {method: "POST", body, headers: {"HX-Request": "true"}})
  const next = response.headers.get("HX-Redirect")
  if (next?.startsWith("/sign-in")) return refuse(texts.signedOut)
  if (next) {
    saved = String(typed())
    keepTyping()
    return location.assign(next)
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html")
  refuse(page.querySelector("[role=alert], .error-page p")?.textContent ?? texts.unreachable, ...page.querySelectorAll("#refusal > *"))
}

form.addEventListener("submit", async event => {
  if (event.target !== form) return // one of Jodit's
  if (event.submitter?.formTarget) return typed() // a preview
  event.preventDefault()
  if (form.classList.contains("saving")) return
  form.classList.add("saving")
  await save(event.submitter).catch(() => refuse(texts.unreachable))
  form.classList.remove("saving")
})

prepare(form)
let saved = "unsaved" in form.dataset ? "" : String(typed())
addEventListener("beforeunload", event => {
  if (String(typed()) !== saved && !leaving) event.preventDefault()
})
