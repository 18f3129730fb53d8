// Typeset the TeX that problems/maths.py marked. Its styles come with css/statement.css.

export async function renderMaths(root) {
  const formulas = root.querySelectorAll(".math.inline, .math.block");
  if (!formulas.length) return;
  const { default: katex } = await import("../vendor/katex/katex.js");
  for (const formula of formulas) {
    if ("tex" in formula.dataset) continue;
    const tex = (formula.dataset.tex = formula.textContent);
    try {
      katex.render(tex, formula, { displayMode: formula.matches(".block"), strict: false, maxSize: 50 });
    } catch (error) {
      formula.textContent = tex;
      formula.title = error.message;
      formula.classList.add("broken");
    }
  }
}
