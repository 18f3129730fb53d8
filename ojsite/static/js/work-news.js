// Show announcements and answers until they are dismissed.

import { el } from "./dom.js";
import { inBrowser } from "./storage.js";
import { gettext } from "./words.js";

/** `show` puts a pulse's news in `container`. `work` is the strip's data. */
export function newsView(container, work) {
  const key = `news:${work.user}:${work.id}`;
  let [dismissed, shown] = ["", ""];
  const readUntil = () => inBrowser.get(key) ?? dismissed;

  function markRead({ answered_at }) {
    inBrowser.set(key, (dismissed = answered_at));
  }

  function titleOf({ question, label }) {
    if (question) return label ? gettext("Answer about {label}: ", { label }) : gettext("Answer: ");
    return label ? gettext("Announcement about {label}: ", { label }) : gettext("Announcement: ");
  }

  function notice(news) {
    return el("span", el("strong", titleOf(news)), news.question && `“${news.question}”\n`, news.answer);
  }

  function show(pulse) {
    const read = Date.parse(readUntil()) || 0;
    const unread = "staff" in work ? [] : pulse.latest.filter((news) => Date.parse(news.answered_at) > read);
    // Putting the same words in again would make a screen reader repeat them.
    if (shown === (shown = JSON.stringify([unread, pulse.unanswered]))) return;
    const dismiss = el("button.button.small", { onclick: () => (markRead(unread[0]), show(pulse)) }, gettext("Dismiss"));
    const words = gettext("Questions that wait for an answer: {count}", { count: pulse.unanswered });
    const waiting = el("a", { href: work.questions }, words);
    container.replaceChildren(
      ...unread.map((news, index) => el("p.notice.warning", notice(news), !index && dismiss)),
      ...(pulse.unanswered ? [el("p.notice.warning", waiting)] : []),
    );
  }

  return { show, readUntil };
}
