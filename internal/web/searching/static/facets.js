// Each tick loads a page. The drawer stays open across that, and the keyboard stays on the same value.

const facets = document.getElementById("facets")

facets?.addEventListener("click", event => {
  const link = event.target.closest("a")
  if (link) sessionStorage.setItem("ticked", link.dataset.choice ?? "")
})

const ticked = sessionStorage.getItem("ticked")
sessionStorage.removeItem("ticked")
if (facets && ticked !== null) {
  const isDrawer = document.querySelector(".tools .in-drawer").checkVisibility()
  if (isDrawer) facets.showPopover()
  const link = [...facets.querySelectorAll("[data-choice]")].find(link => link.dataset.choice === ticked)
  link?.focus({preventScroll: !isDrawer})
  if (isDrawer && !link) document.getElementById(location.hash.slice(1))?.scrollIntoView()
}
