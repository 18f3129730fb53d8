import { call } from "./api.js";
import { copy } from "./clipboard.js";
import { commentsInCode, markRead } from "./comments.js";
import { leaveExample } from "./counterexample.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { page } from "./page-data.js";
import { showResult } from "./results.js";

const { language, source } = page.submission;
const editor = new Editor(byId("editor"), null, commentsInCode(source));
editor.open(language, source);
byId("copy-source").onclick = ({ target }) => copy(source, target);
for (const button of document.querySelectorAll(".comment button[data-line]")) {
  button.onclick = () => editor.selectLine(Number(button.dataset.line));
}
markRead(page.submission.id);

function runExample(example) {
  leaveExample(example);
  byId("open-in-editor").click();
}

showResult(byId("result"), "submission", page.submission, {
  selectLine: (number) => editor.selectLine(number),
  markLines: (judged, marks) => editor.mark(judged, marks),
  runExample: byId("open-in-editor") && runExample,
});

// Only one that exists is opened, so that a link spends none of the user's share.
if (location.hash === "#explanation") {
  const open = () => document.querySelector(".headline > button")?.click();
  call(`submissions/${page.submission.id}/explanation/`).then(open, () => {});
}
