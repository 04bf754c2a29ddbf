import { button, h, row, stack } from "../dom.ts";
import { words } from "../words/words.ts";

/** Asks before something that cannot be undone. The safe answer is the highlighted one, and clocks go on meanwhile. */
export function agrees(question: string, yes: string, no: string = words().cancel): Promise<boolean> {
  const answers = row(
    button(yes, () => dialog.close("yes")),
    button(no, () => dialog.close(), { class: "primary", autofocus: true }),
  );
  const dialog = h("dialog", { "aria-label": question, class: "question" }, stack(h("p", {}, question), answers));
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
