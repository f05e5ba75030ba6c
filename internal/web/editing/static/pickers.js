// Choosing nodes and pictures, and uploading files.

const texts = document.getElementById("texts").dataset

// choose opens a dialog, and gives what was chosen in it, or null.
function choose(id) {
  const dialog = document.getElementById(id)
  const search = dialog.querySelector("[type=search]")
  search.value = dialog.returnValue = ""
  dialog.querySelector(".results").replaceChildren()
  dialog.showModal()
  htmx.trigger(search, "opened")
  return new Promise(resolve => dialog.addEventListener("close", () => resolve(JSON.parse(dialog.returnValue || "null")), {once: true}))
}

document.addEventListener("click", event => {
  const choice = event.target.closest("[data-choice]")
  choice?.closest("dialog").close(choice.dataset.choice)
})

// htmx would leave the page, and what was typed, if the session has ended.
document.addEventListener("htmx:beforeOnLoad", event => {
  if (!event.detail.xhr.getResponseHeader("HX-Redirect")) return
  event.preventDefault()
  event.detail.target.textContent = texts.signedOut
})

// upload sends a file as a "picture" or a "file". It gives the result, or shows in status why there is none.
async function upload(file, kind, status) {
  status.value = texts.uploading
  try {
    const address = `/admin/uploads/${kind}?${new URLSearchParams({name: file.name})}`
    const response = await fetch(address, {method: "POST", body: file, headers: {"HX-Request": "true"}})
    if (response.headers.has("HX-Redirect")) {
      status.value = texts.signedOut
    } else if (response.ok) {
      if (status.value === texts.uploading) status.value = "" // a notice that came meanwhile stays
      return await response.json()
    } else {
      status.value = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".error-page p").textContent
    }
  } catch {
    status.value = texts.unreachable
  }
}

// fill sets some of a picker's controls, by the ends of their names.
function fill(picker, values) {
  for (const [name, value] of Object.entries(values)) picker.elements[`${picker.dataset.name}.${name}`].value = value
}

document.addEventListener("change", async ({target: input}) => {
  if (input.type !== "file" || !input.files.length) return
  const [chosen] = input.files
  const {name} = chosen
  const status = input.parentElement.querySelector("output")
  input.value = ""
  const dialog = input.closest("dialog")
  if (dialog) {
    const picture = await upload(chosen, "picture", status)
    if (picture) dialog.close(JSON.stringify(picture))
  } else {
    const file = await upload(chosen, "file", status)
    if (file) fill(input.closest(".picker"), {hash: file.hash, name: name.replace(/\.\w+$/, ""), "file-name": name})
  }
})

// pathOf drops the server's name, by which a visitor may not be able to reach it.
const pathOf = picture => new URL(picture.url, location).pathname

function setWork(button, {id, title}) {
  const picker = button.closest(".picker")
  fill(picker, {"number-in-the-catalogue": id})
  picker.querySelector(".node-title").textContent = title
}

// showFinds shows under a search what it finds, once the typing pauses.
function showFinds(search) {
  const finds = search.closest(".field").nextElementSibling
  clearTimeout(search.pause)
  if (!search.value.trim()) return finds.replaceChildren()
  search.pause = setTimeout(() => htmx.ajax("GET", `/admin/content/finds?${new URLSearchParams({q: search.value})}`, finds), 300)
}

document.addEventListener("input", ({target}) => target.matches("[data-finds]") && showFinds(target))

const pickerActions = {
  async pickNode(button) {
    const picker = button.closest(".picker")
    const node = await choose("node-picker")
    if (!node) return
    fill(picker, {node: node.id})
    picker.querySelector(".node-title").textContent = node.title
  },
  async pickPicture(button) {
    const picker = button.closest(".picker")
    const picture = await choose("picture-picker")
    if (!picture) return
    fill(picker, {hash: picture.hash, name: picture.name, "alt-text": picture.alt, credit: picture.credit, caption: ""})
    picker.querySelector("img").src = `${pathOf(picture)}?width=320`
  },
  async pickWork(button) {
    const work = await choose("work-picker")
    if (work) setWork(button, work)
  },
  clearWork(button) {
    setWork(button, {id: "", title: ""})
  },
  pickFile(button) {
    button.parentElement.querySelector("[type=file]").click()
  },
  clear(button) {
    for (const input of button.closest(".picker").querySelectorAll("input")) input.value = ""
    button.previousElementSibling.focus()
  },
}
