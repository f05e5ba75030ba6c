// Copying a selection keeps its italics, and unlike the clipboard's API works without https.
document.addEventListener("click", ({target: button}) => {
  if (!button.dataset.copy) return
  getSelection().selectAllChildren(document.getElementById(button.dataset.copy))
  if (document.execCommand("copy")) button.textContent = button.dataset.copied
})
