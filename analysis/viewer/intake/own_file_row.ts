import { button, type Child, h, row } from "../dom.ts";
import type { Saved } from "../kept/saved.ts";
import { words } from "../words/words.ts";
import { openFiles } from "./open_files.ts";
import { filePicker } from "./sources.ts";

/** Says which of the person's files is in use, with buttons to close it and to open another. */
export function ownFileRow(
  file: Saved<{ name: string; text: string }>,
  inUse: (name: string) => string,
  open: string | undefined,
  onClose: () => void,
): Child {
  const { name, text } = file.value;
  const close = button(words().closeFile, () => {
    file.save({ name: "", text: "" });
    onClose();
  });
  return [text && h("p", { class: "faint" }, inUse(name)), row(open && filePicker(open, openFiles), text && close)];
}
