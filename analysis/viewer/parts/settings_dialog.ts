import { button, checkbox, h, select, stack } from "../dom.ts";
import { settings } from "../kept/settings.ts";
import { words } from "../words/words.ts";

/** `onChange` is called when the theme or the language changes. */
export function openSettings(onChange: () => void): void {
  const say = words();
  const { theme, language, speed, sound } = settings.value;
  const speeds = { normal: "1×", double: "2×", instant: say.instant };
  const dialog = h("dialog", { "aria-label": say.settings, onclose: (): void => dialog.remove() });
  const form = stack(
    h("h2", {}, say.settings),
    select(say.theme, say.themes, theme, (theme) => {
      settings.save({ theme });
      onChange();
    }),
    select(say.language, { auto: say.followBrowser, en: "English", tr: "Türkçe" }, language, (language) => {
      settings.save({ language });
      dialog.close();
      onChange();
      openSettings(onChange);
    }),
    select(say.speed, speeds, speed, (speed) => settings.save({ speed })),
    checkbox(say.sound, sound, (sound) => settings.save({ sound })),
    h("p", { class: "faint" }, say.keysHelp),
    button(say.close, () => dialog.close(), { class: "primary" }),
  );
  dialog.append(form);
  document.body.appendChild(dialog).showModal();
}
