// Learn: five rules, each shown by one move.
import { parsePosition } from "../../../engine/notation/position.ts";
import { labelOf } from "../../../engine/rules/sowing.ts";
import { button, fill, h, row, type Screen } from "../dom.ts";
import { Saved } from "../kept/saved.ts";
import { LESSONS } from "../lessons.ts";
import { Stage, youAndOpponent } from "../parts/stage.ts";
import { words } from "../words/words.ts";

const progress = new Saved("tutorial", { lesson: 0, finished: {} as Record<string, true> }, { progress: "finished" });

export const learn: Screen = (root, signal) => {
  const say = words();
  const stage = new Stage(signal, sow);
  const card = h("aside", { class: "stack card", "aria-live": "polite" });

  const names = youAndOpponent(1);
  const tabs = h("div", { class: "tabs" });
  let lesson = LESSONS[progress.value.lesson] ? progress.value.lesson : 0;
  const current = () => LESSONS[lesson];

  function drawTabs(): void {
    const buttons = LESSONS.map(({ name }, i) => {
      const tick = name in progress.value.finished ? " ✓" : "";
      const props = { "aria-pressed": `${i === lesson}`, "aria-label": say.lessons[name].title + tick };
      return button(`${i + 1}${tick}`, () => open(i), props);
    });
    fill(tabs, buttons);
  }

  function explain(done: boolean): void {
    const { title, task, outcome } = say.lessons[current().name];
    const onwards = lesson + 1 < LESSONS.length
      ? button(say.nextLesson, () => open(lesson + 1), { class: "primary" })
      : h("a", { href: "#play", class: "button primary" }, say.playEasy);
    drawTabs();
    fill(
      card,
      tabs,
      h("h2", {}, title),
      h("p", {}, done ? outcome : task),
      done && row(onwards, button(say.again, () => open(lesson))),
    );
    if (done) onwards.focus({ preventScroll: true });
  }

  function open(chosen: number): void {
    lesson = chosen;
    progress.save({ lesson });
    stage.show({ start: parsePosition(current().position), moves: [] }, names, {
      playable: true,
      cues: [current().pit],
    });
    stage.status.textContent = say.sowTheGlowing(labelOf(current().pit));
    explain(false);
  }

  function sow(pit: number): void {
    if (pit !== current().pit) {
      open(lesson);
      stage.status.textContent = `${say.notThatOne} ${say.sowTheGlowing(labelOf(current().pit))}`;
      return;
    }
    progress.save({ finished: { ...progress.value.finished, [current().name]: true } });
    stage.show({ start: parsePosition(current().position), moves: [pit] }, names, { animated: true });
    stage.status.textContent = say.wellDone;
    explain(true);
  }

  root.append(h("div", { class: "table" }, stage.element), card);
  progress.follow(signal, drawTabs);
  open(lesson);
};
