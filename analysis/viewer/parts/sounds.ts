// Sounds are synthesised, so there is nothing to load.
import { settings } from "../kept/settings.ts";

/** Pitches in hertz, played one after another. */
const TUNES = { stone: [900], capture: [392, 523, 784], extraTurn: [659, 880], end: [523, 659, 784, 1047] };

export type Sound = keyof typeof TUNES;

let audio: AudioContext | undefined;

export function playSound(name: Sound): void {
  // A browser keeps a page silent until it has been touched.
  if (!settings.value.sound || navigator.userActivation?.hasBeenActive === false) return;
  const context = audio ??= new AudioContext();
  const isClick = name === "stone";
  TUNES[name].forEach((pitch, index) => {
    const start = context.currentTime + 0.09 * index;
    const end = start + (isClick ? 0.05 : 0.3);
    const tone = new OscillatorNode(context, {
      type: "triangle",
      frequency: pitch * (isClick ? 0.8 + 0.5 * Math.random() : 1),
    });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  });
}
