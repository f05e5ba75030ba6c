// Makes each search box a combobox. A word fills the box and searches; a title leads to its page.

for (const box of document.querySelectorAll("[data-completions]")) {
  const list = Object.assign(document.createElement("div"), {id: "completions", className: "completions", role: "listbox", ariaLabel: box.ariaLabel, hidden: true})
  Object.assign(box, {role: "combobox", autocomplete: "off", ariaAutoComplete: "list", ariaExpanded: "false"})
  box.setAttribute("aria-controls", list.id)
  box.form.after(list)

  let timer, request, selected

  const select = option => {
    selected?.removeAttribute("aria-selected")
    selected = option
    selected?.setAttribute("aria-selected", "true")
    box.setAttribute("aria-activedescendant", selected?.id ?? "")
  }

  const show = options => {
    select(null)
    list.replaceChildren(...options)
    list.hidden = options.length === 0
    box.ariaExpanded = String(!list.hidden)
  }

  const stopAsking = () => {
    clearTimeout(timer)
    request?.abort()
  }

  const close = () => {
    stopAsking()
    show([])
  }

  const optionFor = (text, description, address, number) => {
    const option = Object.assign(document.createElement("div"), {id: `completion-${number}`, role: "option", textContent: text})
    if (description) option.append(Object.assign(document.createElement("small"), {textContent: description}))
    option.addEventListener("click", () => {
      close()
      if (description) return location.assign(new URL(address).pathname)
      box.value = text
      box.form.requestSubmit()
    })
    return option
  }

  const ask = async () => {
    request = new AbortController()
    try {
      const answer = await fetch(`${box.dataset.completions}?${new URLSearchParams({q: box.value})}`, {signal: request.signal})
      const [, texts, descriptions, addresses] = await answer.json()
      show(texts.map((text, i) => optionFor(text, descriptions[i], addresses[i], i)))
    } catch (error) {
      if (error.name !== "AbortError") show([]) // the box works without them
    }
  }

  box.addEventListener("input", () => {
    stopAsking()
    select(null)
    if (box.value.length > 200) return show([])
    timer = setTimeout(ask, 120)
  })

  box.addEventListener("keydown", event => {
    if (list.hidden || event.isComposing) return
    if (event.key === "ArrowDown") select(selected ? selected.nextElementSibling : list.firstElementChild)
    else if (event.key === "ArrowUp") select(selected ? selected.previousElementSibling : list.lastElementChild)
    else if (event.key === "Enter" && selected) selected.click()
    else if (event.key === "Escape") close()
    else return
    event.preventDefault()
  })

  box.addEventListener("blur", close)
  list.addEventListener("mousedown", event => event.preventDefault()) // or the box would lose the focus before the click
}
