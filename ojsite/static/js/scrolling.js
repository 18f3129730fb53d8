// Let the keyboard scroll code, tables and formulas that are wider than their place. Those that fit are no stop for Tab.

const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (!target.isConnected) watcher.unobserve(target);
    else if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

export function letKeysScroll(boxes) {
  for (const box of boxes) {
    watcher.unobserve(box); // so that one whose content has changed is measured again
    watcher.observe(box);
  }
}
