import { button, checkbox, h, select, stack } from "../dom.ts";
import { settings } from "../saved.ts";
import { words } from "../words/words.ts";

/** `onLook` is called when the theme changes, and `onLanguage` when the whole page must be drawn again. */
export function openSettings(onLook: () => void, onLanguage: () => void): void {
  const say = words();
  const { theme, language, speed, sound } = settings.value;
  const speeds = { normal: "1×", double: "2×", instant: say.instant };
  const dialog = h("dialog", { "aria-label": say.settings, onclose: (): void => dialog.remove() });
  const form = stack(
    h("h2", {}, say.settings),
    select(say.theme, say.themes, theme, (theme) => {
      settings.save({ theme });
      onLook();
    }),
    select(say.language, { auto: say.followBrowser, en: "English", tr: "Türkçe" }, language, (language) => {
      settings.save({ language });
      onLanguage();
      openSettings(onLook, onLanguage);
    }),
    select(say.speed, speeds, speed, (speed) => settings.save({ speed })),
    checkbox(say.sound, sound, (sound) => settings.save({ sound })),
    h("p", { class: "faint" }, say.keysHelp),
    button(say.close, () => dialog.close(), { class: "primary" }),
  );
  dialog.append(form);
  document.body.appendChild(dialog).showModal();
}
