// The program that makes a MUI engine of a module. In a process of its own, a module can loop, exit or run out of
// memory and cost only its game. It imports no package, since it runs under the module's own deno.json.
import { pathToFileURL } from "node:url";
import { InputError } from "../../engine/errors.ts";
import { deriveSeed } from "../../engine/random.ts";
import { GameState } from "../../engine/rules/game_state.ts";
import { ALL_RULES, parseRules } from "../../engine/rules/rule_sets.ts";
import type { Bot } from "../../engine/search/bot.ts";
import { plain } from "../../engine/text.ts";
import { print } from "../system/terminal/output.ts";
import { askBot, botContext, thrownText } from "./bot_move.ts";
import { EngineFault, FAULT_PREFIX, type GuestMove } from "./entrants.ts";
import type { HostSettings } from "./module_command.ts";
import { comboLine, type GoLimits, infoLine, limitsFor } from "./protocol/commands.ts";
import { type MuiPlayer, speakMui } from "./protocol/serve.ts";

/** The whole stack is for the log. */
function report({ message, cause }: EngineFault): void {
  const stack = cause instanceof Error ? cause.stack?.split("\n") ?? [] : [];
  for (const line of stack) print(`info string ${plain(line)}`);
  print(FAULT_PREFIX + plain(message));
}

class ModuleEngine implements MuiPlayer {
  constructor(private readonly bot: Bot, private readonly settings: HostSettings) {}

  get start(): GameState {
    return GameState.start(this.settings.rules, this.settings.stones);
  }

  introduce(): string[] {
    const { name, rules, options } = this.settings;
    return [
      `id name ${name}`,
      "id author unknown",
      comboLine("Rules", rules, ALL_RULES),
      ...Object.entries(options).map(([option, value]) => `option name ${option} type string default ${value}`),
    ];
  }

  setOption(name: string, value: string): void {
    const { options } = this.settings;
    const isNamed = (option: string): boolean => option.toLowerCase() === name.toLowerCase();
    if (isNamed("Rules")) this.settings.rules = parseRules(value);
    else options[Object.keys(options).find(isNamed) ?? name] = value;
  }

  async #ask(state: GameState, limits: GoLimits): Promise<GuestMove | undefined> {
    const { options, seed } = this.settings;
    const context = botContext(limitsFor({}, limits, state), limits.seed ?? deriveSeed(seed, ...state.pits), options);
    return await askBot(this.bot, state, context).catch((fault) => void report(fault));
  }

  async evaluate(state: GameState): Promise<number> {
    const value = state.gameOver ? state.lead : (await this.#ask(state, { depth: 1 }))?.value;
    if (value === undefined) throw new InputError(`${this.settings.name} gives no value`);
    return value;
  }

  async search(state: GameState, limits: GoLimits): Promise<number | null> {
    const began = performance.now();
    const move = await this.#ask(state, limits);
    if (move) print(infoLine(move, (performance.now() - began) / 1000));
    return move?.pit ?? null;
  }
}

async function load(path: string): Promise<Bot> {
  const { default: bot } = await import(pathToFileURL(path).href).catch((error) => {
    throw new EngineFault(`could not be loaded: ${thrownText(error)}`);
  });
  if (typeof bot !== "function") throw new EngineFault("must export a function as its default");
  return bot;
}

if (import.meta.main) {
  const settings: HostSettings = JSON.parse(Deno.args[0]);
  // Stdout is the protocol's.
  console.log = console.info = console.debug = console.error;
  const bot = await load(settings.path).catch(report);
  if (bot) await speakMui(new ModuleEngine(bot, settings));
  Deno.exit(bot ? 0 : 1);
}
