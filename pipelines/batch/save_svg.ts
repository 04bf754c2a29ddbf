import { refuse } from "../../engine/checks.ts";
import { PATH } from "../system/errors.ts";
import { writeAtomically } from "../system/files/atomic.ts";
import { guardOutput } from "../system/files/output_guard.ts";

/** @internal For the notebooks' `save`. */
export function saveSvg(svg: string, given: string): void {
  const path = PATH.read("the figure's path", given);
  if (!/\.svg$/i.test(path)) refuse("the figure's path", "a name that ends in .svg", path);
  guardOutput(path, { name: "an SVG image", start: /<svg\b/ });
  writeAtomically(path, svg);
}
