import type { Language } from "../../review/words.ts";
import { Saved } from "./saved.ts";

export const settings = new Saved("settings", {
  theme: "walnut" as "walnut" | "marble" | "obsidian" | "terracotta",
  language: "auto" as "auto" | Language,
  speed: "normal" as "normal" | "double" | "instant",
  sound: true,
  barInPlay: true,
  /** STUN servers, with spaces between. */
  stun: "",
});
