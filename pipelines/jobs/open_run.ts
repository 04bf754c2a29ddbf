// Finds or makes the folder of the run that a plan describes.
import { InputError } from "../../engine/errors.ts";
import { switchesOf } from "../../engine/rules/rule_sets.ts";
import { checkDefaultTable } from "../host/memory.ts";
import { engineFiles } from "../host/shipped.ts";
import { note } from "../system/terminal/output.ts";
import { checkRoom } from "./job.ts";
import { differenceOf, redactIdentity, type RunIdentity } from "./journal/identity.ts";
import { Journal } from "./journal/journal.ts";
import { changesIn, type Traits, traitsWithFirstNet } from "./journal/traits.ts";
import { Run, type RunPlan } from "./run.ts";
import { earlierFolders, guardFolder, journalBytes, newFolder } from "./run_folders.ts";
import type { RunSettings } from "./run_options.ts";

interface Request<Job, Result> {
  plan: RunPlan<Job, Result>;
  /** The identity that the run would have if it began now. */
  today: RunIdentity;
  options: RunSettings;
}

/** Today's identity, but with the net and whatever else the stored results had, where we can still work with those. */
async function asItBegan<Job, Result>(stored: Traits, { plan, today }: Request<Job, Result>): Promise<RunIdentity> {
  const kept = Object.entries(plan.formerTraits ?? {}).filter(([name, value]) => stored[name] === value);
  const traits = { ...today.traits, ...Object.fromEntries(kept) };
  const withFirstNet = await traitsWithFirstNet(today.needs.rules, stored, traits);
  if (!withFirstNet) return { ...today, traits };
  return { ...today, traits: withFirstNet, needs: { ...today.needs, firstNet: true } };
}

async function openIn<Job, Result>(folder: string, request: Request<Job, Result>): Promise<Run<Job, Result>> {
  const { plan, today, options } = request;
  guardFolder(folder, plan.outputs, plan.inputs);
  using untilOpen = new DisposableStack();
  const journal = untilOpen.use(new Journal(folder, today));
  const why = differenceOf(journal.header.identity, { ...today, sizes: plan.sizes });
  if (why) throw new InputError(`${folder} holds a different run (${why}): choose another --out, or remove it`);
  await journal.load(options.signal);
  const identity = await asItBegan(journal.header.identity.traits, request);
  untilOpen.move();
  return new Run(folder, journal, plan, identity, options);
}

/** With no folder named, the user wants today's results. Proofs are as good as those, and so is a finished review. */
async function openEarlier<Job, Result>(request: Request<Job, Result>): Promise<Run<Job, Result> | undefined> {
  const { plan, today } = request;
  const earlier = earlierFolders(today, plan.title, plan.sizes).filter(({ folder, stored }) =>
    plan.fitsIn?.(folder, stored) ?? true
  );
  const changesSince = ({ stored }: { stored: RunIdentity }): string[] => changesIn(stored.traits, today.traits);
  const unchanged = earlier.find((run) => changesSince(run).length === 0);
  if (unchanged) return await openIn(unchanged.folder, request);

  for (const { folder } of plan.isProven ? earlier : []) {
    const run = await openIn(folder, request);
    if (run.canGive(plan.roll?.jobs() ?? Infinity)) return run;
    await run[Symbol.asyncDispose]();
  }
  if (earlier.length > 0) {
    const changes = changesSince(earlier[0]).join("; ");
    note(`Starting afresh, since this has changed: ${changes}. To see the earlier run, add --out ${earlier[0].folder}`);
  }
}

/** Declare it with `await using`. */
export async function openRun<Job, Result>(
  plan: RunPlan<Job, Result>,
  options: RunSettings,
): Promise<Run<Job, Result>> {
  const { command, settings, needs, traits = {} } = plan;
  const { out, queue } = options;
  const { rules } = needs;
  const today = redactIdentity({
    command,
    settings,
    needs,
    switches: switchesOf(rules),
    traits,
    files: engineFiles(rules),
  });
  const request = { plan, today, options };
  if (out === undefined) {
    const earlier = await openEarlier(request);
    if (earlier) return earlier;
  } else if (journalBytes(out) > 0) {
    return await openIn(out, request);
  }

  // A run that cannot begin leaves no folder.
  if (plan.sizes) checkDefaultTable({ table: plan.sizes.table, queue }, needs.table);
  if (!queue) checkRoom(needs);
  await plan.beforeWork?.();
  return await openIn(out ?? newFolder(today, plan.title), { ...request, plan: { ...plan, beforeWork: undefined } });
}
