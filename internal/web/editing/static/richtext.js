// Rich text, by Jodit. Its toolbars offer only what the server's sanitiser keeps.

const element = (name, properties) => Object.assign(document.createElement(name), properties)

// pickerButton makes a toolbar button that inserts what is chosen in a dialog.
function pickerButton(name, icon, dialog, make) {
  return {
    name, icon, tooltip: texts[name],
    async exec(editor) {
      const selected = editor.s.sel.toString()
      editor.s.save()
      const choice = await choose(dialog)
      editor.s.restore()
      if (choice) editor.s.insertNode(make(choice, selected))
    },
  }
}

const toolbars = {
  phrase: ["bold", "italic", "underline"],
  prose: [
    "paragraph", "bold", "italic", "ul", "ol", "link",
    pickerButton("node", "file", "node-picker", (node, selected) => element("a", {href: `/node/${node.id}`, textContent: selected || node.title})),
    pickerButton("picture", "image", "picture-picker", picture => element("img", {src: pathOf(picture), alt: picture.alt})),
    "table", "eraser", "undo", "redo",
  ],
}

// unstyled drops from pasted markup the looks that the server would, so that the editor shows what will be saved.
function unstyled(markup) {
  if (typeof markup !== "string") return markup
  const {body} = new DOMParser().parseFromString(markup, "text/html")
  for (const sheet of body.querySelectorAll("style, link, meta")) sheet.remove()
  // Google Docs wraps everything in a <b> that it styles as not bold.
  for (const wrapper of body.querySelectorAll("font, b[id^=docs-internal]")) wrapper.replaceWith(...wrapper.childNodes)
  for (const styled of body.querySelectorAll("*")) for (const name of ["style", "class", "bgcolor"]) styled.removeAttribute(name)
  return body.innerHTML
}

// enrich leaves the text area as it is until the text is edited, since Jodit respells markup.
function enrich(area) {
  const holder = element("div")
  area.after(holder)
  area.hidden = true
  const editor = Jodit.make(holder, {
    language: document.documentElement.lang,
    theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "default",
    buttons: toolbars[area.dataset.rich],
    toolbarAdaptive: false, toolbarSticky: false, statusbar: false, showPlaceholder: false,
    minHeight: area.dataset.rich === "prose" ? 220 : 90,
    askBeforePasteHTML: false, processPasteFromWord: false, events: {beforePasteInsert: unstyled},
    disablePlugins: ["source", "about", "add-new-line", "ai-assistant", "speech-recognize", "image-properties", "image-processor", "resizer", "resize-cells", "video", "media", "color", "font", "justify", "mobile"],
    controls: {paragraph: {list: Jodit.atom({p: "Normal", h2: "Heading 2", h3: "Heading 3", blockquote: "Quote"})}},
    popup: {
      img: Jodit.atom([]),
      cells: Jodit.atom(Jodit.defaultOptions.popup.cells.filter(button => ["addcolumn", "addrow", "merge", "splitv", "deleteTable"].includes(button.name ?? button))),
    },
    link: {noFollowCheckbox: false, modeClassName: false, processVideoLink: false},
  })
  editor.value = area.value
  editor.history.clear()
  const [original, untouched] = [area.value, editor.value]
  area.sync = () => area.value = editor.value === untouched ? original : editor.value
  Object.assign(editor.editor, {role: "textbox", ariaMultiLine: true, ariaLabel: area.labels[0].textContent})
}

// This mends Jodit's roles and names for screen readers. Pico would also lay its groups out in a row.
new MutationObserver(() => {
  for (const popup of document.querySelectorAll("[role=popup], .jodit-popup [role=group], .jodit-container [role=group]")) popup.role = null
  for (const item of document.querySelectorAll(".jodit-toolbar-button[aria-pressed]")) item.ariaPressed = null
  for (const button of document.querySelectorAll(".jodit-popup button[aria-label]")) if (button.textContent.trim()) button.ariaLabel = null
  for (const field of document.querySelectorAll(".jodit-popup .jodit-ui-input:has(.jodit-ui-input__label)")) {
    field.querySelector("input").ariaLabel = field.querySelector(".jodit-ui-input__label").textContent
  }
}).observe(document.body, {childList: true, subtree: true, attributeFilter: ["aria-pressed"]})
