// Refuses a file that is too large before it is sent, and shows that one is on its way.
const form = document.querySelector("#upload")

form?.upfile.addEventListener("change", ({ target: input }) => {
  const [file] = input.files
  input.setCustomValidity(file?.size > Number(input.dataset.limit) ? input.dataset.tooLarge : "")
  input.reportValidity()
  if (file) form.collection.value ||= file.name.replace(/(\.\w{1,7})+$/, "")
})

form?.addEventListener("submit", ({ submitter }) => submitter?.setAttribute("aria-busy", "true"))

// The browser's Back button brings the page as it was left.
addEventListener("pageshow", () => form?.querySelector("[aria-busy]")?.removeAttribute("aria-busy"))
