// Add a test, a group or a program to the page.

/** Returns the new row's form. */
export function addRow(section) {
  const pattern = section.querySelector("template");
  const key = `new-${Math.random().toString(36).slice(2)}`;
  pattern.insertAdjacentHTML("beforebegin", pattern.innerHTML.replaceAll("__key__", key));
  return pattern.previousElementSibling;
}
