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

// upload sends an input's file to a mutation. It gives the result, or shows why there is none.
async function upload(input, selection) {
  const status = input.parentElement.querySelector("output")
  const body = new FormData()
  body.set("operations", JSON.stringify({query: `mutation($file: Upload!) { file: ${selection} }`, variables: {file: null}}))
  body.set("map", `{"0": ["variables.file"]}`)
  body.set("0", input.files[0])
  input.value = ""
  status.value = texts.uploading
  const reply = await fetch("/graphql", {method: "POST", body}).then(response => response.json()).catch(() => ({errors: [{message: texts.unreachable}]}))
  status.value = reply.errors?.[0].message ?? ""
  return reply.data?.file
}

// fill sets some of a picker's controls, by the ends of their names.
function fill(picker, values) {
  for (const [name, value] of Object.entries(values)) picker.elements[`${picker.dataset.name}.${name}`].value = value
}

document.addEventListener("change", async ({target: input}) => {
  if (input.type !== "file" || !input.files.length) return
  const {name} = input.files[0]
  const dialog = input.closest("dialog")
  if (dialog) {
    const picture = await upload(input, "addPicture(file: $file) { hash url name alt credit }")
    if (picture) dialog.close(JSON.stringify(picture))
  } else {
    const file = await upload(input, "uploadFile(file: $file) { hash }")
    if (file) fill(input.closest(".picker"), {hash: file.hash, name: name.replace(/\.\w+$/, ""), "file-name": name})
  }
})

// pathOf drops the server's name, by which a visitor may not be able to reach it.
const pathOf = picture => new URL(picture.url, location).pathname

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
  pickFile(button) {
    button.parentElement.querySelector("[type=file]").click()
  },
  clear(button) {
    for (const input of button.closest(".picker").querySelectorAll("input")) input.value = ""
    button.previousElementSibling.focus()
  },
}
