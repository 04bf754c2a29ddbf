import { checkOptions, type OptionsFor, TEXT } from "../../../engine/checks.ts";
import { InputError } from "../../../engine/errors.ts";
import { parseEngineSpecs } from "../../players/engine_spec.ts";
import { serveModule } from "../../players/module_command.ts";
import { speakMui } from "../../players/protocol/serve.ts";
import { tryEngine } from "../../players/try_engine.ts";
import { OWN_ENGINE_OPTIONS, OwnEngine } from "./own_engine.ts";

export const MUI_OPTIONS = {
  ...OWN_ENGINE_OPTIONS,
  /** The definition of a module, to speak for in place of our engine. */
  engine: TEXT,
};

/** Speaks MUI on stdin and stdout, and returns the exit code. */
export async function serveMui(options: OptionsFor<typeof MUI_OPTIONS>): Promise<number> {
  const { engine, ...settings } = checkOptions("serveMui", MUI_OPTIONS, options);
  if (engine === undefined) return await speakMui(new OwnEngine(settings)).then(() => 0);
  const [spec] = parseEngineSpecs([engine]);
  if (!spec.module) throw new InputError("mui --engine serves a module=FILE: a cmd= speaks MUI by itself");
  await tryEngine(spec, settings.rules);
  return await serveModule(spec, settings);
}
